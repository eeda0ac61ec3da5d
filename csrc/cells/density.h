// Counting cells square by square, and mixing their colours, for a zoomed-out view.
#ifndef CSRC_CELLS_DENSITY_H_
#define CSRC_CELLS_DENSITY_H_

#include "base/key_map.h"
#include "cells/bitmap.h"
#include "cells/rectangle.h"

// The mean red, green and blue of some cells.
typedef struct {
    float channels[3];
} tint;

// The number of live cells in each of the window's squares, whose side is 2^scale.
typedef struct {
    life_window window;
    int scale;
    double *counts;
    tint *tints;              // of each square's cells; NULL if they are not wanted
    const uint32_t *palette;  // with them, each state's colour as 0xRRGGBB
    key_map *known;           // and room for an engine to memoize the colours of a tree's nodes
} density_map;

// Mixes in a colour, as 0xRRGGBB, that then makes up so much of the whole.
void tint_mix(tint *whole, uint32_t colour, double share);
uint32_t tint_colour(const tint *mixed);

rectangle density_area(const density_map *map);
// Counts a visitor's patch as if its corner were (x, y) cells from the window's.
void density_add(density_map *map, int64_t x, int64_t y, const patch *cells);
patch_visitor density_visitor(density_map *map);

#endif  // CSRC_CELLS_DENSITY_H_
