// On a field, time passes in temporal blocks. Before each, every halo is filled as deep as it is long. Then
// each block runs all its generations while it is in the cache, on whichever thread takes it.
#include "base/worker_pool.h"
#include "engines/field/field.h"

enum {
    NANOSECONDS_PER_TEMPORAL_BLOCK = 150000000,  // at most, since one cannot be stopped
    LEAST_WORDS_PER_THREAD = 1 << 20,  // in a temporal block; less is done before a thread would start
    LEAST_WORDS_TIMED = 1 << 18,       // on a smaller field none is long, whatever the kernel
};

typedef struct {
    const field *self;
    int64_t generations;
    circuit_turns turns;
} temporal_block;

static void step_one_block(void *context, int64_t slot) {
    const temporal_block *task = context;
    const field *self = task->self;
    const engine_context *shared = self->context;
    block cells = field_block(self, slot);
    int drift = self->drifted ? 1 : -1;
    for (int64_t n = 0; n < task->generations; n++) {
        if (shared->grid.edges == LIFE_EDGES_DEAD) {
            halo_kill_outside(self, field_index_in(self, slot), &cells);
        }
        shared->kernel->step_block(task->turns.of[n % 2], &cells, drift);
        cells.words += drift * field_column_words(self);
        drift = -drift;
    }
}

static int64_t words_of(const field *self) { return self->kept * field_block_words(self); }

static void run_temporal_block(field *self, int64_t generations, const run *progress) {
    temporal_block task = {self, generations,
                           engine_turns(self->context, engine_phase(self->context, progress, 0))};
    int64_t threads =
        engine_threads(self->context, &self->cores, generations * words_of(self) / LEAST_WORDS_PER_THREAD);
    halo_fill(self, generations);
    parallel_for(threads, self->kept, step_one_block, &task);
    self->drifted ^= generations % 2 != 0;
}

// Runs one temporal block of at most `generations`, and gives its length. A huge field starts with one
// generation, and times each to learn how long the next may be.
static int64_t run_longest(field *self, int64_t generations, const run *progress) {
    int64_t length = min_i64(generations, halo_most_generations(self));
    if (words_of(self) < LEAST_WORDS_TIMED) {
        run_temporal_block(self, length, progress);
    } else {
        double start = run_processor_time(progress);
        length = min_i64(length, max_i64(self->affordable, 1));
        run_temporal_block(self, length, progress);
        double affordable =
            (double)length * NANOSECONDS_PER_TEMPORAL_BLOCK * 1e-9 / (run_processor_time(progress) - start);
        self->affordable = affordable < (double)self->halo ? (int64_t)affordable : self->halo;
    }
    return length;
}

// Runs a few temporal blocks, and leaves the halos clear.
static life_status run_generations(field_state *state, int64_t generations, run *progress) {
    field *self = &state->cells;
    life_status status = LIFE_OK;
    for (int64_t left = generations; status == LIFE_OK && left > 0;) {
        status = layout_keep_within_reach(state, min_i64(left, self->halo));
        if (status == LIFE_OK) {
            int64_t length = run_longest(self, left, progress);
            int64_t work = self->context->rule->cost * length * words_of(self) / WORDS_PER_NANOSECOND;
            state->repeat.age += length;
            self->age += length;
            left -= length;
            run_count_few(progress, length);
            status = run_goes_on(progress, NANOSECONDS_PER_CALL + work) ? LIFE_OK : LIFE_STOPPED;
        }
        if (field_is_sparse(self) || left == 0 || status != LIFE_OK) {
            halo_clear(self);
        }
    }
    return status;
}

life_status field_advance(void *state, run *progress) {
    field_state *self = state;
    life_status status = LIFE_OK;
    while (status == LIFE_OK && !int_is_zero(progress->remaining)) {
        period_skip(&self->repeat, self->cells.context, progress);
        int64_t generations = min_i64(run_few_remaining(progress), MOST_GENERATIONS_PREPARED);
        status = layout_prepare(self, generations);
        status = status == LIFE_OK ? run_generations(self, generations, progress) : status;
    }
    return status == LIFE_STOPPED && int_is_zero(progress->remaining) ? LIFE_OK : status;
}
