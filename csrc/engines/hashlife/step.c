// HashLife's steps of 2^n generations, which add up to any run.
#include "engines/hashlife/hashlife.h"

enum {
    MOST_IN_FLIGHT = STREAMS_IN_FLIGHT_PER_LEVEL * (MOST_ROOT_LEVEL + 3),
    LEAST_STEP_IN_LAYERS = 8,  // a shorter one is not worth parting and merging them
};

// So low that no samples will bring layers back.
static const int64_t EVIDENCE_OF_NO_ROOM = INT64_MIN / 2;

static bool goes_in_layers(const hashlife *plane, int step) {
    return plane->detector.is_two_way && step >= LEAST_STEP_IN_LAYERS;
}

// Two levels of empty rim keep whatever the cells can reach inside the result.
static tree try_step(hashlife *plane, stepper *task) {
    node_store *store = &plane->store;
    tree wide = plane->cells;
    while (wide.level < plane->cells.level + 2 || wide.level < task->step + 3) {
        wide = tree_widen(store, wide);
    }
    task->in_flight[0] = wide.root;
    task->in_flight_count = 1;
    task->in_flight_spare = MOST_IN_FLIGHT - STREAMS_IN_FLIGHT_PER_LEVEL * (size_t)wide.level;
    uint32_t result = goes_in_layers(plane, task->step) ? streams_result(task, wide.root, wide.level)
                                                        : result_of(task, wide.root, wide.level);
    return tree_trim(store, (tree){result, wide.level - 1});
}

// Merging layers keeps nothing in flight, so if it does not fit, one collection would follow another for
// ever. That shows as two collections with no new result between them.
static life_status collect(hashlife *plane, const stepper *task) {
    traffic_detector *detector = &plane->detector;
    life_status status = tree_collect(plane, task->in_flight, task->in_flight_count, task->progress);
    if (status == LIFE_OK && goes_in_layers(plane, task->step)) {
        status = detector->misses != detector->misses_at_collection ? LIFE_OK : LIFE_NO_MEMORY;
        detector->misses_at_collection = detector->misses;
    }
    return status;
}

static life_status take_step(hashlife *plane, run *progress, int step) {
    node_store *store = &plane->store;
    uint32_t in_flight[MOST_IN_FLIGHT];
    int phase = engine_phase(store->context, progress, 0);
    stepper task = {store, progress, step, phase, &plane->detector, in_flight, 0, 0};
    life_status status = LIFE_OK;
    tree next = {0};
    do {
        store->halt = HALT_NONE;
        while (store->halt == HALT_NONE && !store_index_some(store)) {
            store->halt = run_goes_on(progress, NANOSECONDS_PER_NODE) ? HALT_NONE : HALT_STOPPED;
        }
        next = store->halt == HALT_NONE ? try_step(plane, &task) : next;
        if (store->halt == HALT_FULL && !store_grow(store)) {
            status = collect(plane, &task);
        }
    } while ((store->halt == HALT_FULL || store->halt == HALT_TRAFFIC) && status == LIFE_OK);
    if (store->halt == HALT_NONE) {
        status = next.level > MOST_ROOT_LEVEL ? LIFE_TOO_BIG : LIFE_OK;
        plane->cells = status == LIFE_OK ? next : plane->cells;
        plane->detector.is_two_way &= plane->detector.has_crossed || !goes_in_layers(plane, step);
        plane->detector.has_crossed = false;
    }
    return store->halt == HALT_STOPPED     ? LIFE_STOPPED
           : store->halt == HALT_NO_MEMORY ? LIFE_NO_MEMORY
                                           : status;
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
