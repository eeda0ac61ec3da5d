// Moving cells between a field's blocks and bitmaps.
#include "engines/field/field.h"

// Rows of cells, from the cell `x` of each on. Strides are in words.
typedef struct {
    uint64_t *words;
    int64_t word_stride;
    int64_t row_stride;
    int64_t x;
} cell_rows;

// Column by column, so that the shifts and masks are worked out once for all the rows.
static void copy_cells(cell_rows to, cell_rows from, int64_t width, int64_t height, write_mode mode) {
    for (int64_t done = 0; done < width;) {
        int to_bit = (int)((to.x + done) & 63);
        int from_bit = (int)((from.x + done) & 63);
        int64_t length = min_i64(width - done, 64 - to_bit);
        uint64_t mask = low_bits(length) << to_bit;
        uint64_t kept = mode == WRITE_REPLACE ? ~mask : UINT64_MAX;
        uint64_t *out = to.words + (to.x + done) / 64 * to.word_stride;
        const uint64_t *low = from.words + (from.x + done) / 64 * from.word_stride;
        const uint64_t *high = from_bit + length > 64 ? low + from.word_stride : low;
        for (int64_t y = 0; y < height; y++) {
            int64_t at = y * from.row_stride;
            uint64_t word = low[at] >> from_bit | high[at] << (-from_bit & 63);
            out[y * to.row_stride] =
                kept == 0 ? word : (out[y * to.row_stride] & kept) | (word << to_bit & mask);
        }
        done += length;
    }
}

typedef life_status (*block_visitor)(const field *self, int64_t slot, const void *task);

// Shows the kept blocks that may have cells in an area. It goes through the kept ones, or through the area's,
// whichever are fewer.
static life_status for_each_block(const field *self, rectangle area, block_visitor meet, const void *task) {
    rectangle blocks = field_blocks_under(self, area);
    int64_t width = rectangle_width(blocks);
    bool goes_by_slot = width * rectangle_height(blocks) >= self->kept;
    int64_t count = goes_by_slot ? self->kept : width * rectangle_height(blocks);
    life_status status = LIFE_OK;
    for (int64_t n = 0; status == LIFE_OK && n < count; n++) {
        int64_t slot = goes_by_slot ? n
                                    : field_slot_of(self, (blocks.top + n / width) * self->across.blocks +
                                                              blocks.left + n % width);
        status = slot >= 0 ? meet(self, slot, task) : LIFE_OK;
    }
    return status;
}

typedef struct {
    cell_rows outside;  // at the area's corner
    rectangle area;
    bool reading;
    write_mode mode;
    int64_t reach;  // how far into its halo a block takes part
} transfer;

static cell_rows rows_of(const bitmap *bits) {
    cell_rows rows = {bits->words, 1, bits->stride, 0};
    return rows;
}

static life_status transfer_block(const field *self, int64_t slot, const void *context) {
    const transfer *task = context;
    rectangle own = field_block_area(self, field_index_in(self, slot));
    rectangle shared = rectangle_overlap(rectangle_widened(own, task->reach), task->area);
    block cells = field_block(self, slot);
    for (int64_t y = shared.top; y < shared.bottom && shared.left < shared.right;) {
        int64_t row = y - own.top + field_halo_above(self);
        int64_t rows_in_lane = min_i64(shared.bottom - y, cells.lines - row % cells.lines);
        cell_rows inside = {block_row(&cells, row), field_column_words(self), LINE_WORDS,
                            shared.left - own.left + self->halo};
        cell_rows outside = task->outside;
        outside.words += (y - task->area.top) * outside.row_stride;
        outside.x = shared.left - task->area.left;
        copy_cells(task->reading ? outside : inside, task->reading ? inside : outside,
                   rectangle_width(shared), rows_in_lane, task->mode);
        y += rows_in_lane;
    }
    return LIFE_OK;
}

static void transfer_cells(const field *self, transfer task) {
    for_each_block(self, rectangle_widened(task.area, task.reach), transfer_block, &task);
}

static bool keep_blocks_for(field *self, const bitmap *bits, rectangle area) {
    rectangle blocks = field_blocks_under(self, area);
    bool fits = true;
    for (int64_t y = blocks.top; fits && y < blocks.bottom; y++) {
        for (int64_t x = blocks.left; fits && x < blocks.right; x++) {
            int64_t index = y * self->across.blocks + x;
            rectangle part = rectangle_relative(field_block_area(self, index), area);
            fits = field_slot_of(self, index) >= 0 || !bitmap_has_cells(bits, part) ||
                   field_keep(self, index) >= 0;
        }
    }
    return fits;
}

life_status transfer_in(field *self, const bitmap *bits, rectangle area, write_mode mode) {
    bool fits = !field_is_sparse(self) || keep_blocks_for(self, bits, area);
    transfer_cells(self, (transfer){rows_of(bits), area, false, mode, 0});
    return fits ? LIFE_OK : LIFE_NO_MEMORY;
}

void transfer_out(const field *self, const bitmap *bits, rectangle area) {
    transfer_cells(self, (transfer){rows_of(bits), area, true, WRITE_REPLACE, 0});
}

void transfer_into_halos(const field *self, const bitmap *bits, rectangle area) {
    transfer_cells(self, (transfer){rows_of(bits), area, false, WRITE_REPLACE, self->halo});
}

// From rows whose words are all one empty word.
void transfer_zeros(const field *self, rectangle wanted) {
    uint64_t zero = 0;
    transfer_cells(
        self, (transfer){{&zero, 0, 0, 0}, rectangle_overlap(wanted, self->area), false, WRITE_REPLACE, 0});
}

typedef struct {
    rectangle wanted;
    const patch_visitor *visitor;
} visit;

static life_status visit_patch(const field *self, int64_t slot, rectangle area,
                               const patch_visitor *visitor) {
    uint64_t words[PATCH_SIDE] = {0};
    bitmap bits = {rectangle_width(area), rectangle_height(area), 1, words};
    transfer_block(self, slot, &(transfer){rows_of(&bits), area, true, WRITE_REPLACE, 0});
    uint64_t any = 0;
    for (int n = 0; n < PATCH_SIDE; n++) {
        any |= words[n];
    }
    patch cells = {life_int_of(area.left), life_int_of(area.top), bits, NULL};
    return any != 0 ? visitor->visit(visitor->context, &cells) : LIFE_OK;
}

static life_status visit_block(const field *self, int64_t slot, const void *context) {
    const visit *task = context;
    rectangle area = rectangle_overlap(field_block_area(self, field_index_in(self, slot)), task->wanted);
    life_status status = LIFE_OK;
    for (int64_t y = area.top; status == LIFE_OK && y < area.bottom; y += PATCH_SIDE) {
        for (int64_t x = area.left; status == LIFE_OK && x < area.right; x += PATCH_SIDE) {
            status = visit_patch(self, slot, rectangle_patch_at(area, x, y), task->visitor);
        }
    }
    return status;
}

life_status transfer_visit(const field *self, rectangle wanted, const patch_visitor *visitor) {
    return for_each_block(self, wanted, visit_block, &(visit){wanted, visitor});
}
