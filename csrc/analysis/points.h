// Cells as sorted lists, which suits sparse ash better than bitmaps do.
#ifndef CSRC_ANALYSIS_POINTS_H_
#define CSRC_ANALYSIS_POINTS_H_

#include <stdlib.h>

#include "base/list.h"
#include "cells/rectangle.h"

// y * 2^32 + x: points sort in reading order, and a sum of points is a shift.
typedef int64_t point;

// A sorted run of points, only lent.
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

void points_sort(list *cells);
void points_merge(list *cells, points more);      // the list's last places have been added for them
size_t points_before(points cells, point limit);  // how many are less than `limit`
bool points_hold(points cells, point cell);
rectangle points_bounds(points cells);  // these may be in any order
uint64_t points_hash(points cells);     // the same for a shifted copy
// Whether one is a shifted copy of the other. The shift is the difference of their first points.
bool points_alike(points a, points b);
bool points_equal(points a, points b);

#endif  // CSRC_ANALYSIS_POINTS_H_
