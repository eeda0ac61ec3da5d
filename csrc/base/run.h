// A run is one call's progress through time. Engines count their generations in it, and ask it when to stop.
#ifndef CSRC_BASE_RUN_H_
#define CSRC_BASE_RUN_H_

#include "game_of_life.h"

// Whatever goes by the time reads it here, so a test can bring a clock of its own. Both are in seconds.
typedef struct {
    double (*elapsed)(void *context);
    double (*processor)(void *context);  // this thread's own, so a busy machine makes no engine look slow
    void *context;
} stopwatch;

extern const stopwatch system_clock;

typedef struct {
    life_int generation;
    life_int remaining;
    int phase;                    // 0 or 1, and the other after each generation; see rules/automaton.h
    const life_monitor *monitor;  // may be NULL
    const stopwatch *clock;
    bool stopped;      // by the monitor, for good
    double turn_ends;  // in elapsed time; 0 is never
    double next_poll;
    int64_t unclocked_work;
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
// What remains, if that is less than 2^62.
int64_t run_few_remaining(const run *progress);
// Tells of work done, in the rough nanoseconds of base/pacing.h. False when the monitor says to
// stop or the turn is over; the engine then gives LIFE_STOPPED.
bool run_goes_on(run *progress, int64_t work);
// The same for work between an engine's turns, which only the monitor can stop.
static inline life_status run_status_after(run *progress, int64_t work) {
    run_goes_on(progress, work);
    return progress->stopped ? LIFE_STOPPED : LIFE_OK;
}

#endif  // CSRC_BASE_RUN_H_
