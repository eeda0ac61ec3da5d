// On a field, time passes in temporal blocks. Before each, every halo is filled as deep as it is long. Then
// each block runs all its generations while it is in the cache, on whichever thread takes it.
#include <stdatomic.h>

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
    unsigned row_rules[2];  // likewise in turn
    bool is_counted;
    _Atomic int64_t alive[MOST_HALO];  // after each generation
    _Atomic int64_t born[MOST_HALO];
} temporal_block;

// A tube may follow other rules than the table: see rules/rule.h.
static bool is_elementary(const field *self) {
    const engine_context *context = self->context;
    return grid_is_field(&context->grid) &&
           (context->rule->reads_one_row || (self->is_folded && self->lines == 1));
}

// See block_step. On a torus the one row is its own neighbour above and below.
static unsigned row_rule_of(const engine_context *context, int phase) {
    unsigned copies = grid_wraps(&context->grid) ? 0111 : 0010;
    unsigned rule = 0;
    for (unsigned row = 0; row < 8; row++) {
        rule |= (unsigned)rule_in_phase(context->rule, phase)->definition.table.next[row * copies] << row;
    }
    return rule;
}

static block_part own_part(const field *self, int64_t first_slot, uint64_t rows[MOST_LINES * LINE_WORDS]) {
    block_part own = {rows, self->halo, {0}};
    for (int lane = 0; lane < LINE_WORDS; lane++) {
        rectangle area =
            field_block_area(self, field_index_in(self, first_slot + (self->is_folded ? lane : 0)));
        int64_t top = self->is_folded ? 0 : lane * self->lines - self->halo;
        own.rights[lane] = self->halo + rectangle_width(area);
        for (int64_t line = 0; line < self->lines; line++) {
            rows[line * LINE_WORDS + lane] =
                top + line >= 0 && top + line < rectangle_height(area) ? UINT64_MAX : 0;
        }
    }
    return own;
}

static void step_one_bundle(void *context, int64_t bundle) {
    temporal_block *task = context;
    const field *self = task->self;
    const engine_context *shared = self->context;
    int64_t slot = bundle * field_bundle_size(self);
    uint64_t rows[MOST_LINES * LINE_WORDS];
    const block_part none = {0};
    const block_part own = task->is_counted ? own_part(self, slot, rows) : none;
    block_step job = {field_bundle(self, bundle),    self->drifted ? 1 : -1, self->is_folded,
                      grid_wraps(&shared->grid),     is_elementary(self),    0,
                      task->is_counted ? &own : NULL};
    for (int64_t n = 0; n < task->generations; n++) {
        job.row_rule = task->row_rules[n % 2];
        if (shared->grid.edges == LIFE_EDGES_DEAD) {
            halo_kill_outside(self, field_index_in(self, slot), &job.cells);
        }
        if (task->is_counted) {
            step_count found = shared->kernel->step_block_with(task->turns.of[n % 2], &job);
            atomic_fetch_add(&task->alive[n], found.alive);
            atomic_fetch_add(&task->born[n], found.born);
        } else if (job.is_folded || job.is_elementary) {
            shared->kernel->step_block_with(task->turns.of[n % 2], &job);
        } else {
            shared->kernel->step_block(task->turns.of[n % 2], &job.cells, job.drift);
        }
        job.cells.words += job.drift * field_column_words(self);
        job.drift = -job.drift;
    }
}

static int64_t words_of(const field *self) { return field_bundles(self) * field_block_words(self); }

// `counts` may be NULL, here and below.
static void run_temporal_block(field *self, int64_t generations, const run *progress, step_count *counts) {
    const int phase = engine_phase(self->context, progress, 0);
    temporal_block task = {self,
                           generations,
                           engine_turns(self->context, phase),
                           {row_rule_of(self->context, phase), row_rule_of(self->context, 1 - phase)},
                           .is_counted = counts != NULL};
    int64_t threads =
        engine_threads(self->context, &self->cores, generations * words_of(self) / LEAST_WORDS_PER_THREAD);
    halo_fill(self, generations);
    parallel_for(threads, field_bundles(self), step_one_bundle, &task);
    self->drifted ^= generations % 2 != 0;
    for (int64_t n = 0; counts != NULL && n < generations; n++) {
        counts[n] = (step_count){task.alive[n], task.born[n]};
    }
}

// Runs one temporal block of at most `generations`, and gives its length. A huge field starts with one
// generation, and times each to learn how long the next may be.
static int64_t run_longest(field *self, int64_t generations, const run *progress, step_count *counts) {
    int64_t length = min_i64(generations, halo_most_generations(self));
    if (words_of(self) < LEAST_WORDS_TIMED) {
        run_temporal_block(self, length, progress, counts);
    } else {
        double start = run_processor_time(progress);
        length = min_i64(length, max_i64(self->affordable, 1));
        run_temporal_block(self, length, progress, counts);
        double affordable =
            (double)length * NANOSECONDS_PER_TEMPORAL_BLOCK * 1e-9 / (run_processor_time(progress) - start);
        self->affordable = affordable < (double)self->halo ? (int64_t)affordable : self->halo;
    }
    return length;
}

// Runs a few temporal blocks, and leaves the halos clear.
static life_status run_generations(field_state *state, int64_t generations, run *progress,
                                   step_count *counts) {
    field *self = &state->cells;
    life_status status = LIFE_OK;
    for (int64_t left = generations; status == LIFE_OK && left > 0;) {
        status = layout_keep_within_reach(state, min_i64(left, self->halo));
        if (status == LIFE_OK) {
            int64_t length =
                run_longest(self, left, progress, counts != NULL ? counts + generations - left : NULL);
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

life_status field_advance_counting(void *state, run *progress, step_count *counts) {
    field_state *self = state;
    life_status status = LIFE_OK;
    for (step_count *next = counts; status == LIFE_OK && !int_is_zero(progress->remaining);) {
        if (counts == NULL) {
            period_skip(&self->repeat, self->cells.context, progress);
        }
        int64_t generations = min_i64(run_few_remaining(progress), MOST_GENERATIONS_PREPARED);
        status = layout_prepare(self, generations);
        status = status == LIFE_OK ? run_generations(self, generations, progress, next) : status;
        next = counts != NULL ? next + generations : NULL;
    }
    return status == LIFE_STOPPED && int_is_zero(progress->remaining) ? LIFE_OK : status;
}

life_status field_advance(void *state, run *progress) {
    return field_advance_counting(state, progress, NULL);
}
