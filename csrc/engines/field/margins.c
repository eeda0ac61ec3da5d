// Filling and clearing the margins of a field's blocks. Positions here count from a block's own corner.
#include "base/integer.h"
#include "engines/field/field.h"

// Each copies as many as is easy, at most `count`, and returns how many. Without a source it writes zeros.
typedef int64_t (*copier)(const field *grid, const block *target, int64_t to, const block *source,
                          int64_t from, int64_t count);

static int64_t copy_columns(const field *grid, const block *target, int64_t to, const block *source,
                            int64_t from, int64_t count) {
    int64_t words = field_column_words(grid);
    int to_bit = (int)(to % 64);
    int from_bit = (int)(from % 64);
    int64_t copied = min_i64(count, 64 - max_i64(to_bit, from_bit));
    const uint64_t *in = source != NULL ? source->words + from / 64 * words : NULL;
    grid->context->kernel->copy_bits(target->words + to / 64 * words, to_bit, in, from_bit, low_bits(copied),
                                     words);
    return copied;
}

static int64_t copy_rows(const field *grid, const block *target, int64_t to, const block *source,
                         int64_t from, int64_t count) {
    int64_t words = field_column_words(grid);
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
    int64_t index;   // of the block, in the whole grid
    int64_t stride;  // from that to the next block along the axis
    int64_t rank;    // the blocks before it along the axis
    int64_t length;  // its cells along the axis, with margins and padding
} stretch;

static stretch stretch_across(const field *grid, int64_t index) {
    int64_t rank = (uint32_t)index % (uint32_t)grid->across.blocks;
    stretch along = {&grid->across, copy_columns, index, 1, rank, grid->columns * 64};
    return along;
}

static stretch stretch_down(const field *grid, int64_t index) {
    int64_t rank = (uint32_t)index / (uint32_t)grid->across.blocks;
    stretch along = {&grid->down, copy_rows, index, grid->across.blocks, rank, grid->lines * LINE_WORDS};
    return along;
}

static int64_t own_cells(const axis *side, int64_t rank) {
    return min_i64(side->inner, side->size - rank * side->inner);
}

// Fills the field's positions from `start` to `end` into the block's margin. They may be off the field.
static void fill_span(const field *grid, const stretch *along, int64_t start, int64_t end) {
    const axis *side = along->side;
    bool wraps = grid->context->shape.edges == LIFE_EDGES_TORUS;
    block target = field_block(grid, along->index);
    int64_t last = wraps ? end : min_i64(end, side->size);
    for (int64_t at = wraps ? start : max_i64(start, 0); at < last;) {
        int64_t wrapped = at - divide_down(at, side->size) * side->size;
        int64_t rank = wrapped / side->inner;
        int64_t from = wrapped - rank * side->inner;
        block source = field_block(grid, along->index + (rank - along->rank) * along->stride);
        at += along->copy(grid, &target, at - along->rank * side->inner + grid->margin, &source,
                          from + grid->margin, min_i64(last - at, own_cells(side, rank) - from));
    }
}

static void fill_both_ends(const field *grid, stretch along, int64_t depth) {
    int64_t start = along.rank * along.side->inner;
    int64_t end = start + own_cells(along.side, along.rank);
    fill_span(grid, &along, start - depth, start);
    fill_span(grid, &along, end, end + depth);
}

// Rows go first, so that copying whole columns brings the corners too.
void margins_fill(const field *grid, int64_t depth) {
    for (int64_t index = 0; index < field_block_count(grid); index++) {
        fill_both_ends(grid, stretch_down(grid, index), depth);
    }
    for (int64_t index = 0; index < field_block_count(grid); index++) {
        fill_both_ends(grid, stretch_across(grid, index), depth);
    }
}

static void clear_span(const field *grid, const block *cells, const stretch *along, int64_t start,
                       int64_t end) {
    for (int64_t at = max_i64(start, 0); at < min_i64(end, along->length);) {
        at += along->copy(grid, cells, at, NULL, 0, min_i64(end, along->length) - at);
    }
}

static void clear_both_ends(const field *grid, stretch along) {
    block cells = field_block(grid, along.index);
    clear_span(grid, &cells, &along, 0, grid->margin);
    clear_span(grid, &cells, &along, grid->margin + own_cells(along.side, along.rank), along.length);
}

void margins_clear(const field *grid) {
    for (int64_t index = 0; index < field_block_count(grid); index++) {
        clear_both_ends(grid, stretch_down(grid, index));
        clear_both_ends(grid, stretch_across(grid, index));
    }
}

// One dead cell is a wall: whatever lives beyond it cannot reach the field.
static void kill_both_ends(const field *grid, stretch along, const block *cells) {
    int64_t first = grid->margin - along.rank * along.side->inner;
    clear_span(grid, cells, &along, first - 1, first);
    clear_span(grid, cells, &along, first + along.side->size, first + along.side->size + 1);
}

void margins_kill_outside(const field *grid, int64_t index, const block *cells) {
    kill_both_ends(grid, stretch_down(grid, index), cells);
    kill_both_ends(grid, stretch_across(grid, index), cells);
}
