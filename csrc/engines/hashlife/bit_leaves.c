#include "engines/hashlife/leaves.h"

static void step_bits(const engine_context *context, const leaf *const four[4], int generations, int phase,
                      leaf *middle) {
    context->kernel->step_leaves(engine_turns(context, phase), four, generations, middle);
}

static void cut_bits(const leaf *const four[4], int x, int y, leaf *out) {
    for (int row = 0; row < LEAF_SIDE; row++) {
        const leaf *const *pair = &four[(y + row) / LEAF_SIDE * 2];
        int64_t from = leaf_row((y + row) % LEAF_SIDE);
        out->rows[leaf_row(row)] =
            (uint32_t)(((uint64_t)pair[1]->rows[from] << 32 | pair[0]->rows[from]) >> x);
    }
}

static void add_bits(leaf *cells, const leaf *added) {
    for (int row = 0; row < LEAF_SIDE; row++) {
        cells->rows[row] |= added->rows[row];
    }
}

static void write_bits(leaf *cells, const patch *source, int64_t x, int64_t y, write_mode mode) {
    for (int row = 0; row < LEAF_SIDE; row++) {
        uint64_t replaced = mode == WRITE_REPLACE ? bitmap_cover(&source->bits, x, y + row) : 0;
        uint32_t *word = &cells->rows[leaf_row(row)];
        *word = (uint32_t)((*word & ~replaced) | bitmap_word(&source->bits, x, y + row));
    }
}

static void read_bits(const leaf *cells, const patch *target, int64_t x, int64_t y) {
    for (int row = 0; row < LEAF_SIDE; row++) {
        bitmap_add_word(&target->bits, x, y + row, cells->rows[leaf_row(row)]);
    }
}

static void draw_quad_in_bits(leaf *cells, const quadtree *tree, const quad_node *quad, int x, int y) {
    (void)tree;
    for (int row = 0; row < QUAD_SIDE; row++) {
        cells->rows[leaf_row(y + row)] |= (uint32_t)(quad->cells >> QUAD_SIDE * row & 0xff) << x;
    }
}

static patch show_bits(const leaf *cells, leaf_view *view) {
    for (int row = 0; row < LEAF_SIDE; row++) {
        view->words[row] = cells->rows[leaf_row(row)];
    }
    patch shown = {.bits = {LEAF_SIDE, LEAF_SIDE, 1, view->words}};
    return shown;
}

static uint64_t count_bits(const kernel *counter, const leaf *cells) {
    return counter->count_bits(cells, LEAF_SIDE / 2);
}

const leaf_kind bit_leaves = {LEAF_LEVEL, step_bits,         cut_bits,  add_bits,  write_bits,
                              read_bits,  draw_quad_in_bits, show_bits, count_bits};
