#include "analysis/solo.h"

#include <string.h>

#include "universe/universe.h"

enum { LEAST_LINES = 2 };  // with fewer, the kernel would read outside the block

void solo_start(solo_run *solo, analysis_context *context, points cells) {
    rectangle box = points_bounds(cells);
    solo->context = context;
    solo->generation = 0;
    solo->population = context_count(context, cells);
    solo->is_small = cells.count > 0 && !context->has_decay &&
                     max_i64(rectangle_width(box), rectangle_height(box)) <= SOLO_MOST_ACROSS;
    if (solo->is_small) {
        solo->corner = point_at(box.left, box.top);
        solo->height = rectangle_height(box);
        memset(solo->rows, 0, (size_t)solo->height * sizeof *solo->rows);
        for (size_t i = 0; i < cells.count; i++) {
            point cell = cells.items[i] - solo->corner;
            solo->rows[point_y(cell)] |= UINT64_C(1) << point_x(cell);
        }
    } else {
        context_load(context, context->scratch, cells);
    }
}

static int phase_of(const solo_run *solo) { return (int)((solo->context->phase + solo->generation) % 2); }

// Steps the rows as one column of a block. They come back with the margin above and to their left.
static void step_rows(solo_run *solo) {
    const life_universe *scratch = solo->context->scratch;
    _Alignas(64) uint64_t words[2 * SOLO_ROWS];
    const int64_t lines = max_i64(divide_up(solo->height + 2 * SOLO_MARGIN, LINE_WORDS), LEAST_LINES);
    uint64_t *after = words + lines * LINE_WORDS;
    for (int64_t lane = 0, y = -SOLO_MARGIN; lane < LINE_WORDS; lane++) {
        for (int64_t line = 0; line < lines; line++, y++) {
            words[line * LINE_WORDS + lane] = y >= 0 && y < solo->height ? solo->rows[y] << SOLO_MARGIN : 0;
        }
    }
    circuit_turns turns = rule_turns(solo->context->rule, universe_grid(scratch), phase_of(solo));
    universe_kernel(scratch)->step_block(turns.of[0], &(block){words, 1, lines}, 1);
    for (int64_t lane = 0, y = 0; lane < LINE_WORDS; lane++) {
        for (int64_t line = 0; line < lines; line++, y++) {
            solo->rows[y] = after[line * LINE_WORDS + lane] & (UINT64_MAX >> 1 & ~UINT64_C(1));
        }
    }
}

// Moves the stepped rows to the corner of their new bounding box, and gives its width.
static int64_t trim_rows(solo_run *solo) {
    int64_t top = 1;
    int64_t end = solo->height + 2 * SOLO_MARGIN - 1;
    while (top < end && solo->rows[top] == 0) {
        top++;
    }
    while (top < end && solo->rows[end - 1] == 0) {
        end--;
    }
    uint64_t any = 0;
    for (int64_t y = top; y < end; y++) {
        any |= solo->rows[y];
    }
    int left = any != 0 ? __builtin_ctzll(any) : 0;
    for (int64_t y = top; y < end; y++) {
        solo->rows[y - top] = solo->rows[y] >> left;
    }
    solo->corner += point_at(left - SOLO_MARGIN, top - SOLO_MARGIN);
    solo->height = end - top;
    return used_width(any >> left);
}

static void move_to_scratch(solo_run *solo) {
    analysis_context *context = solo->context;
    list cells = list_of(context->allocator, sizeof(point));
    context_load(context, context->scratch, solo_read(solo, &cells));
    life_set_phase(context->scratch, phase_of(solo) == 1);
    solo->is_small = false;
    list_free(&cells);
}

void solo_step(solo_run *solo) {
    analysis_context *context = solo->context;
    if (solo->is_small) {
        step_rows(solo);
        int64_t width = trim_rows(solo);
        solo->generation++;
        solo->population = universe_kernel(context->scratch)->count_bits(solo->rows, (size_t)solo->height);
        context_spend(context, solo->population);
        if (max_i64(width, solo->height) > SOLO_MOST_ACROSS) {
            move_to_scratch(solo);
        }
    } else {
        context_advance(context, context->scratch, 1);
        solo->generation++;
        solo->population = context_population(context, context->scratch);
    }
}

points solo_read(solo_run *solo, list *cells) {
    if (!solo->is_small) {
        return context_read(solo->context, solo->context->scratch, cells);
    }
    point *out = context_resize(solo->context, cells, solo->population);
    for (int64_t y = 0; out != NULL && y < solo->height; y++) {
        for (uint64_t row = solo->rows[y]; row != 0; row &= row - 1) {
            *out++ = solo->corner + point_at(__builtin_ctzll(row), y);
        }
    }
    context_spend(solo->context, cells->count);
    return points_in(cells);
}
