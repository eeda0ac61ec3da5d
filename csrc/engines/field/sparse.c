#include "engines/field/sparse.h"

#include "engines/field/seams.h"

// Round a block's live cells. It is inside out if there are none.
static rectangle bounds_in(const field *self, int64_t slot) {
    block cells = field_block(self, slot);
    rectangle bounds = rectangle_of_none();
    for (int64_t column = 0; column < cells.columns; column++) {
        const uint64_t *words = cells.words + column * field_column_words(self);
        uint64_t lanes[LINE_WORDS] = {0};
        for (int64_t n = 0; n < field_column_words(self); n += LINE_WORDS) {
            for (int lane = 0; lane < LINE_WORDS; lane++) {
                lanes[lane] |= words[n + lane];
            }
        }
        for (int lane = 0; lane < LINE_WORDS; lane++) {
            if (lanes[lane] != 0) {
                rectangle band = {64 * column + __builtin_ctzll(lanes[lane]), lane * cells.lines,
                                  64 * column + used_width(lanes[lane]), (lane + 1) * cells.lines};
                bounds = rectangle_union(bounds, band);
            }
        }
    }
    rectangle own = field_block_area(self, field_index_in(self, slot));
    return rectangle_is_empty(bounds)
               ? bounds
               : rectangle_overlap(rectangle_moved(bounds, own.left - self->margin, own.top - self->margin),
                                   own);
}

static bool want_area(field *self, rectangle area) {
    rectangle blocks = field_blocks_under(self, area);
    int64_t slot = 0;
    for (int64_t y = blocks.top; slot >= 0 && y < blocks.bottom; y++) {
        for (int64_t x = blocks.left; slot >= 0 && x < blocks.right; x++) {
            slot = field_keep(self, y * self->across.blocks + x);
            if (slot >= 0) {
                field_tenant(self, slot)->is_wanted = true;
            }
        }
    }
    return slot >= 0;
}

// The cells that a piece from beyond an edge stands for.
static bool want_source(field *self, int place, rectangle piece) {
    const grid *space = &self->context->grid;
    rectangle source = seam_source(space, grid_seam(space, place % 3 - 1, place / 3 - 1), piece);
    bool fits = true;
    for (int n = 0; fits && n < 4; n++) {
        fits = want_area(self, rectangle_moved(source, n % 2 * -space->width, n / 2 * -space->height));
    }
    return fits;
}

static bool want_reach(field *self, rectangle reach) {
    const grid *space = &self->context->grid;
    bool fits = want_area(self, reach);
    bool crosses = space->edges != LIFE_EDGES_DEAD && !rectangle_covers(self->area, reach);
    for (int place = 0; fits && crosses && place < PLACES; place++) {
        rectangle beyond = seams_beyond(space, place, reach);
        fits = place == MIDDLE_PLACE || rectangle_is_empty(beyond) || want_source(self, place, beyond);
    }
    return fits;
}

bool sparse_keep_within_reach(field *self, int64_t generations) {
    bool fits = true;
    for (int64_t slot = self->kept - 1; fits && slot >= 0; slot--) {
        rectangle bounds = bounds_in(self, slot);
        fits = rectangle_is_empty(bounds) || want_reach(self, rectangle_widened(bounds, generations));
    }
    for (int64_t slot = self->kept - 1; slot >= 0; slot--) {
        bool is_idle = fits && !field_tenant(self, slot)->is_wanted;
        field_tenant(self, slot)->is_wanted = false;
        if (is_idle) {
            field_drop(self, slot);
        }
    }
    return fits;
}
