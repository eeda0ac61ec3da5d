#include "universe/place.h"

#include "base/report.h"
#include "cells/orientation.h"
#include "cells/rectangle.h"
#include "universe/engine_change.h"
#include "universe/patches.h"
#include "universe/refusals.h"
#include "universe/states.h"
#include "universe/trees.h"
#include "universe/universe.h"

enum { MOST_WRAPPED_CELL_BITS = LIFE_MAX_FIELD_CELL_BITS };

// ---- Patch by patch ----

typedef struct {
    life_universe *target;
    const life_transform *transform;
} placing;

// Where cells start along a side that wraps, and how often they come round it. An open side does not wrap.
typedef struct {
    int64_t start;
    int64_t laps;
} winding;

static winding wind(life_int start, int64_t length, int64_t side) {
    int64_t wrapped = side != 0 ? (int64_t)int_remainder(start, (uint64_t)side) : int_clamp(start, INT64_MAX);
    winding wound = {wrapped, side != 0 ? divide_up(wrapped + length, side) : 1};
    return wound;
}

// Adds a bitmap at each of the places that wrap to (x, y) and meet the field.
static life_status add_wrapped(life_universe *target, const patch *cells) {
    const life_grid *space = &target->context.grid;
    winding across = wind(cells->x, cells->bits.width, space->width);
    winding down = wind(cells->y, cells->bits.height, space->height);
    life_status status = LIFE_OK;
    for (int64_t n = 0; status == LIFE_OK && n < across.laps * down.laps; n++) {
        patch lap = {life_int_of(across.start - n % across.laps * space->width),
                     life_int_of(down.start - n / across.laps * space->height), cells->bits, cells->states};
        status = target->engine->write(universe_edit(target), &lap, WRITE_ADD);
    }
    return status;
}

// Along a side that wraps, any place will do.
static life_box as_far_as_it_matters(life_box box, const life_grid *space) {
    if (grid_wraps(space) && space->width != 0) {
        box.left = box.right = life_int_of(0);
    }
    if (grid_wraps(space) && space->height != 0) {
        box.top = box.bottom = life_int_of(0);
    }
    return box;
}

// The live cells are known to fit. An engine clips whatever dead ones hang over a field's edge.
static life_status place_patch(void *context, const patch *cells) {
    const placing *job = context;
    life_universe *target = job->target;
    uint64_t words[PATCH_SIDE] = {0};
    uint8_t states[PATCH_SIDE * PATCH_SIDE];
    life_box box = transform_box(box_of_patch(cells), job->transform);
    patch moved = {
        box.left, box.top, orient_bitmap(&cells->bits, orientation_in(job->transform), words),
        cells->states != NULL ? orient_states(cells, orientation_in(job->transform), states) : NULL};
    return grid_wraps(&target->context.grid) ? add_wrapped(target, &moved)
                                             : universe_write_unchecked(target, &moved, WRITE_ADD);
}

// ---- As trees ----

// Through a plane of its own, for a universe that cannot take a tree.
static life_status import_by_patches(life_universe *universe, const quadtree *cells, life_int dx, life_int dy,
                                     life_report *report) {
    life_universe *carrier = NULL;
    life_box box = {0};
    life_status status =
        universe_create_carrier(life_get_states(universe), universe->options, &carrier, report);
    status = status == LIFE_OK ? universe_add_tree(carrier, cells, dx, dy, report) : status;
    status = status == LIFE_OK ? life_bounds(carrier, &box, report) : status;
    status = status == LIFE_OK ? universe_check_box(universe, &box, report) : status;
    status = status == LIFE_OK ? life_place(universe, carrier, &(life_transform){0}, report) : status;
    life_free(carrier);
    return status;
}

life_status universe_import(life_universe *universe, const quadtree *cells, life_int dx, life_int dy,
                            life_report *report) {
    life_status status =
        rule_check_state(&universe_rule(universe)->definition, tree_highest_state(cells), report);
    return status == LIFE_OK ? (universe_may_keep_tree(universe) ? universe_add_tree : import_by_patches)(
                                   universe, cells, dx, dy, report)
                             : status;
}

static life_status place_tree(life_universe *target, life_universe *source, const life_transform *transform,
                              life_report *report) {
    universe_make_room(target);
    universe_make_room(source);
    quadtree cells = quadtree_of(universe_allocator(target));
    life_status status = universe_export(source, &cells, report);
    if (status == LIFE_OK) {
        orient_tree(&cells, orientation_in(transform));
        status = universe_add_tree(target, &cells, int_plus(transform->dx, transform->negate_x),
                                   int_plus(transform->dy, transform->negate_y), report);
    }
    quadtree_free(&cells);
    return status;
}

// ---- Placing ----

// Refuses at once a tree that would take for ever to visit.
static life_status check_visitable(life_universe *target, life_universe *source, life_report *report) {
    life_int population = {{0}};
    life_status status = life_population(source, &population, report);
    if (status == LIFE_OK && target->engine->kind == LIFE_ENGINE_TILES &&
        !universe_tiles_might_fit(target, population)) {
        status = universe_explain(target, LIFE_NO_MEMORY, report);
    } else if (status == LIFE_OK && int_bit_length(population) > MOST_WRAPPED_CELL_BITS + 1) {
        status =
            report_error(report, LIFE_TOO_BIG, 0, "the pattern has more cells than the largest field, 2^%d",
                         MOST_WRAPPED_CELL_BITS);
    }
    return status;
}

static life_status place_patches(life_universe *target, life_universe *source,
                                 const life_transform *transform, const life_box *box, life_report *report) {
    life_status status = check_visitable(target, source, report);
    if (status == LIFE_OK) {
        status = universe_engine_for_box(target, box);
        placing job = {target, transform};
        status = status == LIFE_OK ? universe_visit(source, &(patch_visitor){place_patch, &job}) : status;
        universe_explain(target, status, report);
    }
    return status;
}

static life_status place_other(life_universe *target, life_universe *source, const life_transform *transform,
                               life_report *report) {
    life_box box = {0};
    life_status status = rule_check_states_of(&universe_rule(target)->definition, source, report);
    status = status == LIFE_OK ? life_bounds(source, &box, report) : status;
    if (status == LIFE_OK && !box.empty) {
        box = as_far_as_it_matters(transform_box(box, transform), &target->context.grid);
        status = universe_check_box(target, &box, report);
        if (status == LIFE_OK) {
            status = engine_keeps_tree(source->engine) && universe_may_keep_tree(target)
                         ? place_tree(target, source, transform, report)
                         : place_patches(target, source, transform, &box, report);
        }
    }
    return status;
}

life_status life_place(life_universe *target, life_universe *source, const life_transform *transform,
                       life_report *report) {
    if (max_i64(int_bit_length(transform->dx), int_bit_length(transform->dy)) >
        2 * LIFE_MAX_COORDINATE_BITS) {
        return universe_explain(target, LIFE_TOO_BIG, report);
    }
    life_universe *copy = NULL;
    life_status status = target == source ? life_copy(source, &copy, report) : LIFE_OK;
    status =
        status == LIFE_OK ? place_other(target, copy != NULL ? copy : source, transform, report) : status;
    life_free(copy);
    return status;
}
