// Turning and flipping cells.
#ifndef CSRC_CELLS_ORIENTATION_H_
#define CSRC_CELLS_ORIENTATION_H_

#include "cells/bitmap.h"
#include "cells/quadtree.h"

life_box move_box(life_box box, const life_transform *transform);
// Turns a bitmap of at most 64x64 within its own rectangle, into zeroed words.
bitmap orient_bitmap(const bitmap *bits, const life_transform *transform, uint64_t words[PATCH_SIDE]);
uint8_t *orient_states(const patch *cells, const life_transform *transform,
                       uint8_t *out);  // likewise; gives `out`
// Mirrors a tree about the line between -1 and 0, which leaves it one cell short of a negation. It is not
// shifted.
void orient_tree(quadtree *cells, const life_transform *transform);

#endif  // CSRC_CELLS_ORIENTATION_H_
