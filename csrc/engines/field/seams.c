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

static void fill_piece(const field *self, seam way, rectangle piece) {
    const grid *space = &self->context->grid;
    rectangle source = seam_source(space, way, piece);
    uint64_t read[PATCH_SIDE] = {0};
    uint64_t turned[PATCH_SIDE] = {0};
    bitmap bits = {rectangle_width(source), rectangle_height(source), 1, read};
    for (int n = 0; n < 4; n++) {
        transfer_out(self, &bits, rectangle_moved(source, n % 2 * -space->width, n / 2 * -space->height));
    }
    bits = orient_bitmap(&bits, orientation_inverse(seam_orientation(way)), turned);
    transfer_into_margins(self, &bits, piece);
}

rectangle seams_beyond(const grid *space, int place, rectangle area) {
    rectangle cells = grid_area(space);
    const int64_t columns[4] = {-FURTHEST, cells.left, cells.right, FURTHEST};
    const int64_t rows[4] = {-FURTHEST, cells.top, cells.bottom, FURTHEST};
    rectangle beyond = {columns[place % 3], rows[place / 3], columns[place % 3 + 1], rows[place / 3 + 1]};
    return rectangle_overlap(beyond, area);
}

static void fill_beyond(const field *self, int place, rectangle beyond) {
    for (int64_t y = beyond.top; y < beyond.bottom && beyond.left < beyond.right; y += PATCH_SIDE) {
        for (int64_t x = beyond.left; x < beyond.right; x += PATCH_SIDE) {
            fill_piece(self, grid_seam(&self->context->grid, place % 3 - 1, place / 3 - 1),
                       rectangle_overlap(beyond, (rectangle){x, y, x + PATCH_SIDE, y + PATCH_SIDE}));
        }
    }
}

void seams_fill(const field *self, int64_t depth) {
    for (int64_t slot = 0; slot < self->kept; slot++) {
        rectangle reach = rectangle_widened(field_block_area(self, field_index_in(self, slot)), depth);
        for (int place = 0; place < PLACES; place++) {
            if (place != MIDDLE_PLACE) {
                fill_beyond(self, place, seams_beyond(&self->context->grid, place, reach));
            }
        }
    }
}
