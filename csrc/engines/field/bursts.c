// Steps a field. field/field.h explains its blocks and their margins, and the rule itself is in kernels/.
//
// Time passes in bursts. Before each, every block's margin is filled as deep as the burst is long; then each
// block runs the whole burst alone, while it is in the cache, on whichever thread takes it.
#include "base/integer.h"
#include "base/parallel.h"
#include "engines/field/field.h"

enum {
    WORDS_A_NANOSECOND = 2,           // roughly, for pacing
    LEAST_WORDS_A_THREAD = 1 << 20,   // in a burst; less is done before a thread would start
    LEAST_WORDS_TIMED = 1 << 18,      // no burst on a smaller field is long, whatever the kernel
    GENERATIONS_BETWEEN_LOOKS = 128,  // for a repeat
};

// A burst cannot be stopped, and Ctrl-C should not wait.
static const double MOST_SECONDS_A_BURST = 0.15;

typedef struct {
    const field *grid;
    int64_t generations;
} burst;

static void step_one_block(void *context, int64_t index) {
    const burst *task = context;
    const field *grid = task->grid;
    const engine_context *world = grid->context;
    block cells = field_block(grid, index);
    int drift = grid->drifted ? 1 : -1;
    for (int64_t n = 0; n < task->generations; n++) {
        if (world->shape.edges == LIFE_EDGES_DEAD) {
            margins_kill_outside(grid, index, &cells);
        }
        world->kernel->step_block(&world->rule, &cells, drift);
        cells.words += drift * field_column_words(grid);
        drift = -drift;
    }
}

static int64_t words_of(const field *grid) { return field_block_count(grid) * field_block_words(grid); }

static void run_burst(field *grid, int64_t generations) {
    burst task = {grid, generations};
    int64_t threads = min_i64(grid->context->threads, generations * words_of(grid) / LEAST_WORDS_A_THREAD);
    margins_fill(grid, generations);
    parallel_for(threads, field_block_count(grid), step_one_block, &task);
    grid->drifted ^= generations % 2 != 0;
    grid->repeat.age += generations;
}

// Runs one burst of at most `generations`, and returns its length. A huge field feels its way up to the
// longest that there is time for.
static int64_t run_longest_burst(field *grid, int64_t generations) {
    int64_t length = min_i64(generations, grid->margin);
    if (words_of(grid) < LEAST_WORDS_TIMED) {
        run_burst(grid, length);
    } else {
        double start = run_processor_time();
        length = min_i64(length, max_i64(grid->longest_burst, 1));
        run_burst(grid, length);
        double affordable = (double)length * MOST_SECONDS_A_BURST / (run_processor_time() - start);
        grid->longest_burst = affordable < (double)grid->margin ? (int64_t)affordable : grid->margin;
    }
    return length;
}

// Runs a few bursts, and leaves the margins clear. False if the run is to stop.
static bool run_bursts(field *grid, int64_t generations, run *progress) {
    bool goes_on = true;
    for (int64_t left = generations; goes_on && left > 0;) {
        int64_t length = run_longest_burst(grid, left);
        left -= length;
        run_count_few(progress, length);
        goes_on = run_goes_on(progress, length * words_of(grid) / WORDS_A_NANOSECOND);
    }
    margins_clear(grid);
    return goes_on;
}

static void skip_whole_periods(field *grid, run *progress) {
    if (grid->repeat.period == 0) {
        repeat_look(grid);
    }
    if (grid->repeat.period != 0) {
        uint64_t rest = int_remainder(progress->remaining, (uint64_t)grid->repeat.period);
        run_count(progress, int_plus(progress->remaining, -(int64_t)rest));
    }
}

life_status field_advance(void *state, run *progress) {
    field *grid = state;
    bool goes_on = true;
    while (goes_on && !int_is_zero(progress->remaining)) {
        if (run_few_remaining(progress) >= LEAST_WORTH_SKIPPING) {
            skip_whole_periods(grid, progress);
        }
        goes_on = run_bursts(grid, min_i64(run_few_remaining(progress), GENERATIONS_BETWEEN_LOOKS), progress);
    }
    return int_is_zero(progress->remaining) ? LIFE_OK : LIFE_STOPPED;
}
