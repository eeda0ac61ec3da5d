// HashLife's steps of 2^n generations, which add up to any run.
#include "engines/hashlife/workers.h"

enum { LEAST_STEP_IN_LAYERS = 8 };  // a shorter one is not worth parting and merging them

// So low that no samples will bring layers back.
static const int64_t EVIDENCE_OF_NO_ROOM = INT64_MIN / 2;

static bool goes_in_layers(const hashlife *plane, int step) {
    return plane->detector.is_two_way && step >= LEAST_STEP_IN_LAYERS;
}

// Two levels of empty rim keep whatever the cells can reach inside the result.
static tree try_step(hashlife *plane, worker_group *group, stepper *task) {
    node_store *store = &plane->store;
    int level = (int)max_i64(plane->cells.level + 2, task->step + 3);
    uint32_t wide = tree_widen_to(store, plane->cells, level).root;
    task->layers = goes_in_layers(plane, task->step) ? LAYERS : 1;
    task->level = level;
    task->goal = task->layers == 1 ? wide : streams_pair(store, wide, 0, level);
    workers_work_out(group, task);
    tree next = {store->halt == HALT_NONE ? node_at(store, task->goal)->result : 0, level - 1};
    if (task->layers == LAYERS) {
        const uint32_t *both = node_at(store, next.root)->children;
        next = tree_merge(store, (tree){both[0], level - 1}, (tree){both[1], level - 1});
    }
    return tree_trim(store, next);
}

// Merging layers keeps nothing in flight, so if it does not fit, one collection would follow another for
// ever. That shows as two collections with no new result between them.
static life_status collect(hashlife *plane, const worker_group *group, const stepper *task) {
    traffic_detector *detector = &plane->detector;
    life_status status = tree_collect(plane, group->room, group->in_flight, task->progress);
    if (status == LIFE_OK && goes_in_layers(plane, task->step)) {
        status = detector->misses != detector->misses_at_collection ? LIFE_OK : LIFE_NO_MEMORY;
        detector->misses_at_collection = detector->misses;
    }
    return status;
}

// Tries until the step is done, is stopped or cannot fit.
static life_status keep_trying(hashlife *plane, stepper *task, tree *next) {
    node_store *store = &plane->store;
    life_status status = LIFE_OK;
    worker_group group;
    workers_open(&group, plane);
    do {
        store->halt = HALT_NONE;
        *next = workers_index_store(&group, task->progress) ? try_step(plane, &group, task) : *next;
        if (store->halt == HALT_FULL && !store_grow(store)) {
            status = collect(plane, &group, task);
        } else if (store->halt == HALT_TRAFFIC) {
            plane->detector = (traffic_detector){.is_two_way = true};
        } else if (store->halt == HALT_STOPPED || store->halt == HALT_NO_MEMORY) {
            status = store->halt == HALT_STOPPED ? LIFE_STOPPED : LIFE_NO_MEMORY;
        }
    } while (store->halt != HALT_NONE && status == LIFE_OK);
    workers_close(&group);
    return status;
}

static life_status take_step(hashlife *plane, run *progress, int step) {
    stepper task = {&plane->store, progress, step, engine_phase(plane->store.context, progress, 0),
                    .detector = &plane->detector};
    tree next = {0};
    life_status status = keep_trying(plane, &task, &next);
    if (status == LIFE_OK) {
        status = next.level > MOST_ROOT_LEVEL ? LIFE_TOO_BIG : LIFE_OK;
        plane->cells = status == LIFE_OK ? next : plane->cells;
        plane->detector.is_two_way &= plane->detector.has_crossed || !goes_in_layers(plane, step);
        plane->detector.has_crossed = false;
    }
    return status;
}

// The short steps of a run come first, while a growing pattern is still small: the lowest bit of what
// remains. But a step is at most twice the longest so far, so that there is progress to show and to keep from
// the start.
static int next_step(const hashlife *plane, life_int remaining) {
    int step = 0;
    while (step < plane->ramp && !int_bit(remaining, step)) {
        step++;
    }
    return step;
}

// A step that fails is tried without layers, which take more room, or else at half the length. One pool may
// be starving while the other lies idle, so both first give back what they do not use.
life_status hashlife_advance(void *state, run *progress) {
    hashlife *plane = state;
    life_status status = LIFE_OK;
    while (status == LIFE_OK && !int_is_zero(progress->remaining)) {
        int step = next_step(plane, progress->remaining);
        status = take_step(plane, progress, step);
        if (status == LIFE_NO_MEMORY) {
            store_shrink(&plane->store);
        }
        if (status == LIFE_OK) {
            run_count(progress, int_power_of_two(step));
            plane->ramp += step == plane->ramp;
            bool goes_on = run_goes_on(progress, NANOSECONDS_PER_NODE) || int_is_zero(progress->remaining);
            status = goes_on ? LIFE_OK : LIFE_STOPPED;
        } else if (status == LIFE_NO_MEMORY && goes_in_layers(plane, step)) {
            plane->detector = (traffic_detector){.evidence = EVIDENCE_OF_NO_ROOM};
            status = LIFE_OK;
        } else if (status != LIFE_STOPPED && step > 0) {
            plane->ramp = step - 1;
            status = LIFE_OK;
        }
    }
    return status;
}
