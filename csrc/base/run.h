// A run is one call's progress through time. Engines count their generations in it, and ask it when to stop.
#ifndef CSRC_BASE_RUN_H_
#define CSRC_BASE_RUN_H_

#include "game_of_life.h"

typedef struct {
    life_int generation;
    life_int remaining;
    const life_monitor *monitor;
    bool stopped;      // by the monitor, for good
    double turn_ends;  // on run_clock; 0 is never
    double next_poll;
    int64_t unclocked_work;
} run;

// Both are in seconds. The second is this thread's own, so a busy machine does not make an engine look slow.
double run_clock(void);
double run_processor_time(void);

void run_count(run *progress, life_int generations);
void run_count_few(run *progress, int64_t generations);  // the same, but quicker
// What remains, if that is less than 2^62.
int64_t run_few_remaining(const run *progress);
// Tells of work done, in rough nanoseconds, so that the clock is read seldom. False when the monitor says to
// stop or the turn is over; the engine then gives LIFE_STOPPED.
bool run_goes_on(run *progress, int64_t work);

#endif  // CSRC_BASE_RUN_H_
