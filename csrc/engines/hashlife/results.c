// Gosper's recursion: the result of a square, from those of thirteen smaller ones. Nine take the first half
// of the time, and four made of their results take the second. For a step shorter than the square could take,
// the first half takes no time, and the nine are only their middles.
//
// Each job of a batch asks for the nodes of its stage, and the store finds them all at once. A function that
// asks returns the end of its requests.
#include "engines/hashlife/stepper.h"

// ---- The smallest squares ----

// A pair is left for later, with an empty middle.
static void step_leaves(const stepper *task, const job_batch *batch, leaf_request *middles) {
    const node_store *store = task->store;
    int generations = 1 << step_at(task, store->leaf_level + 1);
    for (int n = 0; n < batch->counts[STAGE_LEAVES]; n++) {
        const job *work = batch->jobs[STAGE_LEAVES][n];
        if (work->layers == 1) {
            store_step_leaves(store, node_at(store, work->square)->children, generations, task->phase,
                              &middles[n].cells);
        } else {
            middles[n].cells = (leaf){0};
        }
        store_fetch_leaf_bucket(store, &middles[n]);
    }
}

// The leaves are stepped while the joins wait for memory, and then each of the two waits while the other
// works.
static void join_and_step_leaves(const stepper *task, const join_request *joins, const join_request *end,
                                 job_batch *batch) {
    leaf_request middles[MOST_AT_ONCE];
    step_leaves(task, batch, middles);
    store_fetch_nodes(task->store, joins, end);
    for (int n = 0; n < batch->counts[STAGE_LEAVES]; n++) {
        store_fetch_leaf(task->store, &middles[n]);
    }
    store_join_fetched(task->store, joins, end);
    for (int n = 0; n < batch->counts[STAGE_LEAVES]; n++) {
        batch->results[STAGE_LEAVES][n] = store_fetched_leaf(task->store, &middles[n]);
    }
}

// ---- The stages of the others ----

static void cut_nine_leaves(node_store *store, uint32_t sixteen[4][4], uint32_t nine[9]) {
    for (int n = 0; n < 9; n++) {
        uint32_t four[4];
        four_of_sixteen(sixteen, n % 3, n / 3, four);
        nine[n] = 0;
        if ((four[0] | four[1] | four[2] | four[3]) != 0) {
            leaf middle;
            store_step_leaves(store, four, 0, 0, &middle);
            nine[n] = store_leaf(store, &middle);
        }
    }
}

static join_request *ask_for_middles(node_store *store, uint32_t square, int level, uint32_t nine[9],
                                     join_request *joins) {
    uint32_t sixteen[4][4];
    tree_grandchildren(store, square, sixteen);
    int count = level - 2 == store->leaf_level ? 0 : 9;
    if (count == 0) {
        cut_nine_leaves(store, sixteen, nine);
    }
    for (int n = 0; n < count; n++) {
        uint32_t four[4];
        for (int k = 0; k < 4; k++) {
            four[k] = node_at(store, sixteen[n / 3 + k / 2][n % 3 + k % 2])->children[3 - k];
        }
        joins = ask_to_join(joins, level - 2, four, four + 2, &nine[n]);
    }
    return joins;
}

ALWAYS_INLINE join_request *ask_for_nine(const stepper *task, job *work, int layers, join_request *joins) {
    node_store *store = task->store;
    const uint32_t *squares = layers == 1 ? &work->square : node_at(store, work->square)->children;
    for (int layer = 0; layer < layers; layer++) {
        uint32_t *nine = work->parts + 9 * layer;
        if (squares[layer] == 0) {
            memset(nine, 0, 9 * sizeof *nine);
        } else if (step_is_whole(task, work->level)) {
            joins = tree_ask_for_nine(store, squares[layer], work->level, nine, joins);
        } else {
            joins = ask_for_middles(store, squares[layer], work->level, nine, joins);
        }
    }
    return joins;
}

ALWAYS_INLINE void read_results(const node_store *store, const job *work, int layers, int first, int count,
                                uint32_t *results) {
    if (layers == 1) {
        for (int n = 0; n < count; n++) {
            results[n] = node_at(store, work->parts[first + n])->result;
        }
    } else {
        streams_read_results(store, work->parts + LAYERS * first, count, results);
    }
}

ALWAYS_INLINE join_request *ask_for_four(const stepper *task, job *work, int layers, join_request *joins) {
    uint32_t halfway[9 * LAYERS];
    const uint32_t *nine = work->parts;
    if (step_is_whole(task, work->level)) {
        read_results(task->store, work, layers, 0, 9, halfway);
        nine = halfway;
    }
    uint32_t *four = work->parts + 9 * layers;
    for (int layer = 0; layer < layers; layer++, nine += 9) {
        for (int n = 0; n < 4; n++) {
            const uint32_t *corner = nine + n / 2 * 3 + n % 2;
            joins = ask_to_join(joins, work->level - 1, corner, corner + 3, four++);
        }
    }
    return joins;
}

// One square's result goes to the batch. Those of a pair's layers have yet to be paired.
ALWAYS_INLINE join_request *ask_for_result(const stepper *task, const job *work, int layers,
                                           uint32_t *results, join_request *joins) {
    uint32_t quarters[4 * LAYERS];
    read_results(task->store, work, layers, 9, 4, quarters);
    for (int layer = 0; layer < layers; layer++) {
        const uint32_t *four = quarters + 4 * layer;
        joins = ask_to_join(joins, work->level - 1, four, four + 2, &results[layer]);
    }
    return joins;
}

// ---- A batch ----

static join_request *ask_for_pairs(const stepper *task, job_batch *batch, uint32_t results[][LAYERS],
                                   join_request *joins) {
    for (int n = 0; n < batch->counts[STAGE_NINE]; n++) {
        job *work = batch->jobs[STAGE_NINE][n];
        if (work->layers == LAYERS && step_is_whole(task, work->level)) {
            joins =
                streams_sort_parts(task->store, work->parts, 9, work->level - 1, &batch->has_crossed, joins);
        }
    }
    for (int n = 0; n < batch->counts[STAGE_FOUR]; n++) {
        job *work = batch->jobs[STAGE_FOUR][n];
        if (work->layers == LAYERS) {
            joins = streams_sort_parts(task->store, work->parts + 9 * LAYERS, 4, work->level - 1,
                                       &batch->has_crossed, joins);
        }
    }
    for (int n = 0; n < batch->counts[STAGE_RESULT]; n++) {
        const job *work = batch->jobs[STAGE_RESULT][n];
        if (work->layers == LAYERS) {
            joins = ask_for_pair(joins, results[n][0], results[n][1], work->level - 1,
                                 &batch->results[STAGE_RESULT][n]);
        }
    }
    for (int n = 0; n < batch->counts[STAGE_LEAVES]; n++) {
        const job *work = batch->jobs[STAGE_LEAVES][n];
        if (work->layers == LAYERS) {
            batch->results[STAGE_LEAVES][n] = streams_result_of_leaves(task->store, work->square);
        }
    }
    return joins;
}

void results_advance(const stepper *task, job_batch *batch) {
    join_request joins[MOST_JOINED];
    join_request *end = joins;
    uint32_t results[MOST_AT_ONCE][LAYERS];
    for (int n = 0; n < batch->counts[STAGE_RESULT]; n++) {
        const job *work = batch->jobs[STAGE_RESULT][n];
        end = work->layers == 1 ? ask_for_result(task, work, 1, &batch->results[STAGE_RESULT][n], end)
                                : ask_for_result(task, work, LAYERS, results[n], end);
    }
    for (int n = 0; n < batch->counts[STAGE_FOUR]; n++) {
        job *work = batch->jobs[STAGE_FOUR][n];
        end = work->layers == 1 ? ask_for_four(task, work, 1, end) : ask_for_four(task, work, LAYERS, end);
    }
    join_request *nines = end;
    store_fetch_buckets(task->store, joins, nines);
    for (int n = 0; n < batch->counts[STAGE_NINE]; n++) {
        job *work = batch->jobs[STAGE_NINE][n];
        end = work->layers == 1 ? ask_for_nine(task, work, 1, end) : ask_for_nine(task, work, LAYERS, end);
    }
    store_fetch_buckets(task->store, nines, end);
    join_and_step_leaves(task, joins, end, batch);
    if (task->layers == LAYERS && task->store->halt == HALT_NONE) {
        store_join_all(task->store, joins, ask_for_pairs(task, batch, results, joins));
    }
}
