// The field engine's table: laying a field out, and moving cells in and out of its blocks.
#include <string.h>

#include "base/integer.h"
#include "engines/field/field.h"

// With these a block takes about half a megabyte, and three of its columns fit a first-level cache of 48 kB.
enum { MOST_COLUMNS = 44, MOST_LINES = 200 };

// A deeper margin is filled less often, but is more to step.
static int64_t margin_for(const life_shape *shape) {
    int64_t side = min_i64(shape->width, shape->height);
    return side >= 512 ? 32 : side >= 24 ? 16 : 8;
}

static axis share_out(int64_t size, int64_t most) {
    int64_t inner = divide_up(size, divide_up(size, most));
    axis side = {size, inner, divide_up(size, inner)};
    return side;
}

static size_t allocated_words(const field *grid) {
    return (size_t)(field_block_count(grid) * (grid->columns + 1) * field_column_words(grid));
}

static void field_destroy(void *state) {
    field *grid = state;
    const life_allocator *allocator = &grid->context->allocator;
    repeat_forget(grid);
    memory_release(allocator, grid->words, allocated_words(grid), sizeof(uint64_t));
    memory_release(allocator, grid, 1, sizeof *grid);
}

static void lay_out(field *grid, const engine_context *context) {
    int64_t margin = margin_for(&context->shape);
    grid->context = context;
    grid->margin = margin;
    grid->across = share_out(context->shape.width, MOST_COLUMNS * 64 - 2 * margin);
    grid->down = share_out(context->shape.height, MOST_LINES * LINE_WORDS - 2 * margin);
    grid->columns = divide_up(grid->across.inner + 2 * margin, 64);
    grid->lines = divide_up(grid->down.inner + 2 * margin, LINE_WORDS);
}

static void *field_create(const engine_context *context) {
    field *grid = memory_allocate(&context->allocator, 1, sizeof *grid);
    if (grid != NULL) {
        lay_out(grid, context);
        grid->words = memory_allocate(&context->allocator, allocated_words(grid), sizeof(uint64_t));
    }
    if (grid != NULL && grid->words == NULL) {
        field_destroy(grid);
        grid = NULL;
    }
    return grid;
}

static void *field_copy(void *state, const engine_context *context) {
    const field *original = state;
    field *grid = field_create(context);
    if (grid != NULL) {
        memcpy(grid->words, original->words, allocated_words(grid) * sizeof(uint64_t));
        grid->drifted = original->drifted;
        grid->repeat.period = original->repeat.period;
    }
    return grid;
}

static void field_rule_changed(void *state) { repeat_forget(state); }

static void field_clear(void *state) {
    field *grid = state;
    repeat_forget(grid);
    memset(grid->words, 0, allocated_words(grid) * sizeof(uint64_t));
}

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
    extent area;  // of the bitmap, on the field
    bool reading;
    write_mode mode;
} transfer;

static void transfer_block(const field *grid, const transfer *task, int64_t across, int64_t down) {
    int64_t left = across * grid->across.inner;
    int64_t top = down * grid->down.inner;
    extent own = {left, top, min_i64(left + grid->across.inner, grid->across.size),
                  min_i64(top + grid->down.inner, grid->down.size)};
    extent shared = extent_overlap(own, task->area);
    block cells = field_block(grid, down * grid->across.blocks + across);
    for (int64_t y = shared.top; y < shared.bottom;) {
        int64_t row = y - top + grid->margin;
        int64_t rows_in_lane = min_i64(shared.bottom - y, cells.lines - row % cells.lines);
        cell_rows inside = {block_row(&cells, row), field_column_words(grid), LINE_WORDS,
                            shared.left - left + grid->margin};
        cell_rows outside = {task->bits->words + (y - task->area.top) * task->bits->stride, 1,
                             task->bits->stride, shared.left - task->area.left};
        copy_cells(task->reading ? outside : inside, task->reading ? inside : outside,
                   shared.right - shared.left, rows_in_lane, task->mode);
        y += rows_in_lane;
    }
}

static extent on_field(const field *grid, extent area) {
    return extent_overlap(area, (extent){0, 0, grid->across.size, grid->down.size});
}

static void transfer_cells(const field *grid, const transfer *task) {
    extent area = on_field(grid, task->area);
    bool misses = extent_is_empty(area);
    for (int64_t down = area.top / grid->down.inner; !misses && down * grid->down.inner < area.bottom;
         down++) {
        for (int64_t n = area.left / grid->across.inner; n * grid->across.inner < area.right; n++) {
            transfer_block(grid, task, n, down);
        }
    }
}

static life_status field_write(void *state, const patch *cells, write_mode mode) {
    repeat_forget(state);
    transfer_cells(state, &(transfer){&cells->bits, extent_of_patch(cells), false, mode});
    return LIFE_OK;
}

static void field_read(void *state, const patch *cells) {
    transfer_cells(state, &(transfer){&cells->bits, extent_of_patch(cells), true, WRITE_REPLACE});
}

static life_status visit_patch(const field *grid, extent area, const patch_visitor *visitor) {
    uint64_t words[PATCH_SIDE] = {0};
    bitmap bits = {area.right - area.left, area.bottom - area.top, 1, words};
    transfer_cells(grid, &(transfer){&bits, area, true, WRITE_REPLACE});
    uint64_t any = 0;
    for (int n = 0; n < PATCH_SIDE; n++) {
        any |= words[n];
    }
    patch cells = {life_int_of(area.left), life_int_of(area.top), bits};
    return any != 0 ? visitor->visit(visitor->context, &cells) : LIFE_OK;
}

static life_status visit_within(const field *grid, extent wanted, const patch_visitor *visitor) {
    extent area = on_field(grid, wanted);
    life_status status = LIFE_OK;
    for (int64_t y = area.top; status == LIFE_OK && y < area.bottom; y += PATCH_SIDE) {
        for (int64_t x = area.left; status == LIFE_OK && x < area.right; x += PATCH_SIDE) {
            status = visit_patch(grid, extent_overlap(area, (extent){x, y, x + PATCH_SIDE, y + PATCH_SIDE}),
                                 visitor);
        }
    }
    return status;
}

static life_status field_visit(void *state, const patch_visitor *visitor) {
    return visit_within(state, extent_of_all(), visitor);
}

static void field_survey(void *state, density_map *map) {
    patch_visitor counter = density_visitor(map);
    visit_within(state, density_extent(map), &counter);
}

static life_status field_population(void *state, life_int *out) {
    const field *grid = state;
    uint64_t total = 0;
    for (int64_t index = 0; index < field_block_count(grid); index++) {
        total += grid->context->kernel->count_bits(field_block(grid, index).words,
                                                   (size_t)field_block_words(grid));
    }
    *out = life_int_of((int64_t)total);
    return LIFE_OK;
}

static life_status field_bounds(void *state, life_box *out) {
    return bounds_by_visit(field_visit, state, out);
}

const engine_table field_engine = {
    .kind = LIFE_ENGINE_FIELD,
    .create = field_create,
    .copy = field_copy,
    .destroy = field_destroy,
    .clear = field_clear,
    .rule_changed = field_rule_changed,
    .write = field_write,
    .read = field_read,
    .visit = field_visit,
    .survey = field_survey,
    .population = field_population,
    .bounds = field_bounds,
    .advance = field_advance,
};
