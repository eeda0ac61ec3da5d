#include "engines/hashlife/step.h"

#include <string.h>

#include "base/integer.h"
#include "base/pacing.h"
#include "engines/hashlife/tree.h"

enum {
    IN_FLIGHT_PER_LEVEL = 13,
    MOST_IN_FLIGHT = IN_FLIGHT_PER_LEVEL * (MOST_ROOT_LEVEL + 3),
};

typedef struct {
    node_store *store;
    run *progress;
    int step;   // of 2^step generations
    int phase;  // that it starts in. So do all its parts, since none is split into odd lengths.
    // The nodes that a halted recursion was working on. Keeping them lets the next try go on from there.
    uint32_t *in_flight;
    size_t in_flight_count;
} stepper;

static uint32_t middle_of_leaves(node_store *store, const uint32_t children[4], int generations, int phase) {
    const leaf *leaves[4] = {leaf_at(store, children[0]), leaf_at(store, children[1]),
                             leaf_at(store, children[2]), leaf_at(store, children[3])};
    leaf middle = {0};
    store->kind->step(store->context, leaves, generations, phase, &middle);
    return store_leaf(store, &middle);
}

// The middle, as it is now, of the square that four squares of a level make.
static uint32_t middle_of(node_store *store, const uint32_t children[4], int level) {
    if (level == store->leaf_level) {
        return (children[0] | children[1] | children[2] | children[3]) != 0
                   ? middle_of_leaves(store, children, 0, 0)
                   : 0;
    }
    uint32_t inner[4] = {0};
    for (int n = 0; n < 4; n++) {
        inner[n] = node_at(store, children[n])->children[3 - n];
    }
    return store_join(store, level, inner);
}

static uint32_t work_out(stepper *task, uint32_t number, int level);

static int step_at(const stepper *task, int level) { return task->step < level - 2 ? task->step : level - 2; }

static int key_at(const stepper *task, int level) { return 2 * step_at(task, level) + task->phase + 1; }

static inline uint32_t result_of(stepper *task, uint32_t number, int level) {
    const node *known = node_at(task->store, number);
    bool ready = number == 0 || known->result_key == key_at(task, level);
    return ready ? known->result : work_out(task, number, level);
}

// The nine overlapping squares of half the side, row by row. Those at the corners exist already.
static void nine_squares(node_store *store, uint32_t number, int level, uint32_t squares[9]) {
    static const int places[5] = {1, 3, 4, 5, 7};
    uint32_t sixteen[4][4];
    uint32_t children[5][4];
    uint32_t joined[5] = {0};
    tree_grandchildren(store, number, sixteen);
    for (int n = 0; n < 5; n++) {
        four_of_sixteen(sixteen, places[n] % 3, places[n] / 3, children[n]);
    }
    store_join_all(store, level - 1, children, 5, joined);
    for (int n = 0; n < 5; n++) {
        squares[places[n]] = joined[n];
    }
    for (int n = 0; n < 4; n++) {
        squares[n / 2 * 6 + n % 2 * 2] = node_at(store, number)->children[n];
    }
}

static void nine_middles(node_store *store, uint32_t number, int level, uint32_t middles[9]) {
    uint32_t sixteen[4][4];
    tree_grandchildren(store, number, sixteen);
    for (int n = 0; n < 9; n++) {
        uint32_t children[4];
        four_of_sixteen(sixteen, n % 3, n / 3, children);
        middles[n] = middle_of(store, children, level - 2);
    }
}

// Nine squares take the first half of the time, and four made of their results take the second. For a step
// shorter than the square could take, the first half takes no time.
static uint32_t result_by_halves(stepper *task, uint32_t number, int level) {
    node_store *store = task->store;
    uint32_t squares[IN_FLIGHT_PER_LEVEL] = {0};
    uint32_t halfway[9] = {0};
    if (task->step >= level - 2) {
        nine_squares(store, number, level, squares);
        for (int n = 0; n < 9; n++) {
            halfway[n] = result_of(task, squares[n], level - 1);
        }
    } else {
        nine_middles(store, number, level, halfway);
    }
    uint32_t children[4][4];
    for (int n = 0; n < 4; n++) {
        const uint32_t *corner = &halfway[n / 2 * 3 + n % 2];
        memcpy(children[n], (uint32_t[4]){corner[0], corner[1], corner[3], corner[4]}, sizeof children[n]);
    }
    store_join_all(store, level - 1, children, store->halt == HALT_NONE ? 4 : 0, squares + 9);
    uint32_t results[4] = {0};
    for (int n = 0; n < 4; n++) {
        results[n] = result_of(task, squares[9 + n], level - 1);
    }
    uint32_t result = store->halt == HALT_NONE ? store_join(store, level - 1, results) : 0;
    if (store->halt != HALT_NONE) {
        memcpy(task->in_flight + task->in_flight_count, squares, sizeof squares);
        task->in_flight_count += IN_FLIGHT_PER_LEVEL;
    }
    return result;
}

static uint32_t work_out(stepper *task, uint32_t number, int level) {
    if (task->store->halt != HALT_NONE) {
        return 0;
    }
    node_store *store = task->store;
    node *parent = node_at(store, number);
    uint32_t result = level == store->leaf_level + 1
                          ? middle_of_leaves(store, parent->children, 1 << step_at(task, level), task->phase)
                          : result_by_halves(task, number, level);
    if (store->halt == HALT_NONE) {
        parent->result = result;
        parent->result_key = (uint16_t)key_at(task, level);
        if (level > store->leaf_level + 1 && !run_goes_on(task->progress, NANOSECONDS_PER_NODE)) {
            store->halt = HALT_STOPPED;
        }
    }
    return result;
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
    return tree_trim(store, (tree){result_of(task, wide.root, wide.level), wide.level - 1});
}

static life_status take_step(hashlife *plane, run *progress, int step) {
    node_store *store = &plane->store;
    uint32_t in_flight[MOST_IN_FLIGHT];
    stepper task = {store, progress, step, engine_phase(store->context, progress, 0), in_flight, 0};
    life_status status = LIFE_OK;
    tree next = {0};
    do {
        store->halt = HALT_NONE;
        while (store->halt == HALT_NONE && !store_index_some(store)) {
            store->halt = run_goes_on(progress, NANOSECONDS_PER_NODE) ? HALT_NONE : HALT_STOPPED;
        }
        next = store->halt == HALT_NONE ? try_step(plane, &task) : next;
        if (store->halt == HALT_FULL && !store_grow(store)) {
            status = tree_collect(plane, in_flight, task.in_flight_count, progress);
        }
    } while (store->halt == HALT_FULL && status == LIFE_OK);
    if (store->halt == HALT_NONE) {
        status = next.level > MOST_ROOT_LEVEL ? LIFE_TOO_BIG : LIFE_OK;
        plane->cells = status == LIFE_OK ? next : plane->cells;
    }
    return store->halt == HALT_STOPPED ? LIFE_STOPPED : status;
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

// A step that fails is tried at half the length. One pool may be starving while the other lies idle, so both
// first give back what they do not use.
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
        } else if (status != LIFE_STOPPED && step > 0) {
            plane->ramp = step - 1;
            status = LIFE_OK;
        }
    }
    return status;
}
