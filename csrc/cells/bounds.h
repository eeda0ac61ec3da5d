// Boxes round cells.
#ifndef CSRC_CELLS_BOUNDS_H_
#define CSRC_CELLS_BOUNDS_H_

#include "cells/rectangle.h"

life_box box_of_window(const life_window *window);
life_box box_of_patch(const patch *cells);
int box_bit_length(const life_box *box);  // of its furthest coordinate
bool box_fits_square(const life_box *box, int64_t side);

// Round the live cells of a bitmap that is at most 64 wide, and whose corner is (x, y).
rectangle bitmap_bounds(const bitmap *bits, int64_t x, int64_t y);
// The bounds of an engine whose coordinates have 64 bits.
life_status bounds_by_visit(life_status (*visit)(void *state, const patch_visitor *visitor), void *state,
                            life_box *out);

#endif  // CSRC_CELLS_BOUNDS_H_
