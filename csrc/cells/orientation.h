// The eight ways to turn and flip cells.
#ifndef CSRC_CELLS_ORIENTATION_H_
#define CSRC_CELLS_ORIENTATION_H_

#include "cells/quadtree.h"
#include "cells/rectangle.h"

// A sum of the bits below, so a number from 0 to 7. Transposing comes first, as in a life_transform.
typedef int orientation;

enum { ORIENTATION_NEGATES_X = 1, ORIENTATION_NEGATES_Y = 2, ORIENTATION_TRANSPOSES = 4, ORIENTATIONS = 8 };

static inline bool negates_x(orientation turn) { return turn & ORIENTATION_NEGATES_X; }
static inline bool negates_y(orientation turn) { return turn & ORIENTATION_NEGATES_Y; }
static inline bool transposes(orientation turn) { return turn & ORIENTATION_TRANSPOSES; }

static inline orientation orientation_of(bool transpose, bool negate_x, bool negate_y) {
    return transpose * ORIENTATION_TRANSPOSES + negate_x * ORIENTATION_NEGATES_X +
           negate_y * ORIENTATION_NEGATES_Y;
}

static inline orientation orientation_inverse(orientation turn) {
    return transposes(turn) ? orientation_of(true, negates_y(turn), negates_x(turn)) : turn;
}

static inline orientation orientation_in(const life_transform *transform) {
    return orientation_of(transform->transpose, transform->negate_x, transform->negate_y);
}

// ---- About the cell (0, 0): negating turns x into -x ----

static inline void orient_point(int64_t *x, int64_t *y, orientation turn) {
    int64_t across = transposes(turn) ? *y : *x;
    int64_t down = transposes(turn) ? *x : *y;
    *x = negates_x(turn) ? -across : across;
    *y = negates_y(turn) ? -down : down;
}

life_box transform_box(life_box box, const life_transform *transform);
// Of a visitor's patch. The result points into the patch's own cells, or else into `words` and `states`.
patch transform_patch(const patch *cells, const life_transform *transform, uint64_t words[PATCH_SIDE],
                      uint8_t states[PATCH_SIDE * PATCH_SIDE]);

// ---- About the corner between -1 and 0: negating turns x into -1 - x ----

rectangle orient_rectangle(rectangle area, orientation turn);
void orient_tree(quadtree *cells, orientation turn);

// ---- Within the cells' own rectangle ----

bitmap orient_bitmap(const bitmap *bits, orientation turn, uint64_t words[PATCH_SIDE]);  // at most 64x64

#endif  // CSRC_CELLS_ORIENTATION_H_
