#include "analysis/fleet.h"

#include <stdlib.h>

#include "cells/rectangle.h"
#include "universe/patches.h"

enum { MAX_PERIOD = 4, MAX_AREA_SIDE = 64 };

fleet fleet_of(lab *work, life_universe *universe) {
    fleet away = {work, universe, list_of(work->allocator, sizeof(body)),
                  list_of(work->allocator, sizeof(rectangle)), list_of(work->allocator, sizeof(point))};
    return away;
}

void fleet_free(fleet *away) {
    list_free(&away->ships);
    list_free(&away->areas);
    list_free(&away->cells);
}

static life_status note_area(void *context, const patch *part) {
    fleet *away = context;
    rectangle *noted = lab_extend(away->work, &away->areas, 1);
    if (noted != NULL) {
        int64_t x = (int64_t)part->x.words[0];
        int64_t y = (int64_t)part->y.words[0];
        *noted = (rectangle){x, y, x + part->bits.width, y + part->bits.height};
    }
    return away->work->status;
}

// Whether light from the cells `first` to `last` along an axis stays clear of the ship for a stride.
static bool outruns_light(const track *ship, int axis, int64_t first, int64_t last, int64_t stride) {
    double travel = ship->speed[axis] * (double)stride;
    return ship->low[axis] + travel > (double)(last + stride + 2) ||
           ship->high[axis] + travel < (double)(first - stride - 2);
}

static bool is_out_of_reach(const fleet *away, const body *ship, size_t own_area, int64_t generation,
                            int64_t stride) {
    const rectangle *areas = away->areas.items;
    track path = track_moved(&ship->path, 0, -generation);
    bool clear = true;
    for (size_t i = 0; clear && i < away->areas.count; i++) {
        const rectangle *other = &areas[i];
        clear = i == own_area || outruns_light(&path, AXIS_X, other->left, other->right - 1, stride) ||
                outruns_light(&path, AXIS_Y, other->top, other->bottom - 1, stride);
    }
    return clear;
}

static bool is_alone(const fleet *away, size_t index) {
    const rectangle *areas = away->areas.items;
    const rectangle *own = &areas[index];
    bool alone = true;
    for (size_t i = 0; alone && i < away->areas.count; i++) {
        alone = i == index || llabs(areas[i].left - own->left) > 2 * rectangle_width(*own) ||
                llabs(areas[i].top - own->top) > 2 * rectangle_height(*own);
    }
    return alone;
}

static void lift_if_safe(fleet *away, size_t index, int64_t generation, int64_t stride) {
    const rectangle *own = (const rectangle *)away->areas.items + index;
    uint64_t rows[MAX_AREA_SIDE] = {0};
    patch part = {life_int_of(own->left),
                  life_int_of(own->top),
                  {rectangle_width(*own), rectangle_height(*own), 1, rows},
                  NULL};
    universe_read(away->universe, &part);
    away->cells.count = 0;
    lab_add_patch(away->work, &away->cells, &part);
    points cells = points_in(&away->cells);
    species *kind = cells.count > 0 ? species_of(away->work, cells, MAX_PERIOD) : NULL;
    if (kind != NULL && kind->shift != 0) {
        body ship = body_of(kind, cells.items[0], generation);
        bool safe = is_out_of_reach(away, &ship, index, generation, stride);
        for (size_t i = 0; safe && i < away->ships.count; i++) {
            safe = !bodies_may_meet(&ship, (const body *)away->ships.items + i, generation);
        }
        if (safe && lab_ok(away->work)) {
            static const uint8_t DEAD[MAX_AREA_SIDE * MAX_AREA_SIDE] = {0};
            life_window window = {part.x, part.y, rectangle_width(*own), rectangle_height(*own)};
            away->work->status = life_set_cells(away->universe, &window, DEAD, away->work->report);
            lab_append(away->work, &away->ships, &ship);
        }
    }
}

// False if it put none back.
static bool put_one_back(fleet *away, int64_t generation, int64_t stride) {
    body *ships = away->ships.items;
    size_t i = 0;
    while (i < away->ships.count && is_out_of_reach(away, &ships[i], SIZE_MAX, generation, stride)) {
        i++;
    }
    bool found = i < away->ships.count;
    if (found) {
        away->cells.count = 0;
        body_list_cells(away->work, &ships[i], generation, &away->cells);
        lab_add(away->work, away->universe, points_in(&away->cells));
        ships[i] = ships[--away->ships.count];
    }
    return found;
}

void fleet_review(fleet *away, int64_t generation, int64_t stride) {
    for (bool again = true; again && lab_ok(away->work);) {
        away->areas.count = 0;
        away->work->status = universe_visit(away->universe, &(patch_visitor){note_area, away});
        again = put_one_back(away, generation, stride);
    }
    for (size_t i = 0; i < away->areas.count && lab_ok(away->work); i++) {
        if (is_alone(away, i)) {
            lift_if_safe(away, i, generation, stride);
        }
    }
}

size_t fleet_population(fleet *away, int64_t generation) {
    return lab_population(away->work, away->universe) + bodies_population(&away->ships, generation);
}

points fleet_read(fleet *away, int64_t generation) {
    away->cells.count = 0;
    for (size_t i = 0; i < away->ships.count; i++) {
        body_list_cells(away->work, (const body *)away->ships.items + i, generation, &away->cells);
    }
    return lab_read_more(away->work, away->universe, &away->cells);
}
