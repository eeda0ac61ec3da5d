// A pattern's cells and their states, apart from where it is, so that it can be turned and compared.
#ifndef CSRC_EDIT_SHAPE_H_
#define CSRC_EDIT_SHAPE_H_

#include "cells/orientation.h"
#include "cells/points.h"

typedef struct {
    point at;
    int64_t state;
} shape_cell;

typedef struct {
    list cells;  // of shape_cell, in reading order, from the corner of the bounding box
    int64_t width;
    int64_t height;
} shape;

// The cells count from the corner of `box`, and must be within 2^30 of it. To be turned, they need it to be
// their bounds. Free the shape's cells whatever the status.
life_status shape_read(life_universe *universe, const life_box *box, const life_allocator *allocator,
                       shape *out);

static inline const shape_cell *shape_cell_at(const shape *pattern, size_t index) {
    return (const shape_cell *)pattern->cells.items + index;
}

// Where a cell goes when the shape is turned, and put back in its corner.
static inline point shape_turned(const shape *pattern, orientation turn, point cell) {
    int64_t x = point_x(cell);
    int64_t y = point_y(cell);
    orient_point(&x, &y, turn);
    return point_at(x + negates_x(turn) * ((transposes(turn) ? pattern->height : pattern->width) - 1),
                    y + negates_y(turn) * ((transposes(turn) ? pattern->width : pattern->height) - 1));
}

// Whether they are the same, once each is turned its own way.
bool shapes_match(const shape *a, orientation a_turn, const shape *b, orientation b_turn);

#endif  // CSRC_EDIT_SHAPE_H_
