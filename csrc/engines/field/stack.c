#include "engines/field/stack.h"

#include <string.h>

#include "base/integer.h"
#include "engines/field/repeat.h"

enum {
    LINE_BYTES = 8 * LINE_WORDS,
    FIELDS_PER_STACK = 8 * LINE_BYTES,
    MOST_CELLS = 64 * 64,  // a stack of larger fields would leave the cache
    // A stack costs the same however few fields it has. It pays once it has a field for every so many cells.
    CELLS_PER_FIELD = 32,
};

// Up to eight fields, a byte a cell, go into one byte of each line.
static void pack_fields(const uint8_t *fields, int64_t count, int64_t cells, uint8_t *lines) {
    uint8_t bits[MOST_CELLS];
    memset(bits, 0, (size_t)cells);
    for (int64_t n = 0; n < count; n++) {
        uint8_t bit = (uint8_t)(1 << n);
        for (int64_t cell = 0; cell < cells; cell++) {
            bits[cell] |= fields[n * cells + cell] != 0 ? bit : 0;
        }
    }
    for (int64_t cell = 0; cell < cells; cell++) {
        lines[cell * LINE_BYTES] = bits[cell];
    }
}

static void unpack_fields(const uint8_t *lines, int64_t count, int64_t cells, uint8_t *fields) {
    uint8_t bits[MOST_CELLS];
    for (int64_t cell = 0; cell < cells; cell++) {
        bits[cell] = lines[cell * LINE_BYTES];
    }
    for (int64_t n = 0; n < count; n++) {
        uint8_t bit = (uint8_t)(1 << n);
        for (int64_t cell = 0; cell < cells; cell++) {
            fields[n * cells + cell] = (bits[cell] & bit) != 0;
        }
    }
}

static bool advance_stack(const engine_context *context, stack fields, const life_batch *part,
                          int64_t generations, run *progress) {
    int64_t cells = fields.width * fields.height;
    int64_t count = (int64_t)part->count;
    for (int64_t n = 0; n < count; n += 8) {
        pack_fields(part->before + n * cells, min_i64(count - n, 8), cells, (uint8_t *)fields.before + n / 8);
    }
    bool goes_on = run_goes_on(progress, count * cells);
    for (int64_t n = 0; goes_on && n < generations; n++) {
        context->kernel->step_stack(&context->rule.program, &fields);
        uint64_t *latest = fields.after;
        fields.after = fields.before;
        fields.before = latest;
        goes_on = run_goes_on(progress, context->rule.cost * cells);
    }
    for (int64_t n = 0; goes_on && n < count; n += 8) {
        unpack_fields((uint8_t *)fields.before + n / 8, min_i64(count - n, 8), cells,
                      part->after + n * cells);
    }
    return goes_on;
}

static bool is_worth_a_stack(size_t count, int64_t cells) {
    return cells <= MOST_CELLS && count > (size_t)cells / CELLS_PER_FIELD;
}

life_status stacks_advance(const engine_context *context, const life_batch *batch, int64_t generations,
                           run *progress, size_t *done) {
    const life_shape *shape = &batch->shape;
    int64_t cells = shape->width * shape->height;
    int64_t row = shape->width * LINE_WORDS;
    size_t rows = (size_t)(2 * shape->height + 3);  // two stacks, each between empty rows
    bool wanted = !rule_needs_bytes(&context->rule.definition) && !grid_is_twisted(&context->grid) &&
                  is_worth_a_stack(batch->count, cells) && generations < LEAST_GENERATIONS_TO_SKIP;
    uint64_t *words = wanted ? memory_allocate(&context->allocator, rows, (size_t)row * sizeof *words) : NULL;
    bool goes_on = true;
    *done = 0;
    while (goes_on && words != NULL && is_worth_a_stack(batch->count - *done, cells)) {
        stack fields = {words + row, words + (shape->height + 2) * row, shape->width, shape->height,
                        grid_wraps(&context->grid)};
        size_t first = *done * (size_t)cells;
        life_batch part = {*shape, (size_t)min_i64((int64_t)(batch->count - *done), FIELDS_PER_STACK),
                           batch->before + first, batch->after + first};
        goes_on = advance_stack(context, fields, &part, generations, progress);
        *done += part.count;
    }
    memory_release(&context->allocator, words, rows, (size_t)row * sizeof *words);
    return goes_on ? LIFE_OK : LIFE_STOPPED;
}
