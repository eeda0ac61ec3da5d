#include "engines/field/bursts.h"

#include "base/run.h"
#include "base/worker_pool.h"
#include "engines/field/layout.h"
#include "engines/field/margins.h"
#include "engines/field/seams.h"
#include "engines/field/sparse.h"
#include "engines/field/tube.h"

enum {
    NANOSECONDS_PER_BURST = 150000000,            // at most, since one cannot be stopped
    LEAST_WORDS_PER_THREAD = 1 << 20,             // in a burst; less is done before a thread would start
    LEAST_WORDS_TIMED = 1 << 18,                  // no burst on a smaller field is long, whatever the kernel
    GENERATIONS_BETWEEN_LOOKS = TUBE_MOST_REACH,  // for a repeat, and at the ends of a tube
    GENERATIONS_BETWEEN_REVIEWS = 1024,           // of a dense field's layout
};

typedef struct {
    const field *self;
    int64_t generations;
    circuit_turns turns;
} burst;

static void step_one_block(void *context, int64_t slot) {
    const burst *task = context;
    const field *self = task->self;
    const engine_context *shared = self->context;
    block cells = field_block(self, slot);
    int drift = self->drifted ? 1 : -1;
    for (int64_t n = 0; n < task->generations; n++) {
        if (shared->grid.edges == LIFE_EDGES_DEAD) {
            margins_kill_outside(self, field_index_in(self, slot), &cells);
        }
        shared->kernel->step_block(task->turns.of[n % 2], &cells, drift);
        cells.words += drift * field_column_words(self);
        drift = -drift;
    }
}

static int64_t words_of(const field *self) { return self->kept * field_block_words(self); }

static void run_burst(field *self, int64_t generations, const run *progress) {
    burst task = {self, generations, engine_turns(self->context, engine_phase(self->context, progress, 0))};
    int64_t threads = engine_threads(self->context, generations * words_of(self) / LEAST_WORDS_PER_THREAD);
    margins_fill(self, generations);
    if (grid_is_twisted(&self->context->grid)) {
        seams_fill(self, generations);
    }
    parallel_for(threads, self->kept, step_one_block, &task);
    self->drifted ^= generations % 2 != 0;
}

// Runs one burst of at most `generations`, and returns its length. A huge field feels its way up to the
// longest that there is time for.
static int64_t run_longest_burst(field *self, int64_t generations, const run *progress) {
    int64_t length = min_i64(generations, self->margin);
    length = grid_is_twisted(&self->context->grid) ? min_i64(length, seams_longest_burst(self)) : length;
    if (words_of(self) < LEAST_WORDS_TIMED) {
        run_burst(self, length, progress);
    } else {
        double start = run_processor_time(progress);
        length = min_i64(length, max_i64(self->longest_burst, 1));
        run_burst(self, length, progress);
        double affordable =
            (double)length * NANOSECONDS_PER_BURST * 1e-9 / (run_processor_time(progress) - start);
        self->longest_burst = affordable < (double)self->margin ? (int64_t)affordable : self->margin;
    }
    return length;
}

static bool has_blocks_for_burst(field *self, int64_t generations) {
    return !field_is_sparse(self) || sparse_keep_within_reach(self, min_i64(generations, self->margin));
}

static life_status make_room_for_burst(field *self, repeat_search *repeat, int64_t generations) {
    bool fits = has_blocks_for_burst(self, generations) ||
                (layout_make_room(self, repeat) == LIFE_OK && has_blocks_for_burst(self, generations));
    return fits ? LIFE_OK : LIFE_NO_MEMORY;
}

// Runs a few bursts, and leaves the margins clear.
static life_status run_bursts(field *self, repeat_search *repeat, int64_t generations, run *progress) {
    life_status status = LIFE_OK;
    for (int64_t left = generations; status == LIFE_OK && left > 0;) {
        status = make_room_for_burst(self, repeat, left);
        if (status == LIFE_OK) {
            int64_t length = run_longest_burst(self, left, progress);
            int64_t work = self->context->rule.cost * length * words_of(self) / WORDS_PER_NANOSECOND;
            repeat->age += length;
            self->age += length;
            left -= length;
            run_count_few(progress, length);
            status = run_goes_on(progress, NANOSECONDS_PER_CALL + work) ? LIFE_OK : LIFE_STOPPED;
        }
        if (field_is_sparse(self) || left == 0 || status != LIFE_OK) {
            margins_clear(self);
        }
    }
    return status;
}

static life_status review_layout(field *self, repeat_search *repeat) {
    if (self->age >= GENERATIONS_BETWEEN_REVIEWS) {
        self->age = 0;
        layout_review_dense(self, repeat);
    }
    return layout_review_sparse(self, repeat);
}

static void skip_whole_periods(const field *self, repeat_search *repeat, run *progress) {
    if (repeat->period == 0) {
        repeat_look(repeat, self);
    }
    if (repeat->period != 0) {
        run_skip_periods(progress, repeat->period);
    }
}

life_status bursts_advance(field *self, repeat_search *repeat, run *progress) {
    life_status status = LIFE_OK;
    while (status == LIFE_OK && !int_is_zero(progress->remaining)) {
        if (run_few_remaining(progress) >= LEAST_GENERATIONS_TO_SKIP) {
            skip_whole_periods(self, repeat, progress);
        }
        int64_t generations = min_i64(run_few_remaining(progress), GENERATIONS_BETWEEN_LOOKS);
        status = tube_make_room_to_step(self, repeat, generations);
        status = status == LIFE_OK ? review_layout(self, repeat) : status;
        status = status == LIFE_OK ? run_bursts(self, repeat, generations, progress) : status;
    }
    return status == LIFE_STOPPED && int_is_zero(progress->remaining) ? LIFE_OK : status;
}
