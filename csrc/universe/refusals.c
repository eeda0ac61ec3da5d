#include "universe/refusals.h"

#include <inttypes.h>

#include "base/report.h"
#include "cells/rectangle.h"

enum { BITS_SURELY_IN_RANGE = LIFE_MAX_GENERATION_DIGITS * 3 };

life_status universe_explain(const life_universe *universe, life_status status, life_report *report) {
    bool is_tube = grid_has_size(&universe->context.grid) && !grid_is_field(&universe->context.grid);
    if (status == LIFE_NO_MEMORY) {
        budget_explain(&universe->context.budget, report);
    } else if (status == LIFE_TOO_BIG && is_tube) {
        report_error(report, status, 0,
                     "cells would be past the limits of a tube: 2^%d either way, and a stretch of %d cells, "
                     "or 2^%d in all",
                     field_engine.coordinate_bits, LIFE_MAX_FIELD_SIDE, LIFE_MAX_FIELD_CELL_BITS);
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

static bool lies_within(life_int first, life_int last, int64_t side) {
    return side == 0 || (!int_is_negative(first) && int_clamp(last, side) < side);
}

life_status universe_check_box(const life_universe *universe, const life_box *box, life_report *report) {
    if (box->empty) {
        return LIFE_OK;
    }
    const life_grid *space = &universe->context.grid;
    int limit =
        universe_may_change_engine(universe) ? LIFE_MAX_COORDINATE_BITS : universe->engine->coordinate_bits;
    life_status status = LIFE_OK;
    if (lies_within(box->left, box->right, space->width) &&
        lies_within(box->top, box->bottom, space->height)) {
        status = universe_explain(universe, box_bit_length(box) > limit ? LIFE_TOO_BIG : LIFE_OK, report);
    } else if (grid_is_field(space)) {
        status =
            report_error(report, LIFE_BAD_ARGUMENT, 0, "cells would be off the %" PRId64 "x%" PRId64 " field",
                         space->width, space->height);
    } else {
        status = report_error(report, LIFE_BAD_ARGUMENT, 0,
                              "cells would be off the grid, whose %s are 0 to %" PRId64,
                              space->width == 0 ? "rows" : "columns", space->width + space->height - 1);
    }
    return status;
}
