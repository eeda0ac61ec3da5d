#include "universe/slices.h"

#include "cells/bounds.h"
#include "universe/engine_change.h"
#include "universe/patches.h"
#include "universe/refusals.h"

// Points of a row that are close together are read as one run of cells.
enum { RUN_WORDS = 64, WIDEST_STEP_IN_RUN = 256, MOST_SLICE_BITS = 2 * LIFE_MAX_COORDINATE_BITS - 64 };

typedef struct {
    life_universe *universe;
    const uint8_t *source;  // for setting, or else
    uint8_t *target;        // for getting
    life_report *report;
} slice_job;

// Handles `count` points from (x, y), `step` apart. The first is the slice's point number `first`.
static life_status handle_run(const slice_job *job, life_int x, life_int y, int64_t step, int64_t count,
                              int64_t first) {
    uint64_t words[RUN_WORDS] = {0};
    patch cells = {x, y, {(count - 1) * step + 1, 1, RUN_WORDS, words}};
    bool changed = false;
    universe_read(job->universe, &cells);
    for (int64_t n = 0; n < count; n++) {
        uint64_t bit = UINT64_C(1) << n * step % 64;
        bool alive = (words[n * step / 64] & bit) != 0;
        if (job->target != NULL) {
            job->target[first + n] = alive;
        } else if (alive != (job->source[first + n] != 0)) {
            words[n * step / 64] ^= bit;
            changed = true;
        }
    }
    return changed ? universe_write(job->universe, &cells, WRITE_REPLACE, job->report) : LIFE_OK;
}

static life_status for_each_run(const slice_job *job, const lattice *slice) {
    const life_window *points = &slice->points;
    int64_t step = int_clamp(slice->dx, WIDEST_STEP_IN_RUN + 1);
    int64_t longest = step <= WIDEST_STEP_IN_RUN ? 64 * RUN_WORDS / step : 1;
    life_int stride = int_times(slice->dx, (uint32_t)longest);
    bool too_far =
        box_bit_length(&(life_box){false, points->x, points->y, slice->dx, slice->dy}) > MOST_SLICE_BITS;
    life_status status = universe_explain(job->universe, too_far ? LIFE_TOO_BIG : LIFE_OK, job->report);
    life_int y = points->y;
    for (int64_t row = 0; status == LIFE_OK && row < points->height; row++, y = int_add(y, slice->dy)) {
        life_int x = points->x;
        for (int64_t done = 0; status == LIFE_OK && done < points->width;
             done += longest, x = int_add(x, stride)) {
            status = handle_run(job, x, y, step, min_i64(longest, points->width - done),
                                row * points->width + done);
        }
    }
    return status;
}

life_status slice_get(life_universe *universe, const lattice *slice, uint8_t *cells, life_report *report) {
    return for_each_run(&(slice_job){universe, NULL, cells, report}, slice);
}

life_status slice_set(life_universe *universe, const lattice *slice, const uint8_t *cells,
                      life_report *report) {
    return for_each_run(&(slice_job){universe, cells, NULL, report}, slice);
}

life_status slice_erase(life_universe *universe, const life_box *box, life_report *report) {
    life_status status = box_bit_length(box) > MOST_SLICE_BITS
                             ? LIFE_TOO_BIG
                             : universe->engine->erase(universe_edit(universe), box);
    return universe_explain(universe, status, report);
}
