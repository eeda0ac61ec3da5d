// Which cells a field has room for: whether it is dense or sparse, the blocks that a sparse one keeps, and
// the stretch of a tube that it holds.
#include "engines/field/field.h"

enum {
    LEAST_SPARSE_BYTES = 1 << 18,  // when dense; a smaller field is quick whatever it holds
    // A patch of 64x64 cells lies in up to four sparse blocks. Counting twice that keeps a field from
    // changing back and forth.
    BLOCKS_PER_PATCH = 8,
    GENERATIONS_BETWEEN_REVIEWS = 1024,  // of whether a dense field has emptied
    LENGTH_PER_SPARE_CELL = 8,  // at each end of a tube, so that a growing pattern moves less and less often
};

// ---- Dense or sparse ----

static bool fills_space(const engine_context *context) {
    return context->rule->background != BACKGROUND_STAYS_DEAD && grid_is_field(&context->grid);
}

static bool may_be_sparse(const engine_context *context, rectangle area) {
    return field_dense_bytes(context, area) >= LEAST_SPARSE_BYTES && field_most_kept(context, area) > 0 &&
           !fills_space(context);
}

bool layout_open(field *self, const engine_context *context, rectangle area) {
    return field_open(self, context, area, may_be_sparse(context, area));
}

static life_status write_patch(void *target, const patch *cells) {
    return transfer_in(target, &cells->bits, rectangle_of_patch(cells), WRITE_ADD);
}

// The new area must hold the live cells.
static life_status move_cells(field_state *state, rectangle area, bool is_sparse) {
    field *self = &state->cells;
    field moved = {0};
    life_status status = field_open(&moved, self->context, area, is_sparse)
                             ? transfer_visit(self, self->area, &(patch_visitor){write_patch, &moved})
                             : LIFE_NO_MEMORY;
    if (status == LIFE_OK) {
        period_forget(&state->repeat);
        field_close(self);
        *self = moved;
    } else {
        field_close(&moved);
    }
    return status;
}

static life_status move_to(field_state *state, rectangle area) {
    bool is_sparse = may_be_sparse(state->cells.context, area) && move_cells(state, area, true) == LIFE_OK;
    return is_sparse ? LIFE_OK : move_cells(state, area, false);
}

// For a sparse field that can keep no more blocks: frees the snapshot, and turns dense if the cap allows.
static life_status make_room(field_state *state) {
    const field *self = &state->cells;
    period_forget(&state->repeat);
    bool fits = field_dense_bytes(self->context, self->area) <= self->context->budget.limit;
    return fits ? move_cells(state, self->area, false) : LIFE_OK;
}

void layout_expect_crowd(void *state) {
    field_state *self = state;
    if (field_is_sparse(&self->cells)) {
        make_room(self);
    }
}

static life_status count_down(void *allowed, const patch *cells) {
    (void)cells;
    return --*(int64_t *)allowed >= 0 ? LIFE_OK : LIFE_STOPPED;
}

// This costs as much as a few generations.
static void turn_sparse_if_emptied(field_state *state) {
    const field *self = &state->cells;
    int64_t allowed = field_most_kept(self->context, self->area) / BLOCKS_PER_PATCH;
    if (!field_is_sparse(self) && may_be_sparse(self->context, self->area) &&
        transfer_visit(self, self->area, &(patch_visitor){count_down, &allowed}) == LIFE_OK) {
        move_cells(state, self->area, true);
    }
}

// ---- The blocks of a sparse field ----

// The bounding box of a block's live cells, to the nearest lane. It is empty if there are none.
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
               : rectangle_overlap(rectangle_moved(bounds, own.left - self->halo, own.top - self->halo), own);
}

static bool want_area(field *self, rectangle area) {
    rectangle blocks = field_blocks_under(self, area);
    int64_t slot = 0;
    for (int64_t y = blocks.top; slot >= 0 && y < blocks.bottom; y++) {
        for (int64_t x = blocks.left; slot >= 0 && x < blocks.right; x++) {
            slot = field_keep(self, y * self->across.blocks + x);
            if (slot >= 0) {
                field_slot(self, slot)->is_wanted = true;
            }
        }
    }
    return slot >= 0;
}

// The cells that a piece from beyond an edge stands for.
static bool want_source(field *self, int place, rectangle piece) {
    const life_grid *space = &self->context->grid;
    rectangle source = seam_source(space, grid_seam(space, place % 3 - 1, place / 3 - 1), piece);
    bool fits = true;
    for (int n = 0; fits && n < 4; n++) {
        fits = want_area(self, rectangle_moved(source, n % 2 * -space->width, n / 2 * -space->height));
    }
    return fits;
}

static bool want_reach(field *self, rectangle reach) {
    const life_grid *space = &self->context->grid;
    bool fits = want_area(self, reach);
    bool crosses = space->edges != LIFE_EDGES_DEAD && !rectangle_covers(self->area, reach);
    for (int place = 0; fits && crosses && place < PLACES; place++) {
        rectangle beyond = part_beyond(space, place, reach);
        fits = place == MIDDLE_PLACE || rectangle_is_empty(beyond) || want_source(self, place, beyond);
    }
    return fits;
}

// Without memory it gives false, and the cells are as they were.
static bool keep_within_reach(field *self, int64_t generations) {
    bool fits = true;
    for (int64_t slot = self->kept - 1; fits && slot >= 0; slot--) {
        rectangle bounds = bounds_in(self, slot);
        fits = rectangle_is_empty(bounds) || want_reach(self, rectangle_widened(bounds, generations));
    }
    for (int64_t slot = self->kept - 1; slot >= 0; slot--) {
        bool is_idle = fits && !field_slot(self, slot)->is_wanted;
        field_slot(self, slot)->is_wanted = false;
        if (is_idle) {
            field_drop(self, slot);
        }
    }
    return fits;
}

static bool has_blocks_for(field *self, int64_t generations) {
    return !field_is_sparse(self) || keep_within_reach(self, generations);
}

life_status layout_keep_within_reach(field_state *state, int64_t generations) {
    bool fits = has_blocks_for(&state->cells, generations) ||
                (make_room(state) == LIFE_OK && has_blocks_for(&state->cells, generations));
    return fits ? LIFE_OK : LIFE_NO_MEMORY;
}

// ---- Tubes ----
//
// A grid with one open side runs as a field that is only as long as its cells need. Whenever they come near
// an end, they move to a new field with room to spare, so they never feel the ends.

// The same rectangle, longer at both ends of the open axis, and along the other as wide as the grid.
static rectangle lengthened(const life_grid *space, rectangle area, int64_t added) {
    rectangle across = {area.left - added, 0, area.right + added, space->height};
    rectangle down = {0, area.top - added, space->width, area.bottom + added};
    return space->width == 0 ? across : down;
}

static rectangle bounds_within(const field *self, rectangle within) {
    rectangle bounds = rectangle_of_none();
    patch_visitor widener = bounds_visitor(&bounds);
    transfer_visit(self, within, &widener);
    return bounds;
}

// Moves to a field that holds the live cells and `wanted`, which must not both be empty.
static life_status move_to_fit(field_state *state, rectangle wanted) {
    const field *self = &state->cells;
    const life_grid *space = &self->context->grid;
    rectangle needed = rectangle_union(bounds_within(self, self->area), wanted);
    int64_t length = space->width == 0 ? rectangle_width(needed) : rectangle_height(needed);
    rectangle least = lengthened(space, needed, 2 * MOST_GENERATIONS_PREPARED);
    rectangle roomy = lengthened(space, least, length / LENGTH_PER_SPARE_CELL);
    rectangle area = fits_field(rectangle_width(roomy), rectangle_height(roomy)) ? roomy : least;
    return fits_field(rectangle_width(area), rectangle_height(area)) ? move_to(state, area) : LIFE_TOO_BIG;
}

static bool has_cells_near_an_end(const field *self, int64_t reach) {
    bool is_open_across = self->context->grid.width == 0;
    int64_t length = is_open_across ? rectangle_width(self->area) : rectangle_height(self->area);
    int64_t dx = is_open_across ? max_i64(length - reach, 0) : 0;
    int64_t dy = is_open_across ? 0 : max_i64(length - reach, 0);
    return !rectangle_is_empty(bounds_within(self, rectangle_moved(self->area, -dx, -dy))) ||
           !rectangle_is_empty(bounds_within(self, rectangle_moved(self->area, dx, dy)));
}

static life_status lengthen_for(field_state *state, const patch *cells) {
    rectangle area = rectangle_of_patch(cells);
    rectangle wanted = lengthened(&state->cells.context->grid, area, 0);
    bool is_cramped = !rectangle_covers(state->cells.area, wanted) &&
                      bitmap_has_cells(&cells->bits, rectangle_relative(area, area));
    return is_cramped ? move_to_fit(state, wanted) : LIFE_OK;
}

// ---- Before a change ----

life_status layout_write(field_state *state, const patch *cells, write_mode mode) {
    field *self = &state->cells;
    rectangle area = rectangle_of_patch(cells);
    period_forget(&state->repeat);
    life_status status = grid_is_field(&self->context->grid) ? LIFE_OK : lengthen_for(state, cells);
    if (status == LIFE_OK && transfer_in(self, &cells->bits, area, mode) != LIFE_OK) {
        status = make_room(state);
        status = status == LIFE_OK ? transfer_in(self, &cells->bits, area, mode) : status;
    }
    return status;
}

life_status layout_prepare(field_state *state, int64_t generations) {
    field *self = &state->cells;
    bool is_cramped = !grid_is_field(&self->context->grid) && has_cells_near_an_end(self, generations);
    life_status status = is_cramped ? move_to_fit(state, rectangle_of_none()) : LIFE_OK;
    if (status == LIFE_OK && self->age >= GENERATIONS_BETWEEN_REVIEWS) {
        self->age = 0;
        turn_sparse_if_emptied(state);
    }
    bool must_be_dense = status == LIFE_OK && field_is_sparse(self) && fills_space(self->context);
    return must_be_dense ? move_cells(state, self->area, false) : status;
}
