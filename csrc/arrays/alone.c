#include "arrays/alone.h"

#include "arrays/alone_measures.h"
#include "base/run.h"
#include "cells/rectangle.h"
#include "universe/advance.h"

// A short step never asks the monitor, so each frame does.
static life_status reach_frame(life_universe *universe, const film *filmed, int64_t frame, run *progress,
                               life_report *report) {
    int64_t cells = filmed->window.width * filmed->window.height;
    life_status status = universe_run(universe, frame == 0 ? filmed->first : filmed->every, progress, report);
    return status == LIFE_OK ? run_status_after(progress, NANOSECONDS_PER_CALL + cells / BYTES_PER_NANOSECOND)
                             : status;
}

static life_status film_alone(life_universe *universe, const record *kept, int64_t target, run *progress,
                              life_report *report) {
    const film *filmed = kept->filmed;
    int64_t cells = filmed->window.width * filmed->window.height;
    life_status status = LIFE_OK;
    for (int64_t frame = 0; status == LIFE_OK && frame < filmed->frames; frame++) {
        uint8_t *out = filmed->cells + (frame * kept->fields + target) * cells;
        status = reach_frame(universe, filmed, frame, progress, report);
        status = status == LIFE_OK ? life_get_cells(universe, &filmed->window, out, report) : status;
    }
    return status;
}

life_status record_bounds(life_universe *universe, const film *frames, double most_cells, life_box *box,
                          const life_monitor *monitor, life_report *report) {
    run progress = run_of(monitor, &system_clock);
    life_status status = LIFE_OK;
    for (int64_t frame = 0; status == LIFE_OK && frame < frames->frames && box_cell_count(box) <= most_cells;
         frame++) {
        life_box bounds = {.empty = true};
        status = reach_frame(universe, frames, frame, &progress, report);
        status = status == LIFE_OK ? life_bounds(universe, &bounds, report) : status;
        int64_t bytes = (int64_t)life_get_info(universe).memory_used;
        status = status == LIFE_OK ? run_status_after(&progress, bytes / BYTES_PER_NANOSECOND) : status;
        *box = box_union(box, &bounds);
    }
    return status;
}

life_status record_alone(life_universe *universe, const record *kept, int64_t target, run *progress,
                         life_report *report) {
    life_set_generation(universe, life_int_of(0), NULL);
    return kept->filmed != NULL ? film_alone(universe, kept, target, progress, report)
                                : measure_alone(universe, kept, target, progress, report);
}

life_status record_universe(life_universe *universe, const record *kept, int64_t target,
                            const life_monitor *monitor, life_report *report) {
    run progress = run_of(monitor, &system_clock);
    return record_alone(universe, kept, target, &progress, report);
}
