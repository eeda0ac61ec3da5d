#include "cells/orientation.h"

bitmap orient_bitmap(const bitmap *bits, orientation turn, uint64_t words[PATCH_SIDE]) {
    bitmap out = {transposes(turn) ? bits->height : bits->width,
                  transposes(turn) ? bits->width : bits->height, 1, words};
    for (int64_t y = 0; y < bits->height; y++) {
        uint64_t row = bits->words[y * bits->stride];
        for (uint64_t rest = transposes(turn) ? row : 0; rest != 0; rest &= rest - 1) {
            int x = __builtin_ctzll(rest);
            words[negates_y(turn) ? out.height - 1 - x : x] |= UINT64_C(1) << y;
        }
        if (!transposes(turn)) {
            words[negates_y(turn) ? out.height - 1 - y : y] = row;
        }
    }
    for (int64_t y = 0; negates_x(turn) && y < out.height; y++) {
        words[y] = __builtin_bswap64(mirror_each_byte(words[y])) >> (64 - out.width);
    }
    return out;
}

uint8_t *orient_states(const patch *cells, orientation turn, uint8_t *out) {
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

rectangle orient_rectangle(rectangle area, orientation turn) {
    orient_point(&area.left, &area.top, turn);
    orient_point(&area.right, &area.bottom, turn);
    return rectangle_union(area, (rectangle){area.right, area.bottom, area.left, area.top});
}

static uint64_t orient_eight(uint64_t cells, orientation turn) {
    uint64_t rows[8] = {0};
    uint64_t words[PATCH_SIDE] = {0};
    uint64_t oriented = 0;
    for (int y = 0; y < 8; y++) {
        rows[y] = cells >> 8 * y & 0xff;
    }
    orient_bitmap(&(bitmap){8, 8, 1, rows}, turn, words);
    for (int y = 0; y < 8; y++) {
        oriented |= words[y] << 8 * y;
    }
    return oriented;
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
