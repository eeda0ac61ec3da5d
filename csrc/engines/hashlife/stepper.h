// A step of HashLife, as jobs. hashlife.h has the idea.
//
// A job works out one square's result. It asks for nine smaller squares, its parts, and waits for their
// results. It joins those into four more parts and waits again, and then joins their results into its own. A
// part that lacks a result is claimed, and gets a job in turn. Parts are always a level lower, so jobs never
// wait for each other in a circle.
//
// When the store halts, all the jobs are dropped. The next try soon gets back to the same place, since the
// results so far are memoized.
#ifndef CSRC_ENGINES_HASHLIFE_STEPPER_H_
#define CSRC_ENGINES_HASHLIFE_STEPPER_H_

#include "engines/hashlife/hashlife.h"

enum { LAYERS = 2, PARTS_PER_LAYER = 9 + 4 };

// One try at a step. Each thread has a copy.
typedef struct {
    node_store *store;
    run *progress;  // only the first worker's, who is the caller
    int step;       // of 2^step generations
    int phase;      // that it starts in, as do all its parts: only an even length is ever split
    traffic_detector *detector;
    int layers;              // 1, or LAYERS
    uint32_t goal;           // whose result is wanted
    int level;               // the goal's
    int most_at_once;        // jobs in a batch
    uint64_t most_finished;  // the try ends when the caller's `finished` gets this far
} stepper;

// A small square cannot see as far ahead as the whole step.
static inline int step_at(const stepper *task, int level) {
    return task->step < level - 2 ? task->step : level - 2;
}

static inline bool step_is_whole(const stepper *task, int level) { return task->step >= level - 2; }

// Roughly what a job costs, beside a plain one on bits. Fewer of the dear ones keep a thread busy.
static inline int job_weight(const stepper *task) {
    return task->layers == LAYERS || task->store->kind == &byte_leaves ? 2 : 1;
}

// The result_key with which a memoized result serves a step. Those from FIRST_CLAIM up are claims.
enum { FIRST_CLAIM = 1 << 15, PASSING_CLAIM = UINT16_MAX };

static inline int key_for(int step, int phase) { return 2 * step + phase + 1; }
static inline int key_at(const stepper *task, int level) {
    return key_for(step_at(task, level), task->phase);
}

// True if this thread is the one to work out the result. Alone, it does not branch on that.
static inline bool claim_square(node *square, int wanted_key, int claim, bool is_shared) {
    uint16_t key = (uint16_t)node_key(square);
    bool is_free = (key != wanted_key) & (key < FIRST_CLAIM);
    if (is_shared) {
        is_free = is_free && atomic_compare_exchange_strong(&square->result_key, &key, (uint16_t)claim);
    } else {
        atomic_store_explicit(&square->result_key, is_free ? (uint16_t)claim : key, memory_order_relaxed);
    }
    return is_free;
}

// What a job does next. The smallest squares go straight to the kernel.
typedef enum { STAGE_NINE, STAGE_FOUR, STAGE_RESULT, STAGE_LEAVES, STAGES } job_stage;

typedef struct {
    uint32_t square;      // 0 if the job is not in use
    uint32_t unfinished;  // how many of its parts lack their results
    uint16_t level;
    uint16_t key;
    uint16_t key_of_parts;
    uint8_t stage;
    uint8_t layers;
    uint32_t
        parts[];  // nine for each layer, and then four for each. After them, a link for each: see jobs.c.
} job;

// Jobs that take a stage together.
typedef struct {
    int counts[STAGES];
    job *jobs[STAGES][MOST_AT_ONCE];
    uint32_t results[STAGES][MOST_AT_ONCE];  // of those that finish
    bool has_crossed;                        // see traffic_detector
} job_batch;

// ---- results.c ----

// Gives each job its next parts, or the batch its result.
void results_advance(const stepper *task, job_batch *batch);

// ---- streams.c ----

static inline join_request *ask_for_pair(join_request *end, uint32_t first, uint32_t second, int level,
                                         uint32_t *number) {
    return ask_to_join(end, (level + 1) | PAIR_FLAG, (uint32_t[2]){first, second}, (uint32_t[2]){0}, number);
}

uint32_t streams_pair(node_store *store, uint32_t first, uint32_t second, int level);
// Rewrites `count` parts in each layer as what must be stepped. Returns the end of the requests for that.
join_request *streams_sort_parts(node_store *store, uint32_t *parts, int count, int level, bool *has_crossed,
                                 join_request *joins);
// The results of such parts, layer by layer.
void streams_read_results(const node_store *store, const uint32_t *parts, int count, uint32_t *results);
uint32_t streams_result_of_leaves(node_store *store, uint32_t pair);

#endif  // CSRC_ENGINES_HASHLIFE_STEPPER_H_
