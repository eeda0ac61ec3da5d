// Slices, which cost by their points, and never by the area that they cover.
#include "cells/byte_map.h"
#include "universe/universe.h"

// Points of a row that are close together are read as one stretch of cells.
enum {
    LONGEST_STRETCH = 4096,
    WIDEST_STEP_IN_STRETCH = 256,
    MOST_SLICE_BITS = 2 * LIFE_MAX_COORDINATE_BITS - 64
};

typedef struct {
    life_universe *universe;
    const uint8_t *source;  // for setting, or else
    uint8_t *target;        // for getting
    life_report *report;
} slice_job;

// Handles `count` points from (x, y), `step` apart. The first is the slice's point number `first`.
static life_status handle_stretch(const slice_job *job, life_int x, life_int y, int64_t step, int64_t count,
                                  int64_t first) {
    uint8_t states[LONGEST_STRETCH];
    life_window stretch = {x, y, (count - 1) * step + 1, 1};
    bool has_two_states = life_get_states(job->universe) == LIFE_STATES;
    bool changed = false;
    life_status status = life_get_cells(job->universe, &stretch, states, job->report);
    for (int64_t n = 0; status == LIFE_OK && n < count; n++) {
        if (job->target != NULL) {
            job->target[first + n] = states[n * step];
        } else {
            uint8_t state = has_two_states ? job->source[first + n] != 0 : job->source[first + n];
            changed |= state != states[n * step];
            states[n * step] = state;
        }
    }
    return changed ? life_set_cells(job->universe, &stretch, states, job->report) : status;
}

static life_status for_each_stretch(const slice_job *job, const life_slice *slice) {
    const life_window *points = &slice->points;
    int64_t step = int_clamp(slice->dx, WIDEST_STEP_IN_STRETCH + 1);
    int64_t longest = step <= WIDEST_STEP_IN_STRETCH ? LONGEST_STRETCH / step : 1;
    life_int stride = int_times(slice->dx, (uint32_t)longest);
    bool too_far =
        box_bit_length(&(life_box){false, points->x, points->y, slice->dx, slice->dy}) > MOST_SLICE_BITS;
    life_status status = universe_explain(job->universe, too_far ? LIFE_TOO_BIG : LIFE_OK, job->report);
    life_int y = points->y;
    for (int64_t row = 0; status == LIFE_OK && row < points->height; row++, y = int_add(y, slice->dy)) {
        life_int x = points->x;
        for (int64_t done = 0; status == LIFE_OK && done < points->width;
             done += longest, x = int_add(x, stride)) {
            status = handle_stretch(job, x, y, step, min_i64(longest, points->width - done),
                                    row * points->width + done);
        }
    }
    return status;
}

life_status life_get_slice(life_universe *universe, const life_slice *slice, uint8_t *cells,
                           life_report *report) {
    return for_each_stretch(&(slice_job){universe, NULL, cells, report}, slice);
}

life_status life_set_slice(life_universe *universe, const life_slice *slice, const uint8_t *cells,
                           life_report *report) {
    size_t count =
        life_get_states(universe) > LIFE_STATES ? (size_t)(slice->points.width * slice->points.height) : 0;
    life_status status = universe_check_state(universe, highest_state(cells, count), report);
    return status == LIFE_OK ? for_each_stretch(&(slice_job){universe, cells, NULL, report}, slice) : status;
}
