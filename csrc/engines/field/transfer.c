#include "engines/field/transfer.h"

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
            uint64_t word = low[y * from.row_stride] >> from_bit | high[y * from.row_stride]
                                                                       << (-from_bit & 63);
            out[y * to.row_stride] =
                kept == 0 ? word : (out[y * to.row_stride] & kept) | (word << to_bit & mask);
        }
        done += length;
    }
}

typedef struct {
    const bitmap *bits;
    rectangle area;  // of the bitmap
    bool reading;
    write_mode mode;
    int64_t reach;  // how far into its margin a block takes part
} transfer;

static void transfer_block(const field *self, const transfer *task, int64_t across, int64_t down) {
    int64_t left = self->area.left + across * self->across.inner;
    int64_t top = self->area.top + down * self->down.inner;
    rectangle own = {left - task->reach, top - task->reach,
                     min_i64(left + self->across.inner, self->area.right) + task->reach,
                     min_i64(top + self->down.inner, self->area.bottom) + task->reach};
    rectangle shared = rectangle_overlap(own, task->area);
    block cells = field_block(self, down * self->across.blocks + across);
    for (int64_t y = shared.top; y < shared.bottom;) {
        int64_t row = y - top + self->margin;
        int64_t rows_in_lane = min_i64(shared.bottom - y, cells.lines - row % cells.lines);
        cell_rows inside = {block_row(&cells, row), field_column_words(self), LINE_WORDS,
                            shared.left - left + self->margin};
        cell_rows outside = {task->bits->words + (y - task->area.top) * task->bits->stride, 1,
                             task->bits->stride, shared.left - task->area.left};
        copy_cells(task->reading ? outside : inside, task->reading ? inside : outside,
                   shared.right - shared.left, rows_in_lane, task->mode);
        y += rows_in_lane;
    }
}

static rectangle on_field(const field *self, rectangle area) { return rectangle_overlap(area, self->area); }

static void transfer_cells(const field *self, const transfer *task) {
    rectangle reached = rectangle_widened(task->area, task->reach);
    rectangle area = rectangle_moved(on_field(self, reached), -self->area.left, -self->area.top);
    bool misses = rectangle_is_empty(area);
    for (int64_t down = area.top / self->down.inner; !misses && down * self->down.inner < area.bottom;
         down++) {
        for (int64_t n = area.left / self->across.inner; n * self->across.inner < area.right; n++) {
            transfer_block(self, task, n, down);
        }
    }
}

void transfer_in(const field *self, const bitmap *bits, rectangle area, write_mode mode) {
    transfer_cells(self, &(transfer){bits, area, false, mode, 0});
}

void transfer_out(const field *self, const bitmap *bits, rectangle area) {
    transfer_cells(self, &(transfer){bits, area, true, WRITE_REPLACE, 0});
}

void transfer_into_margins(const field *self, const bitmap *bits, rectangle area) {
    transfer_cells(self, &(transfer){bits, area, false, WRITE_REPLACE, self->margin});
}

// A column at a time, from a bitmap whose rows are all one empty word.
void transfer_zeros(const field *self, rectangle wanted) {
    rectangle area = on_field(self, wanted);
    uint64_t zero = 0;
    for (int64_t x = area.left; !rectangle_is_empty(area) && x < area.right; x += 64) {
        rectangle column = {x, area.top, min_i64(x + 64, area.right), area.bottom};
        bitmap bits = {rectangle_width(column), rectangle_height(column), 0, &zero};
        transfer_in(self, &bits, column, WRITE_REPLACE);
    }
}

static life_status visit_patch(const field *self, rectangle area, const patch_visitor *visitor) {
    uint64_t words[PATCH_SIDE] = {0};
    bitmap bits = {area.right - area.left, area.bottom - area.top, 1, words};
    transfer_out(self, &bits, area);
    uint64_t any = 0;
    for (int n = 0; n < PATCH_SIDE; n++) {
        any |= words[n];
    }
    patch cells = {life_int_of(area.left), life_int_of(area.top), bits, NULL};
    return any != 0 ? visitor->visit(visitor->context, &cells) : LIFE_OK;
}

life_status transfer_visit(const field *self, rectangle wanted, const patch_visitor *visitor) {
    rectangle area = on_field(self, wanted);
    life_status status = LIFE_OK;
    for (int64_t y = area.top; status == LIFE_OK && y < area.bottom; y += PATCH_SIDE) {
        for (int64_t x = area.left; status == LIFE_OK && x < area.right; x += PATCH_SIDE) {
            status = visit_patch(
                self, rectangle_overlap(area, (rectangle){x, y, x + PATCH_SIDE, y + PATCH_SIDE}), visitor);
        }
    }
    return status;
}
