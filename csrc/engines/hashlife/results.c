#include "engines/hashlife/results.h"

#include <string.h>

#include "base/pacing.h"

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

void result_nine_middles(node_store *store, uint32_t number, int level, uint32_t middles[9]) {
    uint32_t sixteen[4][4];
    tree_grandchildren(store, number, sixteen);
    for (int n = 0; n < 9; n++) {
        uint32_t children[4];
        four_of_sixteen(sixteen, n % 3, n / 3, children);
        middles[n] = middle_of(store, children, level - 2);
    }
}

void result_four_of_nine(node_store *store, const uint32_t nine[9], int level, uint32_t four[4]) {
    uint32_t children[4][4];
    for (int n = 0; n < 4; n++) {
        const uint32_t *corner = &nine[n / 2 * 3 + n % 2];
        memcpy(children[n], (uint32_t[4]){corner[0], corner[1], corner[3], corner[4]}, sizeof children[n]);
    }
    store_join_all(store, level + 1, children, store->halt == HALT_NONE ? 4 : 0, four);
}

void result_keep_in_flight(stepper *task, const uint32_t squares[SQUARES_PER_RESULT]) {
    memcpy(task->in_flight + task->in_flight_count, squares, SQUARES_PER_RESULT * sizeof *squares);
    task->in_flight_count += SQUARES_PER_RESULT;
}

void result_file(stepper *task, uint32_t number, int key, uint32_t result) {
    node_store *store = task->store;
    if (store->halt == HALT_NONE) {
        node *parent = node_at(store, number);
        parent->result = result;
        parent->result_key = (uint16_t)key;
        if (parent->level > store->leaf_level + 1 && !run_goes_on(task->progress, NANOSECONDS_PER_NODE)) {
            store->halt = HALT_STOPPED;
        }
    }
}

// Nine squares take the first half of the time, and four made of their results take the second. For a step
// shorter than the square could take, the first half takes no time.
static uint32_t result_by_halves(stepper *task, uint32_t number, int level) {
    node_store *store = task->store;
    uint32_t squares[SQUARES_PER_RESULT] = {0};
    uint32_t halfway[9] = {0};
    if (task->step >= level - 2) {
        tree_nine_squares(store, number, level, squares);
        for (int n = 0; n < 9; n++) {
            halfway[n] = result_of(task, squares[n], level - 1);
        }
    } else {
        result_nine_middles(store, number, level, halfway);
    }
    result_four_of_nine(store, halfway, level - 2, squares + 9);
    uint32_t results[4] = {0};
    for (int n = 0; n < 4; n++) {
        results[n] = result_of(task, squares[9 + n], level - 1);
    }
    uint32_t result = store->halt == HALT_NONE ? store_join(store, level - 1, results) : 0;
    if (store->halt != HALT_NONE) {
        result_keep_in_flight(task, squares);
    }
    return result;
}

uint32_t result_work_out(stepper *task, uint32_t number, int level) {
    if (task->store->halt != HALT_NONE) {
        return 0;
    }
    node_store *store = task->store;
    uint32_t result = level == store->leaf_level + 1
                          ? middle_of_leaves(store, node_at(store, number)->children,
                                             1 << step_at(task, level), task->phase)
                          : result_by_halves(task, number, level);
    result_file(task, number, key_at(task, level), result);
    if (++task->survey->misses % MISSES_PER_SAMPLE == 0) {
        traffic_sample(task->survey, store, number, level);
    }
    return result;
}
