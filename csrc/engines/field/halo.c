// Fills and clears the halos of a field's blocks. Positions count from a block's own corner.
#include "cells/orientation.h"
#include "engines/field/field.h"

// ---- From other blocks, and round a torus ----

// Each copies as many as is easy, at most `count`, and returns how many. Without a source it writes zeros.
typedef int64_t (*copier)(const field *self, const block *target, int64_t to, const block *source,
                          int64_t from, int64_t count);

// As a kernel's copy_bits, for a folded block.
static void copy_bits_of_lane(uint64_t *to, int to_bit, const uint64_t *from, int from_bit, uint64_t mask,
                              int64_t words) {
    for (int64_t at = 0; at < words; at += LINE_WORDS) {
        uint64_t bits = from != NULL ? from[at] >> from_bit & mask : 0;
        to[at] = (to[at] & ~(mask << to_bit)) | bits << to_bit;
    }
}

static int64_t copy_columns(const field *self, const block *target, int64_t to, const block *source,
                            int64_t from, int64_t count) {
    int64_t words = field_column_words(self);
    int to_bit = (int)(to % 64);
    int from_bit = (int)(from % 64);
    int64_t copied = min_i64(count, 64 - max_i64(to_bit, from_bit));
    const uint64_t *in = source != NULL ? source->words + from / 64 * words : NULL;
    uint64_t *out = target->words + to / 64 * words;
    (self->is_folded ? copy_bits_of_lane : self->context->kernel->copy_bits)(out, to_bit, in, from_bit,
                                                                             low_bits(copied), words);
    return copied;
}

static int64_t copy_rows(const field *self, const block *target, int64_t to, const block *source,
                         int64_t from, int64_t count) {
    int64_t words = field_column_words(self);
    uint32_t lines = (uint32_t)target->lines;
    int64_t copied = min_i64(count, lines - max_i64((uint32_t)to % lines, (uint32_t)from % lines));
    uint64_t *out = block_row(target, to);
    const uint64_t *in = source != NULL ? block_row(source, from) : NULL;
    for (int64_t column = 0; column < target->columns * words; column += words) {
        for (int64_t n = column; n < column + copied * LINE_WORDS; n += LINE_WORDS) {
            out[n] = in != NULL ? in[n] : 0;
        }
    }
    return copied;
}

// One block's place on one axis.
typedef struct {
    const axis *side;
    copier copy;
    int64_t index;   // of the block
    int64_t stride;  // from that to the next block along the axis
    int64_t rank;    // the blocks before it along the axis
    int64_t length;  // its cells along the axis, with halos and padding
} block_side;

static block_side side_across(const field *self, int64_t index) {
    int64_t rank = index % self->across.blocks;
    block_side along = {&self->across, copy_columns, index, 1, rank, self->columns * 64};
    return along;
}

static block_side side_down(const field *self, int64_t index) {
    int64_t rank = index / self->across.blocks;
    block_side along = {&self->down, copy_rows, index, self->across.blocks, rank, self->lines * LINE_WORDS};
    return along;
}

static int64_t own_cells(const axis *side, int64_t rank) {
    return min_i64(side->inner, side->size - rank * side->inner);
}

// Fills the field's positions from `start` to `end` into the block's halo. They may be off the field.
static void fill_between(const field *self, const block_side *along, int64_t start, int64_t end) {
    const axis *side = along->side;
    bool wraps = grid_wraps(&self->context->grid);
    block target = field_block(self, field_slot_of(self, along->index));
    int64_t last = wraps ? end : min_i64(end, side->size);
    for (int64_t at = wraps ? start : max_i64(start, 0); at < last;) {
        int64_t wrapped = remainder_down(at, side->size);
        int64_t rank = wrapped / side->inner;
        int64_t from = wrapped - rank * side->inner;
        int64_t slot = field_slot_of(self, along->index + (rank - along->rank) * along->stride);
        block source = field_block(self, max_i64(slot, 0));
        at += along->copy(self, &target, at - along->rank * side->inner + self->halo,
                          slot >= 0 ? &source : NULL, from + self->halo,
                          min_i64(last - at, own_cells(side, rank) - from));
    }
}

static void fill_both_ends(const field *self, block_side along, int64_t depth) {
    int64_t start = along.rank * along.side->inner;
    int64_t end = start + own_cells(along.side, along.rank);
    fill_between(self, &along, start - depth, start);
    fill_between(self, &along, end, end + depth);
}

// ---- Across the seams of a twisted grid: a shifted torus, a Klein bottle, a cross-surface or a sphere ----
//
// What lies beyond an edge is the field again, moved, mirrored or turned. So the halo there is filled piece
// by piece, with cells that are read from the field and turned likewise.

static void fill_piece(const field *self, seam way, rectangle piece) {
    const life_grid *space = &self->context->grid;
    rectangle source = seam_source(space, way, piece);
    uint64_t read[PATCH_SIDE] = {0};
    uint64_t turned[PATCH_SIDE] = {0};
    bitmap bits = {rectangle_width(source), rectangle_height(source), 1, read};
    for (int n = 0; n < 4; n++) {  // since the source may wrap round either way
        transfer_out(self, &bits, rectangle_moved(source, n % 2 * -space->width, n / 2 * -space->height));
    }
    bits = orient_bitmap(&bits, orientation_inverse(way.turn), turned);
    transfer_into_halos(self, &bits, piece);
}

rectangle part_beyond(const life_grid *space, int place, rectangle area) {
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
                       rectangle_patch_at(beyond, x, y));
        }
    }
}

static void fill_across_seams(const field *self, int64_t slot, int64_t depth) {
    rectangle reach = rectangle_widened(field_block_area(self, field_index_in(self, slot)), depth);
    for (int place = 0; place < PLACES; place++) {
        if (place != MIDDLE_PLACE) {
            fill_beyond(self, place, part_beyond(&self->context->grid, place, reach));
        }
    }
}

// ---- Filling ----

// Mirrored cells evolve as a mirror image only if the rule has that symmetry. Otherwise the halo is wrong
// after one generation, and must be filled anew.
int64_t halo_most_generations(const field *self) {
    const life_grid *space = &self->context->grid;
    bool keeps_in_step = space->edges == LIFE_EDGES_SHIFTED || rule_is_isotropic(self->context->rule);
    int64_t across_seams = keeps_in_step ? min_i64(space->width, space->height) : 1;
    return grid_is_twisted(space) ? min_i64(self->halo, across_seams) : self->halo;
}

// Rows go first, so that copying whole columns brings the corners too. A corner's cells thus come by way of
// the block beside this one, which a sparse field keeps whenever they are alive.
void halo_fill(const field *self, int64_t depth) {
    for (int64_t slot = 0; !self->is_folded && slot < self->kept; slot++) {
        fill_both_ends(self, side_down(self, field_index_in(self, slot)), depth);
    }
    for (int64_t slot = 0; slot < self->kept; slot++) {
        fill_both_ends(self, side_across(self, field_index_in(self, slot)), depth);
    }
    for (int64_t slot = 0; grid_is_twisted(&self->context->grid) && slot < self->kept; slot++) {
        fill_across_seams(self, slot, depth);
    }
}

// ---- Clearing ----

static void clear_between(const field *self, const block *cells, const block_side *along, int64_t start,
                          int64_t end) {
    for (int64_t at = max_i64(start, 0); at < min_i64(end, along->length);) {
        at += along->copy(self, cells, at, NULL, 0, min_i64(end, along->length) - at);
    }
}

static void clear_both_ends(const field *self, block_side along) {
    block cells = field_block(self, field_slot_of(self, along.index));
    clear_between(self, &cells, &along, 0, self->halo);
    clear_between(self, &cells, &along, self->halo + own_cells(along.side, along.rank), along.length);
}

void halo_clear(const field *self) {
    for (int64_t slot = 0; slot < self->kept; slot++) {
        if (!self->is_folded) {
            clear_both_ends(self, side_down(self, field_index_in(self, slot)));
        }
        clear_both_ends(self, side_across(self, field_index_in(self, slot)));
    }
}

// One dead cell is a wall: whatever lives beyond it cannot reach the field.
static void kill_both_ends(const field *self, block_side along, const block *cells) {
    int64_t first = self->halo - along.rank * along.side->inner;
    clear_between(self, cells, &along, first - 1, first);
    clear_between(self, cells, &along, first + along.side->size, first + along.side->size + 1);
}

void halo_kill_outside(const field *self, int64_t index, const block *cells) {
    if (!self->is_folded) {
        kill_both_ends(self, side_down(self, index), cells);
    }
    for (int lane = 0; lane < field_bundle_size(self); lane++) {
        block one = {cells->words + lane, cells->columns, cells->lines};
        kill_both_ends(self, side_across(self, index + lane), &one);
    }
}
