#include "universe/patches.h"

#include "cells/rectangle.h"
#include "universe/engine_change.h"
#include "universe/first_look.h"
#include "universe/refusals.h"

life_status universe_visit(life_universe *universe, const patch_visitor *visitor) {
    return universe->engine->visit(universe->state, visitor);
}

void universe_read(life_universe *universe, const patch *cells) {
    universe->engine->read(universe->state, cells);
}

life_status universe_write_unchecked(life_universe *universe, const patch *cells, write_mode mode) {
    life_status status = universe->engine->write(universe_edit(universe), cells, mode);
    if (status == LIFE_OK) {
        first_look(universe);
    }
    return status;
}

life_status universe_write(life_universe *universe, const patch *cells, write_mode mode,
                           life_report *report) {
    life_box box = box_of_patch(cells);
    life_status status = universe_check_box(universe, &box, report);
    if (status == LIFE_OK && !box.empty) {
        status = universe_engine_for_box(universe, &box);
        status = status == LIFE_OK ? universe_write_unchecked(universe, cells, mode) : status;
        universe_explain(universe, status, report);
    }
    return status;
}

life_status universe_add(life_universe *universe, const patch *cells, life_report *report) {
    return universe_write(universe, cells, WRITE_ADD, report);
}

life_status life_clear(life_universe *universe, life_report *report) {
    (void)report;
    universe->engine->clear(universe_edit(universe));
    universe->pilot = (autopilot){0};
    return LIFE_OK;
}
