// Time: advancing a universe, and recording its populations.
#include "base/integer.h"
#include "base/report.h"
#include "universe/state.h"
#include "universe/universe.h"

// `counts` may be NULL.
static life_status run_counting(life_universe *universe, life_int generations, step_count *counts,
                                run *progress, life_report *report) {
    life_status status = universe_check_generation(generations, report);
    if (status == LIFE_OK) {
        status = universe_check_generation(int_add(universe->generation, generations), report);
    }
    if (status == LIFE_OK) {
        progress->generation = universe->generation;
        progress->remaining = generations;
        progress->phase = universe->phase;
        progress->turn_ends = 0;
        status = counts != NULL ? universe->engine->advance_counting(universe->state, progress, counts)
                 : universe_may_change_engine(universe)
                     ? autopilot_advance(universe, progress)
                     : universe->engine->advance(universe->state, progress);
        universe->generation = progress->generation;
        universe->phase = progress->phase;
        universe_explain(universe, status, report);
    }
    return status;
}

life_status universe_run(life_universe *universe, life_int generations, run *progress, life_report *report) {
    return run_counting(universe, generations, NULL, progress, report);
}

bool universe_counts_as_it_runs(const life_universe *universe) {
    return universe->engine->advance_counting != NULL && !universe_may_change_engine(universe) &&
           !rule_has_marks(universe_rule(universe));
}

life_status universe_run_counting(life_universe *universe, int64_t generations, step_count *counts,
                                  run *progress, life_report *report) {
    return run_counting(universe, life_int_of(generations), counts, progress, report);
}

life_status universe_step_once(life_universe *universe, run *progress, life_report *report) {
    progress->turn_ends = 0;
    // Between steps, callers count or compare all the cells.
    int64_t work = NANOSECONDS_PER_CALL + (int64_t)(universe->context.budget.used / BYTES_PER_NANOSECOND);
    bool goes_on = run_goes_on(progress, work);
    return goes_on ? universe_run(universe, life_int_of(1), progress, report) : LIFE_STOPPED;
}

life_status life_advance(life_universe *universe, life_int generations, const life_monitor *monitor,
                         life_report *report) {
    run progress = run_of(monitor, &system_clock);
    return universe_run(universe, generations, &progress, report);
}

life_status life_series(life_universe *universe, size_t count, int64_t *populations,
                        const life_monitor *monitor, life_report *report) {
    run progress = run_of(monitor, &system_clock);
    progress.generation = universe->generation;
    life_status status = universe_check_generation(int_plus(universe->generation, (int64_t)count), report);
    for (size_t n = 0; status == LIFE_OK && n < count; n++) {
        life_int population = {{0}};
        progress.later = (int64_t)(count - n - 1);
        status = universe_step_once(universe, &progress, report);
        status = status == LIFE_OK ? life_population(universe, &population, report) : status;
        if (status == LIFE_OK && !life_int_to_i64(population, &populations[n])) {
            status = report_error(report, LIFE_TOO_BIG, 0, "a population in a series must be below 2^63");
        }
    }
    return status;
}
