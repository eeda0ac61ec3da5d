// Gosper's recursion: the result of a square, from those of thirteen smaller ones.
//
// Nearly all the time goes to waiting for memory, in the store. So the recursion takes many squares of a
// level at once, through each of its stages together, and their waits overlap.
#include <string.h>

#include "engines/hashlife/hashlife.h"

enum { ROOM_PER_SQUARE_AT_ONCE = 1024 };  // in the store, since a collection must keep all that is in flight

static uint32_t middle_of_leaves(node_store *store, const uint32_t children[4], int generations, int phase) {
    const leaf *leaves[4];
    store_four_leaves(store, children, leaves);
    leaf middle = {0};
    store->kind->step(store->context, leaves, generations, phase, &middle);
    return store_leaf(store, &middle);
}

static void nine_middles_of_leaves(node_store *store, uint32_t sixteen[4][4], uint32_t middles[9]) {
    for (int n = 0; n < 9; n++) {
        uint32_t four[4];
        four_of_sixteen(sixteen, n % 3, n / 3, four);
        middles[n] = (four[0] | four[1] | four[2] | four[3]) != 0 ? middle_of_leaves(store, four, 0, 0) : 0;
    }
}

static void children_of_nine_middles(const node_store *store, uint32_t sixteen[4][4],
                                     uint32_t children[9][4]) {
    for (int n = 0; n < 9; n++) {
        for (int k = 0; k < 4; k++) {
            children[n][k] = node_at(store, sixteen[n / 3 + k / 2][n % 3 + k % 2])->children[3 - k];
        }
    }
}

void result_nine_middles(node_store *store, const uint32_t *squares, int count, int level,
                         uint32_t *middles) {
    uint32_t children[MOST_JOINED][4];
    bool has_leaves = level - 2 == store->leaf_level;
    for (int n = 0; n < count; n++) {
        uint32_t sixteen[4][4];
        tree_grandchildren(store, squares[n], sixteen);
        if (has_leaves) {
            nine_middles_of_leaves(store, sixteen, middles + 9 * n);
        } else {
            children_of_nine_middles(store, sixteen, children + 9 * n);
        }
    }
    store_join_all(store, level - 2, children, has_leaves ? 0 : 9 * count, middles);
}

void result_four_of_nine(node_store *store, const uint32_t *nines, int count, int level, uint32_t *fours) {
    uint32_t children[4 * MOST_AT_ONCE][4];
    for (int n = 0; n < count; n++) {
        for (int k = 0; k < 4; k++) {
            const uint32_t *corner = &nines[9 * n + k / 2 * 3 + k % 2];
            memcpy(children[4 * n + k], corner, 2 * sizeof *corner);
            memcpy(children[4 * n + k] + 2, corner + 3, 2 * sizeof *corner);
        }
    }
    store_join_all(store, level + 1, children, store->halt == HALT_NONE ? 4 * count : 0, fours);
}

void result_memoize_all(stepper *task, const uint32_t *squares, const uint32_t *results, int count, int key) {
    node_store *store = task->store;
    bool is_good = store->halt == HALT_NONE;
    for (int n = 0; n < count; n++) {
        node_at(store, squares[n])->result = is_good ? results[n] : 0;
        node_at(store, squares[n])->result_key = is_good ? (uint16_t)key : 0;
    }
    if (is_good && !run_goes_on(task->progress, count * NANOSECONDS_PER_NODE)) {
        store->halt = HALT_STOPPED;
    }
}

static void read_results(const node_store *store, const uint32_t *squares, int count, uint32_t *results) {
    for (int n = 0; n < count; n++) {
        results[n] = node_at(store, squares[n])->result;
    }
}

// A function that holds a large array is kept out of the recursion's frame.
#define APART static __attribute__((noinline))

APART void join_halfway(stepper *task, const uint32_t *squares, const uint32_t *nines, int count, int level,
                        uint32_t *fours) {
    uint32_t halfway[9 * MOST_AT_ONCE];
    if (step_is_whole(task, level)) {
        read_results(task->store, nines, 9 * count, halfway);
    } else {
        result_nine_middles(task->store, squares, count, level, halfway);
    }
    result_four_of_nine(task->store, halfway, count, level - 2, fours);
}

APART void join_results(stepper *task, const uint32_t *squares, const uint32_t *fours, int count, int level) {
    uint32_t children[MOST_AT_ONCE][4];
    uint32_t results[MOST_AT_ONCE];
    read_results(task->store, fours, 4 * count, (uint32_t *)children);
    store_join_all(task->store, level - 1, children, task->store->halt == HALT_NONE ? count : 0, results);
    result_memoize_all(task, squares, results, count, key_at(task, level));
}

// Nine squares take the first half of the time, and four made of their results take the second. For a step
// shorter than the square could take, the first half takes no time.
static void work_out_by_halves(stepper *task, const uint32_t *squares, int count, int level) {
    uint32_t *nines = task->in_flight + task->in_flight_count;
    uint32_t *fours = nines + 9 * count;
    memset(nines, 0, SQUARES_PER_RESULT * (size_t)count * sizeof *nines);
    task->in_flight_count += SQUARES_PER_RESULT * (size_t)count;
    if (step_is_whole(task, level)) {
        tree_nine_squares(task->store, squares, count, level, nines);
        result_find_all(task, nines, 9 * count, level - 1);
    }
    join_halfway(task, squares, nines, count, level, fours);
    result_find_all(task, fours, 4 * count, level - 1);
    join_results(task, squares, fours, count, level);
    task->in_flight_count -= task->store->halt == HALT_NONE ? SQUARES_PER_RESULT * (size_t)count : 0;
}

APART void work_out_on_leaves(stepper *task, const uint32_t *squares, int count, int level) {
    node_store *store = task->store;
    uint32_t results[MOST_AT_ONCE];
    for (int n = 0; n < 4 * count; n++) {
        const leaf *cells = leaf_at(store, node_at(store, squares[n / 4])->children[n % 4]);
        __builtin_prefetch(cells);
        __builtin_prefetch(cells->rows + LEAF_SIDE / 2);
    }
    for (int n = 0; n < count; n++) {
        results[n] = middle_of_leaves(store, node_at(store, squares[n])->children, 1 << step_at(task, level),
                                      task->phase);
    }
    result_memoize_all(task, squares, results, count, key_at(task, level));
}

static void work_out(stepper *task, const uint32_t *squares, int count, int level) {
    if (level == task->store->leaf_level + 1) {
        work_out_on_leaves(task, squares, count, level);
    } else {
        work_out_by_halves(task, squares, count, level);
    }
    task->detector->misses += (uint64_t)count;
    if (task->detector->misses % MISSES_PER_SAMPLE < (uint64_t)count) {
        traffic_sample(task->detector, task->store, squares[0], level);
    }
}

static int most_at_once(const stepper *task) {
    int64_t spare = ((int64_t)task->in_flight_spare - (int64_t)task->in_flight_count) / SQUARES_PER_RESULT;
    int64_t roomy = task->store->nodes.capacity / ROOM_PER_SQUARE_AT_ONCE;
    return (int)max_i64(min_i64(min_i64(spare, roomy), MOST_AT_ONCE), 1);
}

// Lists squares that lack a result, from squares[*next] on. The processor could not predict which those are,
// so there is no branch on that. A square gets its key as it is listed, so that it is listed only once.
static int list_missing(const stepper *task, const uint32_t *squares, int count, int *next, int key,
                        uint32_t *missing) {
    node *nodes = node_at(task->store, 0);
    int most = most_at_once(task);
    int seen = 0;
    int n = *next;
    for (; n < count && seen < most; n++) {
        missing[seen] = squares[n];
        seen += (squares[n] != 0) & (nodes[squares[n]].result_key != key);
    }
    *next = n;
    int listed = 0;
    for (n = 0; n < seen; n++) {
        node *square = &nodes[missing[n]];
        missing[listed] = missing[n];
        listed += square->result_key != key;
        square->result_key = (uint16_t)key;
    }
    return listed;
}

void result_find_all(stepper *task, const uint32_t *squares, int count, int level) {
    uint32_t missing[MOST_AT_ONCE];
    for (int next = 0; next < count && task->store->halt == HALT_NONE;) {
        int listed = list_missing(task, squares, count, &next, key_at(task, level), missing);
        if (listed > 0) {
            work_out(task, missing, listed, level);
        }
    }
}
