#include "universe/refusals.h"

#include <inttypes.h>

#include "base/report.h"
#include "cells/bounds.h"

enum { BITS_SURELY_IN_RANGE = LIFE_MAX_GENERATION_DIGITS * 3 };

life_status universe_explain(const life_universe *universe, life_status status, life_report *report) {
    if (status == LIFE_NO_MEMORY) {
        budget_explain(&universe->context.budget, report);
    } else if (status == LIFE_TOO_BIG) {
        report_error(
            report, status, 0,
            "cells would be past the limit on coordinates: 2^%d either way, or 2^%d on the tiles engine",
            LIFE_MAX_COORDINATE_BITS, tiles_engine.coordinate_bits);
    }
    return status;
}

static bool is_below_generation_limit(life_int generation) {
    life_int limit = life_int_of(1);
    for (int n = 0; n < LIFE_MAX_GENERATION_DIGITS; n++) {
        limit = int_times(limit, 10);
    }
    return int_compare(generation, limit) < 0;
}

life_status universe_check_generation(life_int generation, life_report *report) {
    life_status status = LIFE_OK;
    if (int_is_negative(generation)) {
        status = report_error(report, LIFE_BAD_ARGUMENT, 0, "a number of generations cannot be negative");
    } else if (int_bit_length(generation) > BITS_SURELY_IN_RANGE && !is_below_generation_limit(generation)) {
        status = report_error(report, LIFE_TOO_BIG, 0, "the generation would reach the limit of 10^%d",
                              LIFE_MAX_GENERATION_DIGITS);
    }
    return status;
}

life_status universe_check_box(const life_universe *universe, const life_box *box, life_report *report) {
    if (box->empty) {
        return LIFE_OK;
    }
    const grid *space = &universe->context.grid;
    int limit = universe->options.engine == LIFE_ENGINE_AUTO ? LIFE_MAX_COORDINATE_BITS
                                                             : universe->engine->coordinate_bits;
    life_status status = LIFE_OK;
    if (grid_is_plane(space)) {
        status = universe_explain(universe, box_bit_length(box) > limit ? LIFE_TOO_BIG : LIFE_OK, report);
    } else if (int_is_negative(box->left) || int_is_negative(box->top) ||
               int_clamp(box->right, space->width) == space->width ||
               int_clamp(box->bottom, space->height) == space->height || box_bit_length(box) > limit) {
        status =
            report_error(report, LIFE_BAD_ARGUMENT, 0, "cells would be off the %" PRId64 "x%" PRId64 " field",
                         space->width, space->height);
    }
    return status;
}
