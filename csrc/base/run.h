// A run is one call's progress through time. Engines count their generations in it, and ask it when to stop.
#ifndef CSRC_BASE_RUN_H_
#define CSRC_BASE_RUN_H_

#include "game_of_life.h"

// Reading the clock costs as much as stepping thousands of cells, so each loop tells its run roughly how long
// its work took (see run_goes_on), and the clock is read only when enough has added up. These are the rough
// costs, under Life's rule. An error of a few times only makes Ctrl-C that much slower or quicker.
enum {
    NANOSECONDS_BETWEEN_CLOCKS = 50000,
    NANOSECONDS_BETWEEN_POLLS = 5000000,

    NANOSECONDS_PER_CALL = 200,    // of a short step, with what goes before and after it
    NANOSECONDS_PER_TILE = 50,     // that is stepped
    NANOSECONDS_PER_NODE = 400,    // whose result HashLife works out
    NANOSECONDS_PER_MARK = 100,    // in the mark phase of garbage collection
    NANOSECONDS_PER_PATCH = 2000,  // that moves to another engine
    NANOSECONDS_PER_PROBE = 30,    // a cell of a pattern that `find` tests at 32x32 places
    WORDS_PER_NANOSECOND = 2,      // of a field that is stepped
    BYTES_PER_NANOSECOND = 32,     // that are copied, counted or compared

    // The analysis counts the cells that it handles, and reads no clock.
    CELLS_BETWEEN_POLLS = 1 << 18,
};

// Whatever depends on the time reads it here, so a test can bring its own clock. Both are in seconds.
typedef struct {
    double (*elapsed)(void *context);
    double (*processor)(void *context);  // this thread's own, so a busy machine makes no engine look slow
    void *context;
} stopwatch;

extern const stopwatch system_clock;

typedef struct {
    life_int generation;
    life_int remaining;
    int64_t later;                // the generations that the caller will ask for after those, if it knows
    int phase;                    // 0 or 1, and the other after each generation; see rules/rule.h
    const life_monitor *monitor;  // may be NULL
    const stopwatch *clock;
    bool stopped;            // by the monitor, for good
    double turn_ends;        // when `auto` wants the engine to pause, in elapsed time; 0 is never
    double next_poll;        // of the monitor, likewise
    int64_t unclocked_work;  // since the clock was last read
} run;

run run_of(const life_monitor *monitor, const stopwatch *clock);

static inline double run_elapsed_time(const run *progress) {
    return progress->clock->elapsed(progress->clock->context);
}
static inline double run_processor_time(const run *progress) {
    return progress->clock->processor(progress->clock->context);
}

void run_count(run *progress, life_int generations);
void run_count_few(run *progress, int64_t generations);  // the same, but quicker
void run_skip_periods(run *progress, int64_t period);    // counts as many whole ones as remain
// The generations that remain, or 2^62 if there are more.
int64_t run_few_remaining(const run *progress);
// Tells of work done, in the rough nanoseconds above. False when the monitor says to
// stop or the turn is over; the engine then gives LIFE_STOPPED.
bool run_goes_on(run *progress, int64_t work);
// The same for work outside an engine, which has no turn to end: only the monitor can stop it.
static inline life_status run_status_after(run *progress, int64_t work) {
    run_goes_on(progress, work);
    return progress->stopped ? LIFE_STOPPED : LIFE_OK;
}

#endif  // CSRC_BASE_RUN_H_
