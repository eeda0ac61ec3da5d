#include "cells/rectangle.h"

rectangle rectangle_of_all(void) {
    rectangle result = {-FURTHEST, -FURTHEST, FURTHEST, FURTHEST};
    return result;
}

rectangle rectangle_at(life_int x, life_int y, life_int width, life_int height) {
    rectangle result = {int_clamp(x, FURTHEST), int_clamp(y, FURTHEST),
                        int_clamp(int_add(x, width), FURTHEST), int_clamp(int_add(y, height), FURTHEST)};
    return result;
}

rectangle rectangle_of_box(const life_box *box) {
    rectangle area = {int_clamp(box->left, FURTHEST), int_clamp(box->top, FURTHEST),
                      int_clamp(int_plus(box->right, 1), FURTHEST),
                      int_clamp(int_plus(box->bottom, 1), FURTHEST)};
    return area;
}

// Whether it is so near that adding a bitmap's side cannot reach FURTHEST.
static bool is_near(const life_int *coordinate) {
    int64_t low = (int64_t)coordinate->words[0];
    uint64_t differing = 0;
    for (int n = 1; n < LIFE_INT_WORDS; n++) {
        differing |= coordinate->words[n] ^ (low < 0 ? UINT64_MAX : 0);
    }
    return differing == 0 && low > -FURTHEST / 2 && low < FURTHEST / 2;
}

// Every read and write comes here, so it spares the wide arithmetic where it can.
rectangle rectangle_of_patch(const patch *cells) {
    const bitmap *bits = &cells->bits;
    return is_near(&cells->x) && is_near(&cells->y)
               ? rectangle_sized((int64_t)cells->x.words[0], (int64_t)cells->y.words[0], bits->width,
                                 bits->height)
               : rectangle_at(cells->x, cells->y, life_int_of(bits->width), life_int_of(bits->height));
}

// ---- Boxes ----

life_window window_of_patch(const patch *cells) {
    life_window window = {cells->x, cells->y, cells->bits.width, cells->bits.height};
    return window;
}

life_box box_of_window(const life_window *window) {
    life_box result = {window->width == 0 || window->height == 0, window->x, window->y,
                       int_plus(window->x, window->width - 1), int_plus(window->y, window->height - 1)};
    return result;
}

life_box box_of_rectangle(rectangle area) {
    life_box box = {rectangle_is_empty(area), life_int_of(area.left), life_int_of(area.top),
                    life_int_of(area.right - 1), life_int_of(area.bottom - 1)};
    return box;
}

life_box box_of_patch(const patch *cells) {
    life_window window = window_of_patch(cells);
    return box_of_window(&window);
}

static life_int lesser(life_int a, life_int b) { return int_compare(a, b) < 0 ? a : b; }
static life_int greater(life_int a, life_int b) { return int_compare(a, b) > 0 ? a : b; }

life_box box_union(const life_box *a, const life_box *b) {
    life_box both = {false, lesser(a->left, b->left), lesser(a->top, b->top), greater(a->right, b->right),
                     greater(a->bottom, b->bottom)};
    return b->empty ? *a : a->empty ? *b : both;
}

life_box box_relative(const life_box *box, life_int x, life_int y) {
    life_box moved = {box->empty, int_subtract(box->left, x), int_subtract(box->top, y),
                      int_subtract(box->right, x), int_subtract(box->bottom, y)};
    return moved;
}

double box_cell_count(const life_box *box) {
    return box->empty ? 0
                      : (int_to_double(int_subtract(box->right, box->left)) + 1) *
                            (int_to_double(int_subtract(box->bottom, box->top)) + 1);
}

int box_bit_length(const life_box *box) {
    return (int)max_i64(max_i64(int_bit_length(box->left), int_bit_length(box->top)),
                        max_i64(int_bit_length(box->right), int_bit_length(box->bottom)));
}

bool box_fits_square(const life_box *box, int64_t side) {
    life_int limit = life_int_of(side);
    return box->empty || (int_compare(int_subtract(box->right, box->left), limit) < 0 &&
                          int_compare(int_subtract(box->bottom, box->top), limit) < 0);
}

// ---- Round live cells ----

bool bitmap_has_cells(const bitmap *bits, rectangle part) {
    uint64_t any = 0;
    for (int64_t y = max_i64(part.top, 0); any == 0 && y < min_i64(part.bottom, bits->height); y++) {
        for (int64_t x = part.left; x < part.right; x += 64) {
            any |= bitmap_word(bits, x, y) & low_bits(part.right - x);
        }
    }
    return any != 0;
}

rectangle bitmap_bounds(const bitmap *bits, int64_t x, int64_t y) {
    uint64_t columns = 0;
    for (int64_t row = 0; row < bits->height; row++) {
        columns |= bits->words[row * bits->stride];
    }
    int64_t top = 0;
    int64_t bottom = bits->height;
    while (columns != 0 && bits->words[top * bits->stride] == 0) {
        top++;
    }
    while (columns != 0 && bits->words[(bottom - 1) * bits->stride] == 0) {
        bottom--;
    }
    return columns != 0
               ? (rectangle){x + __builtin_ctzll(columns), y + top, x + used_width(columns), y + bottom}
               : rectangle_of_none();
}

static life_status widen_to_patch(void *context, const patch *cells) {
    rectangle *area = context;
    rectangle own = rectangle_of_patch(cells);
    if (!rectangle_covers(*area, own)) {
        *area = rectangle_union(*area, bitmap_bounds(&cells->bits, own.left, own.top));
    }
    return LIFE_OK;
}

patch_visitor bounds_visitor(rectangle *bounds) {
    patch_visitor widener = {widen_to_patch, bounds};
    return widener;
}

life_status bounds_by_visit(life_status (*visit)(void *state, const patch_visitor *visitor), void *state,
                            life_box *out) {
    rectangle area = rectangle_of_none();
    patch_visitor widener = bounds_visitor(&area);
    life_status status = visit(state, &widener);
    *out = box_of_rectangle(area);
    return status;
}
