// HashLife for opposed streams of spaceships, after Adam P. Goucher's StreamLife.
//
// Two streams that pass each other look new at every offset, so plain HashLife never learns them. Here the
// cells lie in two layers, with whatever travels backwards in the second. Where the layers are known not to
// touch (see traffic.c), each steps alone, as the one stream that it is. Only elsewhere is the pair
// memoized.
//
// A pair of layers is kept as the node that has them side by side in its northern half, and so is its result.
// So the store, and its collector, need know nothing of layers.
#include <string.h>

#include "engines/hashlife/hashlife.h"

enum { LAYERS = 2, KEY_OF_PAIR = 1 << 15 };

typedef struct {
    uint32_t of[LAYERS];
} layers;

// The squares that go into one result, layer by layer, and the nodes that memoize their pairs.
typedef struct {
    uint32_t squares[LAYERS][SQUARES_PER_RESULT];
    uint32_t pairs[SQUARES_PER_RESULT];
} workings;

static layers layers_result(stepper *task, layers cells, int level, uint32_t *pair);

static uint32_t pair_of(node_store *store, layers cells, int level) {
    return store_join(store, level + 1, (uint32_t[4]){cells.of[0], cells.of[1], 0, 0});
}

static void keep_in_flight(stepper *task, const uint32_t squares[SQUARES_PER_RESULT]) {
    memcpy(task->in_flight + task->in_flight_count, squares, SQUARES_PER_RESULT * sizeof *squares);
    task->in_flight_count += SQUARES_PER_RESULT;
}

// Steps some of the squares, and gives their results layer by layer.
static void step_squares(stepper *task, workings *work, int first, int count, int level,
                         uint32_t results[LAYERS][9]) {
    for (int n = first; n < first + count; n++) {
        layers cells = {{work->squares[0][n], work->squares[1][n]}};
        layers result = layers_result(task, cells, level, &work->pairs[n]);
        results[0][n - first] = result.of[0];
        results[1][n - first] = result.of[1];
    }
}

// As results.c does, for both layers at once.
static layers layers_by_halves(stepper *task, layers cells, int level) {
    node_store *store = task->store;
    bool is_whole_step = step_is_whole(task, level);
    workings work = {0};
    uint32_t results[LAYERS][9] = {0};
    for (int n = 0; n < LAYERS; n++) {
        if (cells.of[n] != 0 && is_whole_step) {
            tree_nine_squares(store, &cells.of[n], 1, level, work.squares[n]);
        } else if (cells.of[n] != 0) {
            result_nine_middles(store, &cells.of[n], 1, level, results[n]);
        }
    }
    step_squares(task, &work, 0, is_whole_step ? 9 : 0, level - 1, results);
    for (int n = 0; n < LAYERS; n++) {
        result_four_of_nine(store, results[n], 1, level - 2, work.squares[n] + 9);
    }
    step_squares(task, &work, 9, 4, level - 1, results);
    layers result = {0};
    for (int n = 0; n < LAYERS && store->halt == HALT_NONE; n++) {
        result.of[n] = store_join(store, level - 1, results[n]);
    }
    if (store->halt != HALT_NONE) {
        keep_in_flight(task, work.squares[0]);
        keep_in_flight(task, work.squares[1]);
        keep_in_flight(task, work.pairs);
    }
    return result;
}

// The result of one square, in the layer that suits its direction.
static layers result_in_one_layer(stepper *task, uint32_t number, int level) {
    layers result = {0};
    bool goes_back = (traffic_directions(task->store, number, level) & BACKWARDS) != 0;
    result.of[goes_back] = result_of(task, number, level);
    return result;
}

static layers result_of_pair(stepper *task, layers cells, int level, uint32_t *pair) {
    node_store *store = task->store;
    int key = KEY_OF_PAIR | key_at(task, level);
    *pair = pair_of(store, cells, level);
    if (store->halt == HALT_NONE && node_at(store, *pair)->result_key != key) {
        layers result =
            level == store->leaf_level + 1
                ? result_in_one_layer(task, tree_merge_quarters(store, cells.of[0], cells.of[1]), level)
                : layers_by_halves(task, cells, level);
        uint32_t both = store->halt == HALT_NONE ? pair_of(store, result, level - 1) : 0;
        result_memoize_all(task, pair, &both, 1, key);
    }
    const uint32_t *both =
        node_at(store, store->halt == HALT_NONE ? node_at(store, *pair)->result : 0)->children;
    layers result = {{both[0], both[1]}};
    return result;
}

static bool never_touch(node_store *store, layers cells, int level) {
    unsigned axes = traffic_directions(store, cells.of[1], level) >> AXES;
    axes &= axes != 0 ? traffic_directions(store, cells.of[0], level) : 0;
    int axis = __builtin_ctz(axes | 1 << AXES);
    return axis < AXES && (traffic_lanes(store, cells.of[0], level, axis) &
                           traffic_lanes(store, cells.of[1], level, axis)) == 0;
}

// If a node memoizes the answer, its number goes in `pair`.
static layers layers_result(stepper *task, layers cells, int level, uint32_t *pair) {
    node_store *store = task->store;
    uint32_t any = cells.of[0] | cells.of[1];
    bool has_both = cells.of[0] != 0 && cells.of[1] != 0;
    layers result = {0};
    if (has_both && never_touch(store, cells, level)) {
        task->detector->has_crossed = true;
        result.of[0] = result_of(task, cells.of[0], level);
        result.of[1] = result_of(task, cells.of[1], level);
    } else if (!has_both && (level == store->leaf_level + 1 || traffic_directions(store, any, level) != 0)) {
        result = any != 0 ? result_in_one_layer(task, any, level) : result;
    } else if (store->halt == HALT_NONE) {
        result = result_of_pair(task, cells, level, pair);
    }
    return result;
}

uint32_t streams_result(stepper *task, uint32_t number, int level) {
    uint32_t pair = 0;
    layers result = layers_result(task, (layers){{number, 0}}, level, &pair);
    task->in_flight[task->in_flight_count++] = pair;
    return tree_merge(task->store, (tree){result.of[0], level - 1}, (tree){result.of[1], level - 1}).root;
}
