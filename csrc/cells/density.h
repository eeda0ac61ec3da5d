// Measuring cells patch by patch: their extent, and their density for a zoomed-out view.
#ifndef CSRC_CELLS_DENSITY_H_
#define CSRC_CELLS_DENSITY_H_

#include "base/integer.h"
#include "cells/bitmap.h"

// A rectangle in 64-bit coordinates, without its right and bottom sides.
typedef struct {
    int64_t left;
    int64_t top;
    int64_t right;
    int64_t bottom;
} extent;

extent extent_of_all(void);
extent extent_of_patch(const patch *cells);  // clamped to 2^62 either way

static inline extent extent_overlap(extent a, extent b) {
    extent result = {max_i64(a.left, b.left), max_i64(a.top, b.top), min_i64(a.right, b.right),
                     min_i64(a.bottom, b.bottom)};
    return result;
}

static inline bool extent_is_empty(extent area) { return area.left >= area.right || area.top >= area.bottom; }

// The bounds of an engine whose coordinates have 64 bits.
life_status bounds_by_visit(life_status (*visit)(void *state, const patch_visitor *visitor), void *state,
                            life_box *out);

// The number of live cells in each of the window's squares, whose side is 2^scale.
typedef struct {
    life_window window;
    int scale;
    double *counts;
} density_map;

extent density_extent(const density_map *map);
// Counts cells whose corner is (x, y) cells from the window's. The bitmap is at most 64 wide.
void density_add(density_map *map, int64_t x, int64_t y, const bitmap *bits);
patch_visitor density_visitor(density_map *map);

#endif  // CSRC_CELLS_DENSITY_H_
