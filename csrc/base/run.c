#include "base/run.h"

#include "base/integer.h"
#include "base/system.h"

static double elapsed_time(void *context) {
    (void)context;
    return life_clock();
}

static double processor_time(void *context) {
    (void)context;
    return system_processor_time();
}

const stopwatch system_clock = {elapsed_time, processor_time, NULL};

run run_of(const life_monitor *monitor, const stopwatch *clock) {
    run fresh = {.monitor = monitor, .clock = clock};
    return fresh;
}

void run_count(run *progress, life_int generations) {
    progress->generation = int_add(progress->generation, generations);
    progress->remaining = int_subtract(progress->remaining, generations);
    progress->phase ^= int_bit(generations, 0);
}

void run_count_few(run *progress, int64_t generations) {
    uint64_t count = (uint64_t)generations;
    if (progress->generation.words[0] <= UINT64_MAX - count && progress->remaining.words[0] >= count) {
        progress->generation.words[0] += count;
        progress->remaining.words[0] -= count;
        progress->phase ^= (int)(count % 2);
    } else {
        run_count(progress, life_int_of(generations));
    }
}

void run_skip_periods(run *progress, int64_t period) {
    uint64_t rest = int_remainder(progress->remaining, (uint64_t)period);
    run_count(progress, int_plus(progress->remaining, -(int64_t)rest));
}

int64_t run_few_remaining(const run *progress) { return int_clamp(progress->remaining, INT64_C(1) << 62); }

bool run_goes_on(run *progress, int64_t work) {
    bool turn_is_over = false;
    progress->unclocked_work += work;
    if (progress->unclocked_work >= NANOSECONDS_BETWEEN_CLOCKS && !progress->stopped) {
        const life_monitor *monitor = progress->monitor;
        double now = run_elapsed_time(progress);
        if (monitor != NULL && monitor->keep_going != NULL && now >= progress->next_poll) {
            progress->stopped = !monitor->keep_going(monitor->context, &progress->generation);
            progress->next_poll = run_elapsed_time(progress) + NANOSECONDS_BETWEEN_POLLS * 1e-9;
        }
        turn_is_over = progress->turn_ends > 0 && now >= progress->turn_ends;
        progress->unclocked_work = 0;
    }
    return !progress->stopped && !turn_is_over;
}
