#include "base/run.h"

#include <time.h>

#include "base/integer.h"

enum { WORK_BETWEEN_CLOCKS = 50000 };
static const double SECONDS_BETWEEN_POLLS = 0.005;

static double seconds_on(clockid_t clock) {
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double run_clock(void) { return seconds_on(CLOCK_MONOTONIC); }
double run_processor_time(void) { return seconds_on(CLOCK_THREAD_CPUTIME_ID); }

void run_count(run *progress, life_int generations) {
    progress->generation = int_add(progress->generation, generations);
    progress->remaining = int_subtract(progress->remaining, generations);
}

void run_count_few(run *progress, int64_t generations) {
    uint64_t count = (uint64_t)generations;
    if (progress->generation.words[0] <= UINT64_MAX - count && progress->remaining.words[0] >= count) {
        progress->generation.words[0] += count;
        progress->remaining.words[0] -= count;
    } else {
        run_count(progress, life_int_of(generations));
    }
}

int64_t run_few_remaining(const run *progress) { return int_clamp(progress->remaining, INT64_C(1) << 62); }

bool run_goes_on(run *progress, int64_t work) {
    bool turn_is_over = false;
    progress->unclocked_work += work;
    if (progress->unclocked_work >= WORK_BETWEEN_CLOCKS && !progress->stopped) {
        const life_monitor *monitor = progress->monitor;
        double now = run_clock();
        if (monitor != NULL && monitor->keep_going != NULL && now >= progress->next_poll) {
            progress->stopped = !monitor->keep_going(monitor->context, &progress->generation);
            progress->next_poll = run_clock() + SECONDS_BETWEEN_POLLS;
        }
        turn_is_over = progress->turn_ends > 0 && now >= progress->turn_ends;
        progress->unclocked_work = 0;
    }
    return !progress->stopped && !turn_is_over;
}
