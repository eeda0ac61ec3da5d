#include "engines/field/bursts.h"

#include "base/pacing.h"
#include "base/parallel.h"
#include "engines/field/margins.h"

enum {
    LEAST_WORDS_PER_THREAD = 1 << 20,  // in a burst; less is done before a thread would start
    LEAST_WORDS_TIMED = 1 << 18,       // no burst on a smaller field is long, whatever the kernel
    GENERATIONS_BETWEEN_LOOKS = 128,   // for a repeat
};

typedef struct {
    const field *self;
    int64_t generations;
} burst;

static void step_one_block(void *context, int64_t index) {
    const burst *task = context;
    const field *self = task->self;
    const engine_context *shared = self->context;
    block cells = field_block(self, index);
    int drift = self->drifted ? 1 : -1;
    for (int64_t n = 0; n < task->generations; n++) {
        if (!grid_wraps(&shared->grid)) {
            margins_kill_outside(self, index, &cells);
        }
        shared->kernel->step_block(&shared->rule.program, &cells, drift);
        cells.words += drift * field_column_words(self);
        drift = -drift;
    }
}

static int64_t words_of(const field *self) { return field_block_count(self) * field_block_words(self); }

static void run_burst(field *self, int64_t generations) {
    burst task = {self, generations};
    int64_t threads = min_i64(self->context->threads, generations * words_of(self) / LEAST_WORDS_PER_THREAD);
    margins_fill(self, generations);
    parallel_for(threads, field_block_count(self), step_one_block, &task);
    self->drifted ^= generations % 2 != 0;
}

// Runs one burst of at most `generations`, and returns its length. A huge field feels its way up to the
// longest that there is time for.
static int64_t run_longest_burst(field *self, int64_t generations, const run *progress) {
    int64_t length = min_i64(generations, self->margin);
    if (words_of(self) < LEAST_WORDS_TIMED) {
        run_burst(self, length);
    } else {
        double start = run_processor_time(progress);
        length = min_i64(length, max_i64(self->longest_burst, 1));
        run_burst(self, length);
        double affordable =
            (double)length * NANOSECONDS_PER_BURST * 1e-9 / (run_processor_time(progress) - start);
        self->longest_burst = affordable < (double)self->margin ? (int64_t)affordable : self->margin;
    }
    return length;
}

// Runs a few bursts, and leaves the margins clear. False if the run is to stop.
static bool run_bursts(field *self, repeat_search *repeat, int64_t generations, run *progress) {
    bool goes_on = true;
    for (int64_t left = generations; goes_on && left > 0;) {
        int64_t length = run_longest_burst(self, left, progress);
        repeat->age += length;
        left -= length;
        run_count_few(progress, length);
        goes_on =
            run_goes_on(progress, self->context->rule.cost * length * words_of(self) / WORDS_PER_NANOSECOND);
    }
    margins_clear(self);
    return goes_on;
}

static void skip_whole_periods(const field *self, repeat_search *repeat, run *progress) {
    if (repeat->period == 0) {
        repeat_look(repeat, self);
    }
    if (repeat->period != 0) {
        uint64_t rest = int_remainder(progress->remaining, (uint64_t)repeat->period);
        run_count(progress, int_plus(progress->remaining, -(int64_t)rest));
    }
}

life_status bursts_advance(field *self, repeat_search *repeat, run *progress) {
    bool goes_on = true;
    while (goes_on && !int_is_zero(progress->remaining)) {
        if (run_few_remaining(progress) >= LEAST_GENERATIONS_TO_SKIP) {
            skip_whole_periods(self, repeat, progress);
        }
        goes_on = run_bursts(self, repeat, min_i64(run_few_remaining(progress), GENERATIONS_BETWEEN_LOOKS),
                             progress);
    }
    return int_is_zero(progress->remaining) ? LIFE_OK : LIFE_STOPPED;
}
