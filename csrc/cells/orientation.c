#include "cells/orientation.h"

#include "base/integer.h"

bitmap orient_bitmap(const bitmap *bits, const life_transform *transform, uint64_t words[PATCH_SIDE]) {
    bitmap out = {transform->transpose ? bits->height : bits->width,
                  transform->transpose ? bits->width : bits->height, 1, words};
    for (int64_t y = 0; y < bits->height; y++) {
        uint64_t row = bits->words[y * bits->stride];
        for (uint64_t rest = transform->transpose ? row : 0; rest != 0; rest &= rest - 1) {
            int x = __builtin_ctzll(rest);
            words[transform->negate_y ? out.height - 1 - x : x] |= UINT64_C(1) << y;
        }
        if (!transform->transpose) {
            words[transform->negate_y ? out.height - 1 - y : y] = row;
        }
    }
    for (int64_t y = 0; transform->negate_x && y < out.height; y++) {
        words[y] = __builtin_bswap64(mirror_each_byte(words[y])) >> (64 - out.width);
    }
    return out;
}

uint8_t *orient_states(const patch *cells, const life_transform *transform, uint8_t *out) {
    int64_t width = transform->transpose ? cells->bits.height : cells->bits.width;
    int64_t height = transform->transpose ? cells->bits.width : cells->bits.height;
    for (int64_t y = 0; y < height; y++) {
        int64_t row = transform->negate_y ? height - 1 - y : y;
        for (int64_t x = 0; x < width; x++) {
            int64_t column = transform->negate_x ? width - 1 - x : x;
            out[y * width + x] =
                cells->states[transform->transpose ? column * height + row : row * width + column];
        }
    }
    return out;
}

life_box move_box(life_box box, const life_transform *transform) {
    life_box turned =
        transform->transpose ? (life_box){box.empty, box.top, box.left, box.bottom, box.right} : box;
    life_box result = {box.empty,
                       int_add(transform->dx, transform->negate_x ? int_negate(turned.right) : turned.left),
                       int_add(transform->dy, transform->negate_y ? int_negate(turned.bottom) : turned.top),
                       int_add(transform->dx, transform->negate_x ? int_negate(turned.left) : turned.right),
                       int_add(transform->dy, transform->negate_y ? int_negate(turned.top) : turned.bottom)};
    return result;
}

static uint64_t orient_eight(uint64_t cells, const life_transform *transform) {
    uint64_t rows[8] = {0};
    uint64_t words[PATCH_SIDE] = {0};
    uint64_t oriented = 0;
    for (int y = 0; y < 8; y++) {
        rows[y] = cells >> 8 * y & 0xff;
    }
    orient_bitmap(&(bitmap){8, 8, 1, rows}, transform, words);
    for (int y = 0; y < 8; y++) {
        oriented |= words[y] << 8 * y;
    }
    return oriented;
}

void orient_tree(quadtree *cells, const life_transform *transform) {
    quad_node *quads = cells->nodes.items;
    for (size_t n = 0; n < cells->nodes.count; n++) {
        quad_node old = quads[n];
        for (int place = 0; old.level > QUAD_LEAF_LEVEL && place < 4; place++) {
            int turned = transform->transpose ? place / 2 + place % 2 * 2 : place;
            quads[n].children[turned ^ transform->negate_x ^ transform->negate_y * 2] = old.children[place];
        }
        quads[n].cells = old.level == QUAD_LEAF_LEVEL ? orient_eight(old.cells, transform) : 0;
    }
    quad_square *squares = cells->squares.items;
    for (size_t n = 0; n < cells->squares.count; n++) {
        quad_square old = squares[n];
        orient_states(&(patch){.bits = {.width = QUAD_SIDE, .height = QUAD_SIDE}, .states = old.states},
                      transform, squares[n].states);
    }
}
