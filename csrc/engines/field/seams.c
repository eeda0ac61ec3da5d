#include "engines/field/seams.h"

#include "cells/orientation.h"
#include "engines/field/transfer.h"

// Mirrored cells evolve as a mirror image only if the rule has that symmetry. Otherwise the margin is wrong
// after one generation, and must be filled anew.
int64_t seams_longest_burst(const field *self) {
    const grid *space = &self->context->grid;
    bool keeps_in_step = space->edges == LIFE_EDGES_SHIFTED || automaton_is_isotropic(&self->context->rule);
    return keeps_in_step ? min_i64(space->width, space->height) : 1;
}

static int64_t remainder_of(int64_t value, int64_t side) { return value - divide_down(value, side) * side; }

// The cells that a piece of margin stands for. They start on the field, and may run off its far edges.
static rectangle source_of(const grid *space, seam way, rectangle piece) {
    rectangle turned = way.transposes ? (rectangle){piece.top, piece.left, piece.bottom, piece.right} : piece;
    int64_t left = remainder_of((way.mirrors_x ? -turned.right : turned.left) + way.dx, space->width);
    int64_t top = remainder_of((way.mirrors_y ? -turned.bottom : turned.top) + way.dy, space->height);
    rectangle source = {left, top, left + rectangle_width(turned), top + rectangle_height(turned)};
    return source;
}

static void fill_piece(const field *self, seam way, rectangle piece) {
    const grid *space = &self->context->grid;
    rectangle source = source_of(space, way, piece);
    uint64_t read[PATCH_SIDE] = {0};
    uint64_t turned[PATCH_SIDE] = {0};
    bitmap bits = {rectangle_width(source), rectangle_height(source), 1, read};
    for (int n = 0; n < 4; n++) {
        transfer_out(self, &bits, rectangle_moved(source, n % 2 * -space->width, n / 2 * -space->height));
    }
    life_transform back = {.transpose = way.transposes,
                           .negate_x = way.transposes ? way.mirrors_y : way.mirrors_x,
                           .negate_y = way.transposes ? way.mirrors_x : way.mirrors_y};
    bits = orient_bitmap(&bits, &back, turned);
    transfer_into_margins(self, &bits, piece);
}

static void fill_beyond(const field *self, int across, int down, int64_t depth) {
    const grid *space = &self->context->grid;
    const int64_t columns[4] = {-depth, 0, space->width, space->width + depth};
    const int64_t rows[4] = {-depth, 0, space->height, space->height + depth};
    rectangle beyond = {columns[across + 1], rows[down + 1], columns[across + 2], rows[down + 2]};
    seam way = grid_seam(space, across, down);
    for (int64_t y = beyond.top; y < beyond.bottom; y += PATCH_SIDE) {
        for (int64_t x = beyond.left; x < beyond.right; x += PATCH_SIDE) {
            fill_piece(self, way,
                       rectangle_overlap(beyond, (rectangle){x, y, x + PATCH_SIDE, y + PATCH_SIDE}));
        }
    }
}

void seams_fill(const field *self, int64_t depth) {
    for (int place = 0; place < PLACES; place++) {
        if (place != MIDDLE_PLACE) {
            fill_beyond(self, place % 3 - 1, place / 3 - 1, depth);
        }
    }
}
