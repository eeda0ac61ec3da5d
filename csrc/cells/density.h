// Counting cells square by square, for a zoomed-out view.
#ifndef CSRC_CELLS_DENSITY_H_
#define CSRC_CELLS_DENSITY_H_

#include "cells/bitmap.h"
#include "cells/rectangle.h"

// The number of live cells in each of the window's squares, whose side is 2^scale.
typedef struct {
    life_window window;
    int scale;
    double *counts;
} density_map;

rectangle density_area(const density_map *map);
// Counts cells whose corner is (x, y) cells from the window's. The bitmap is at most 64 wide.
void density_add(density_map *map, int64_t x, int64_t y, const bitmap *bits);
patch_visitor density_visitor(density_map *map);

#endif  // CSRC_CELLS_DENSITY_H_
