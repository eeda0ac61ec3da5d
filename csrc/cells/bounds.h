// Boxes round cells.
#ifndef CSRC_CELLS_BOUNDS_H_
#define CSRC_CELLS_BOUNDS_H_

#include "cells/bitmap.h"

life_box box_of_window(const life_window *window);
life_box box_of_patch(const patch *cells);
int box_bit_length(const life_box *box);  // of its furthest coordinate

// The bounds of an engine whose coordinates have 64 bits.
life_status bounds_by_visit(life_status (*visit)(void *state, const patch_visitor *visitor), void *state,
                            life_box *out);

#endif  // CSRC_CELLS_BOUNDS_H_
