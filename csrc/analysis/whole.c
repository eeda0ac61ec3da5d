// Identifies a pattern only as a whole, by watching for its cells to come back.
#include "base/integer.h"
#include "life_analysis.h"
#include "universe/universe.h"

static void describe(const life_cycle *cycle, bool is_plane, life_identity *out) {
    *out = (life_identity){.verdict = LIFE_VERDICT_UNKNOWN,
                           .generation = (int64_t)(cycle->found ? cycle->start : cycle->searched),
                           .population = int_clamp(cycle->population, INT64_MAX)};
    // An empty field may be one phase of a cycle, under B0.
    bool is_gone = out->population == 0 && (is_plane || cycle->period == 1);
    if (cycle->found) {
        out->verdict = cycle->start > 0 || is_gone ? LIFE_VERDICT_SETTLES : LIFE_VERDICT_RECURS;
        out->period = is_gone ? 0 : (int64_t)cycle->period;
        out->dx = cycle->dx;
        out->dy = cycle->dy;
    } else if (is_plane && out->population > LIFE_ANALYSIS_MAX_POPULATION) {
        out->verdict = LIFE_VERDICT_TOO_BIG;
    }
}

life_status life_identify_whole(life_universe *universe, uint64_t generations, uint64_t work,
                                life_identity *out, const life_monitor *monitor, life_report *report) {
    const bool is_plane = grid_is_plane(universe_grid(universe));
    const life_watch_options options = {is_plane, generations, is_plane ? LIFE_ANALYSIS_MAX_POPULATION : 0,
                                        work};
    life_watch *watch = NULL;
    life_cycle cycle = {0};
    life_status status = life_watch_create(universe, &options, &watch, report);
    status = status == LIFE_OK ? life_watch_run(watch, generations, &cycle, monitor, report) : status;
    life_watch_free(watch);
    describe(&cycle, is_plane, out);
    return status;
}
