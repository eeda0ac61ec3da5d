// Rectangles of cells and bounding boxes. A rectangle's coordinates fit 64 bits; a life_box's need not.
#ifndef CSRC_CELLS_RECTANGLE_H_
#define CSRC_CELLS_RECTANGLE_H_

#include "base/integer.h"
#include "cells/bitmap.h"

// ---- Rectangles ----

// As in a loop, `right` and `bottom` are the first that are outside.
typedef struct {
    int64_t left;
    int64_t top;
    int64_t right;
    int64_t bottom;
} rectangle;

static const int64_t FURTHEST = INT64_C(1) << 62;

static inline rectangle rectangle_sized(int64_t x, int64_t y, int64_t width, int64_t height) {
    rectangle area = {x, y, x + width, y + height};
    return area;
}

static inline int64_t rectangle_width(rectangle area) { return area.right - area.left; }
static inline int64_t rectangle_height(rectangle area) { return area.bottom - area.top; }
static inline bool rectangle_is_empty(rectangle area) {
    return area.left >= area.right || area.top >= area.bottom;
}

static inline bool rectangle_covers(rectangle outer, rectangle inner) {
    return outer.left <= inner.left && outer.top <= inner.top && outer.right >= inner.right &&
           outer.bottom >= inner.bottom;
}

static inline rectangle rectangle_overlap(rectangle a, rectangle b) {
    rectangle both = {max_i64(a.left, b.left), max_i64(a.top, b.top), min_i64(a.right, b.right),
                      min_i64(a.bottom, b.bottom)};
    return both;
}

// The bounding box of the two.
static inline rectangle rectangle_union(rectangle a, rectangle b) {
    rectangle either = {min_i64(a.left, b.left), min_i64(a.top, b.top), max_i64(a.right, b.right),
                        max_i64(a.bottom, b.bottom)};
    return either;
}

static inline rectangle rectangle_moved(rectangle area, int64_t dx, int64_t dy) {
    rectangle moved = {area.left + dx, area.top + dy, area.right + dx, area.bottom + dy};
    return moved;
}

// In coordinates that count from the other's corner.
static inline rectangle rectangle_relative(rectangle area, rectangle origin) {
    return rectangle_moved(area, -origin.left, -origin.top);
}

// The columns and rows that it touches, in a tiling whose tiles have this size.
static inline rectangle rectangle_in_tiles(rectangle area, int64_t width, int64_t height) {
    rectangle tiles = {divide_down(area.left, width), divide_down(area.top, height),
                       divide_down(area.right - 1, width) + 1, divide_down(area.bottom - 1, height) + 1};
    return tiles;
}

// The part of it that a visitor's patch covers, from (x, y).
static inline rectangle rectangle_patch_at(rectangle area, int64_t x, int64_t y) {
    return rectangle_overlap(area, rectangle_sized(x, y, PATCH_SIDE, PATCH_SIDE));
}

static inline rectangle rectangle_widened(rectangle area, int64_t reach) {
    rectangle wide = {area.left - reach, area.top - reach, area.right + reach, area.bottom + reach};
    return wide;
}

// Inside out, so that its union with another is the other.
static inline rectangle rectangle_of_none(void) {
    rectangle none = {FURTHEST, FURTHEST, -FURTHEST, -FURTHEST};
    return none;
}

// These stop at FURTHEST, either way.
rectangle rectangle_of_all(void);
rectangle rectangle_at(life_int x, life_int y, life_int width, life_int height);
rectangle rectangle_of_box(const life_box *box);
rectangle rectangle_of_patch(const patch *cells);

// ---- Boxes ----

life_window window_of_patch(const patch *cells);
life_box box_of_window(const life_window *window);
life_box box_of_rectangle(rectangle area);
life_box box_of_patch(const patch *cells);
life_box box_union(const life_box *a, const life_box *b);            // their bounding box
life_box box_relative(const life_box *box, life_int x, life_int y);  // in coordinates that count from (x, y)
double box_cell_count(const life_box *box);                          // roughly
int box_bit_length(const life_box *box);                             // of its furthest coordinate
bool box_fits_square(const life_box *box, int64_t side);

// ---- Where the live cells are ----

bool bitmap_has_cells(const bitmap *bits, rectangle part);
// The bounding box of a bitmap that is at most 64 wide, and whose corner is (x, y).
rectangle bitmap_bounds(const bitmap *bits, int64_t x, int64_t y);
// Widens a rectangle to hold the cells that are shown.
patch_visitor bounds_visitor(rectangle *bounds);
// The bounding box of an engine whose coordinates have 64 bits.
life_status bounds_by_visit(life_status (*visit)(void *state, const patch_visitor *visitor), void *state,
                            life_box *out);

#endif  // CSRC_CELLS_RECTANGLE_H_
