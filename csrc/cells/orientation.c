#include "cells/orientation.h"

// Of a square whose side is a power of two: swaps its two other quarters, and then those of each quarter, and
// so on.
static inline void transpose_words(uint64_t *rows, int side) {
    static const uint64_t WEST_HALVES[] = {0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f,
                                           0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff};
    for (int level = 0; 1 << level < side; level++) {
        int half = 1 << level;
        for (int top = 0; top < side; top += 2 * half) {
            for (int y = top; y < top + half; y++) {
                uint64_t differing = (rows[y] >> half ^ rows[y + half]) & WEST_HALVES[level];
                rows[y] ^= differing << half;
                rows[y + half] ^= differing;
            }
        }
    }
}

bitmap orient_bitmap(const bitmap *bits, orientation turn, uint64_t words[PATCH_SIDE]) {
    bitmap out = {transposes(turn) ? bits->height : bits->width,
                  transposes(turn) ? bits->width : bits->height, 1, words};
    uint64_t rows[PATCH_SIDE] = {0};
    for (int64_t y = 0; y < bits->height; y++) {
        rows[y] = bits->words[y * bits->stride];
    }
    if (transposes(turn) && max_i64(out.width, out.height) <= PATCH_SIDE / 2) {
        transpose_words(rows, PATCH_SIDE / 2);
    } else if (transposes(turn)) {
        transpose_words(rows, PATCH_SIDE);
    }
    for (int64_t y = 0; y < out.height; y++) {
        uint64_t row = rows[negates_y(turn) ? out.height - 1 - y : y];
        words[y] = negates_x(turn) ? __builtin_bswap64(mirror_each_byte(row)) >> (64 - out.width) : row;
    }
    return out;
}

static uint8_t *orient_states(const patch *cells, orientation turn, uint8_t *out) {
    int64_t width = transposes(turn) ? cells->bits.height : cells->bits.width;
    int64_t height = transposes(turn) ? cells->bits.width : cells->bits.height;
    for (int64_t y = 0; y < height; y++) {
        int64_t row = negates_y(turn) ? height - 1 - y : y;
        for (int64_t x = 0; x < width; x++) {
            int64_t column = negates_x(turn) ? width - 1 - x : x;
            out[y * width + x] =
                cells->states[transposes(turn) ? column * height + row : row * width + column];
        }
    }
    return out;
}

life_box transform_box(life_box box, const life_transform *transform) {
    life_box turned =
        transform->transpose ? (life_box){box.empty, box.top, box.left, box.bottom, box.right} : box;
    life_box result = {box.empty,
                       int_add(transform->dx, transform->negate_x ? int_negate(turned.right) : turned.left),
                       int_add(transform->dy, transform->negate_y ? int_negate(turned.bottom) : turned.top),
                       int_add(transform->dx, transform->negate_x ? int_negate(turned.left) : turned.right),
                       int_add(transform->dy, transform->negate_y ? int_negate(turned.top) : turned.bottom)};
    return result;
}

// Where a stretch of cells starts once it is negated, if it is, and shifted.
static life_int moved_start(const life_int *start, int64_t length, bool negates, const life_int *shift) {
    return negates ? int_subtract(*shift, int_plus(*start, length - 1)) : int_add(*shift, *start);
}

patch transform_patch(const patch *cells, const life_transform *transform, uint64_t words[PATCH_SIDE],
                      uint8_t states[PATCH_SIDE * PATCH_SIDE]) {
    orientation turn = orientation_in(transform);
    bitmap bits = turn != 0 ? orient_bitmap(&cells->bits, turn, words) : cells->bits;
    patch moved = {
        moved_start(transposes(turn) ? &cells->y : &cells->x, bits.width, negates_x(turn), &transform->dx),
        moved_start(transposes(turn) ? &cells->x : &cells->y, bits.height, negates_y(turn), &transform->dy),
        bits, turn != 0 && cells->states != NULL ? orient_states(cells, turn, states) : cells->states};
    return moved;
}

rectangle orient_rectangle(rectangle area, orientation turn) {
    orient_point(&area.left, &area.top, turn);
    orient_point(&area.right, &area.bottom, turn);
    return rectangle_union(area, (rectangle){area.right, area.bottom, area.left, area.top});
}

// Swaps the bits of a mask with those so many places above them.
static uint64_t swap_bits(uint64_t word, uint64_t mask, int distance) {
    uint64_t differing = (word ^ word >> distance) & mask;
    return word ^ differing ^ differing << distance;
}

// A square of 8x8, with a row in each byte.
static uint64_t orient_eight(uint64_t cells, orientation turn) {
    if (transposes(turn)) {
        cells = swap_bits(cells, 0x00aa00aa00aa00aa, 7);
        cells = swap_bits(cells, 0x0000cccc0000cccc, 14);
        cells = swap_bits(cells, 0x00000000f0f0f0f0, 28);
    }
    cells = negates_x(turn) ? mirror_each_byte(cells) : cells;
    return negates_y(turn) ? __builtin_bswap64(cells) : cells;
}

void orient_tree(quadtree *cells, orientation turn) {
    quad_node *quads = cells->nodes.items;
    for (size_t n = 0; n < cells->nodes.count; n++) {
        quad_node old = quads[n];
        for (int place = 0; old.level > QUAD_LEAF_LEVEL && place < 4; place++) {
            int turned = transposes(turn) ? place / 2 + place % 2 * 2 : place;
            quads[n].children[turned ^ negates_x(turn) ^ negates_y(turn) * 2] = old.children[place];
        }
        quads[n].cells = old.level == QUAD_LEAF_LEVEL ? orient_eight(old.cells, turn) : 0;
    }
    quad_square *squares = cells->squares.items;
    for (size_t n = 0; n < cells->squares.count; n++) {
        quad_square old = squares[n];
        orient_states(&(patch){.bits = {.width = QUAD_SIDE, .height = QUAD_SIDE}, .states = old.states}, turn,
                      squares[n].states);
    }
}
