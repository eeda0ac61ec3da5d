// Cells as sorted lists of coordinates, which suits sparse patterns better than bitmaps do.
//
// Under a Generations rule, a cell in state n is listed n times. So whatever moves, sorts, measures or
// compares points takes the states along, without knowing of them.
#ifndef CSRC_CELLS_POINTS_H_
#define CSRC_CELLS_POINTS_H_

#include <stdlib.h>

#include "base/list.h"
#include "cells/rectangle.h"

// A cell or a shift, packed as y * 2^32 + x. So points sort in reading order, and to move one is to add
// another.
typedef int64_t point;

// A view of some sorted points, which something else owns.
typedef struct {
    const point *items;
    size_t count;
} points;

static const points NO_POINTS = {NULL, 0};

static inline point point_at(int64_t x, int64_t y) { return y * (INT64_C(1) << 32) + x; }
static inline int64_t point_x(point cell) { return (int32_t)(uint32_t)cell; }
static inline int64_t point_y(point cell) { return (cell + INT32_MAX) >> 32; }
static inline bool points_are_within(point a, point b, int64_t reach) {
    return llabs(point_x(a) - point_x(b)) <= reach && llabs(point_y(a) - point_y(b)) <= reach;
}
static inline points points_in(const list *cells) {
    points view = {cells->items, cells->count};
    return view;
}

// The state of the cell that is first listed at an index.
static inline size_t points_run(points cells, size_t first) {
    size_t end = first + 1;
    while (end < cells.count && cells.items[end] == cells.items[first]) {
        end++;
    }
    return end - first;
}

enum { POINTS_WORTH_A_RADIX_SORT = 256 };

void points_sort(list *cells);
// A stable sort of items that each start with a point, and are as large as some whole number of them.
// Without memory it is false, and leaves them as they were.
bool points_sort_records(list *records);
void points_drop_repeats(list *cells);
// Merges more points into a list that the caller has already lengthened by as many.
void points_merge(list *cells, points more);
// Writes the cells and those a step either way from them, in order and without repeats. Gives their count.
size_t points_spread(points cells, point step, point *out);
size_t points_before(points cells, point limit);  // how many are less than `limit`
bool points_hold(points cells, point cell);
int points_state(points cells, point cell);  // how often it is listed
size_t points_population(points cells);      // without the repeats
rectangle points_bounds(points cells);       // the bounding box, of points in any order
uint64_t points_hash(points cells);          // the same for a shifted copy
// Whether one is a shifted copy of the other. The shift is the difference of their first points.
bool points_alike(points a, points b);
bool points_equal(points a, points b);

#endif  // CSRC_CELLS_POINTS_H_
