// Adding cells to a universe from another, or from a tree, and so making moved copies. Most go patch by
// patch. A tree can hold more than could ever be visited, so it goes whole wherever it can.
#include <string.h>

#include "base/report.h"
#include "cells/byte_map.h"
#include "cells/orientation.h"
#include "rules/marks.h"
#include "universe/state.h"
#include "universe/universe.h"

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

// Under a rule with marks, it gives the patch's cells merged with those that are there, in `room`.
static patch merged(life_universe *target, const patch *cells, uint8_t room[PATCH_SIDE * PATCH_SIDE]) {
    if (!rule_has_marks(universe_rule(target))) {
        return *cells;
    }
    int64_t width = cells->bits.width;
    size_t count = (size_t)(width * cells->bits.height);
    uint8_t added[PATCH_SIDE * PATCH_SIDE];
    patch both = {cells->x, cells->y, cells->bits, memset(room, 0, count)};
    byte_map_write((byte_map){added, width, cells->bits.height, width}, cells, 0, 0, WRITE_REPLACE);
    universe_read(target, &both);
    marks_add(room, added, count);
    return both;
}

// Adds a bitmap at each of the places that wrap to (x, y) and meet the field.
static life_status add_wrapped(life_universe *target, const patch *cells) {
    const life_grid *grid = &target->context.grid;
    winding across = wind(cells->x, cells->bits.width, grid->width);
    winding down = wind(cells->y, cells->bits.height, grid->height);
    life_status status = LIFE_OK;
    for (int64_t n = 0; status == LIFE_OK && n < across.laps * down.laps; n++) {
        patch lap = {life_int_of(across.start - n % across.laps * grid->width),
                     life_int_of(down.start - n / across.laps * grid->height), cells->bits, cells->states};
        uint8_t room[PATCH_SIDE * PATCH_SIDE];
        lap = merged(target, &lap, room);
        status = target->engine->write(universe_edit(target), &lap, WRITE_ADD);
    }
    return status;
}

// Along a side that wraps, cells are never off the grid, so there the box is put at 0 to be checked.
static life_box without_wrapping_sides(life_box box, const life_grid *grid) {
    if (grid_wraps(grid) && grid->width != 0) {
        box.left = box.right = life_int_of(0);
    }
    if (grid_wraps(grid) && grid->height != 0) {
        box.top = box.bottom = life_int_of(0);
    }
    return box;
}

// The live cells are known to fit. An engine clips whatever dead ones hang over a field's edge.
static life_status place_patch(void *context, const patch *cells) {
    const placing *job = context;
    life_universe *target = job->target;
    uint64_t words[PATCH_SIDE];
    uint8_t states[PATCH_SIDE * PATCH_SIDE];
    life_status status = LIFE_OK;
    patch moved = transform_patch(cells, job->transform, words, states);
    if (grid_wraps(&target->context.grid)) {
        status = add_wrapped(target, &moved);
    } else {
        uint8_t room[PATCH_SIDE * PATCH_SIDE];
        moved = merged(target, &moved, room);
        status = universe_write_unchecked(target, &moved, WRITE_ADD);
    }
    return status;
}

// ---- As trees ----

// For a universe that may keep a tree.
static life_status add_tree(life_universe *universe, const quadtree *cells, life_int dx, life_int dy,
                            life_report *report) {
    bool too_far = max_i64(int_bit_length(dx), int_bit_length(dy)) > QUAD_MAX_LEVEL;
    life_status status = too_far ? LIFE_TOO_BIG : universe_change_engine(universe, &hashlife_engine);
    status =
        status == LIFE_OK ? universe->engine->import_tree(universe_edit(universe), cells, dx, dy) : status;
    return universe_explain(universe, status, report);
}

// For a universe that cannot keep a tree.
static life_status import_by_patches(life_universe *universe, const quadtree *cells, life_int dx, life_int dy,
                                     life_report *report) {
    life_universe *scratch = NULL;
    life_box box = {0};
    life_status status =
        universe_create_scratch(life_get_states(universe), universe->options, &scratch, report);
    status = status == LIFE_OK ? add_tree(scratch, cells, dx, dy, report) : status;
    status = status == LIFE_OK ? life_bounds(scratch, &box, report) : status;
    status = status == LIFE_OK ? universe_check_box(universe, &box, report) : status;
    status = status == LIFE_OK ? life_place(universe, scratch, &(life_transform){0}, report) : status;
    life_free(scratch);
    return status;
}

life_status universe_import(life_universe *universe, const quadtree *cells, life_int dx, life_int dy,
                            life_report *report) {
    life_status status = universe_check_state(universe, tree_highest_state(cells), report);
    return status == LIFE_OK ? (universe_may_keep_tree(universe) ? add_tree : import_by_patches)(
                                   universe, cells, dx, dy, report)
                             : status;
}

static life_status place_tree(life_universe *target, life_universe *source, const life_transform *transform,
                              life_report *report) {
    universe_make_room(target);
    universe_make_room(source);
    quadtree cells = quadtree_of(universe_allocator(target));
    life_status status = universe_export_own_tree(source, &cells, report);
    if (status == LIFE_OK) {
        orient_tree(&cells, orientation_in(transform));  // turns x into -1 - x, which the shift makes -x
        status = add_tree(target, &cells, int_plus(transform->dx, transform->negate_x),
                          int_plus(transform->dy, transform->negate_y), report);
    }
    quadtree_free(&cells);
    return status;
}

// ---- Placing ----

// Refuses at once a tree that would take for ever to visit.
static life_status check_visitable(life_universe *target, life_universe *source, life_report *report) {
    life_int population = {{0}};
    life_status status = life_occupied(source, &population, report);
    if (status == LIFE_OK && target->engine->kind == LIFE_ENGINE_TILES &&
        !universe_tiles_might_fit(target, population)) {
        status = universe_explain(target, LIFE_NO_MEMORY, report);
    } else if (status == LIFE_OK && int_bit_length(population) > LIFE_MAX_RASTER_CELL_BITS + 1) {
        status =
            report_error(report, LIFE_TOO_BIG, 0, "the pattern has more cells than the largest array, 2^%d",
                         LIFE_MAX_RASTER_CELL_BITS);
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
    life_status status = life_bounds(source, &box, report);
    if (status == LIFE_OK && !box.empty) {
        box = without_wrapping_sides(transform_box(box, transform), &target->context.grid);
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
    life_status status = target == source
                             ? life_copy(source, &copy, report)
                             : universe_fit_to_rule(source, universe_rule(target), &copy, report);
    status =
        status == LIFE_OK ? place_other(target, copy != NULL ? copy : source, transform, report) : status;
    life_free(copy);
    return status;
}

// ---- Moved copies ----

// A side takes its twist with it, and a flip reverses a shift.
static life_grid turned_grid(life_grid grid, const life_transform *turn) {
    life_grid turned = {grid.edges, turn->transpose ? grid.height : grid.width,
                        turn->transpose ? grid.width : grid.height, grid.twists_x != turn->transpose,
                        turn->negate_x == turn->negate_y ? grid.shift : -grid.shift};
    return grid_tidied(turned);
}

life_status life_copy_moved(life_universe *universe, const life_transform *transform, life_universe **out,
                            life_report *report) {
    if (orientation_in(transform) == 0 && int_is_zero(transform->dx) && int_is_zero(transform->dy)) {
        return life_copy(universe, out, report);
    }
    life_grid grid = turned_grid(*universe_grid(universe), transform);
    life_status status = life_create_like(
        universe, grids_are_same(&grid, universe_grid(universe)) ? NULL : &grid, NULL, out, report);
    status = status == LIFE_OK ? life_place(*out, universe, transform, report) : status;
    return universe_unless_failed(out,
                                  status == LIFE_OK ? universe_copy_text(*out, universe, report) : status);
}

// The whole of each finite side, and the bounds along an open one.
static life_status find_extent(life_universe *universe, life_box *box, life_report *report) {
    const life_grid *grid = universe_grid(universe);
    life_status status = grid_is_field(grid) ? LIFE_OK : life_bounds(universe, box, report);
    if (box->empty) {
        *box = (life_box){0};
    }
    if (grid->width != 0) {
        box->left = life_int_of(0);
        box->right = life_int_of(grid->width - 1);
    }
    if (grid->height != 0) {
        box->top = life_int_of(0);
        box->bottom = life_int_of(grid->height - 1);
    }
    return status;
}

life_status life_copy_turned(life_universe *universe, bool transpose, bool negate_x, bool negate_y,
                             life_universe **out, life_report *report) {
    life_transform move = {.transpose = transpose, .negate_x = negate_x, .negate_y = negate_y};
    life_box box = {0};
    life_status status = find_extent(universe, &box, report);
    life_box turned = transform_box(box, &move);
    bool swaps_axes = transpose && grid_has_size(universe_grid(universe));
    move.dx = int_subtract(swaps_axes ? box.top : box.left, turned.left);
    move.dy = int_subtract(swaps_axes ? box.left : box.top, turned.top);
    *out = NULL;
    return status == LIFE_OK ? life_copy_moved(universe, &move, out, report) : status;
}
