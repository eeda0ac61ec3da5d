#include "engines/field/layout.h"

#include "engines/field/transfer.h"

enum {
    LEAST_SPARSE_BYTES = 1 << 18,  // when dense; a smaller field is quick whatever it holds
    // A patch takes up to four blocks. The rest is a gap that keeps a field from changing back and forth.
    BLOCKS_PER_PATCH = 8,
};

static bool fills_space(const engine_context *context) {
    return context->rule.background != BACKGROUND_STAYS_DEAD && grid_is_field(&context->grid);
}

static bool may_be_sparse(const engine_context *context, rectangle area) {
    return field_dense_bytes(area) >= LEAST_SPARSE_BYTES && field_most_kept(context, area) > 0 &&
           !fills_space(context);
}

bool layout_open(field *self, const engine_context *context, rectangle area) {
    return field_open(self, context, area, may_be_sparse(context, area));
}

static life_status write_patch(void *target, const patch *cells) {
    return transfer_in(target, &cells->bits, rectangle_of_patch(cells), WRITE_ADD);
}

static life_status move_cells(field *self, repeat_search *repeat, rectangle area, bool is_sparse) {
    field moved = {0};
    life_status status = field_open(&moved, self->context, area, is_sparse)
                             ? transfer_visit(self, self->area, &(patch_visitor){write_patch, &moved})
                             : LIFE_NO_MEMORY;
    if (status == LIFE_OK) {
        repeat_forget(repeat);
        field_close(self);
        *self = moved;
    } else {
        field_close(&moved);
    }
    return status;
}

life_status layout_move(field *self, repeat_search *repeat, rectangle area) {
    bool is_sparse = may_be_sparse(self->context, area) && move_cells(self, repeat, area, true) == LIFE_OK;
    return is_sparse ? LIFE_OK : move_cells(self, repeat, area, false);
}

life_status layout_make_room(field *self, repeat_search *repeat) {
    repeat_forget(repeat);
    bool fits = field_dense_bytes(self->area) <= self->context->budget.limit;
    return fits ? move_cells(self, repeat, self->area, false) : LIFE_OK;
}

life_status layout_review_sparse(field *self, repeat_search *repeat) {
    bool must = field_is_sparse(self) && fills_space(self->context);
    return must ? move_cells(self, repeat, self->area, false) : LIFE_OK;
}

static life_status count_down(void *allowed, const patch *cells) {
    (void)cells;
    return --*(int64_t *)allowed >= 0 ? LIFE_OK : LIFE_STOPPED;
}

void layout_review_dense(field *self, repeat_search *repeat) {
    int64_t allowed = field_most_kept(self->context, self->area) / BLOCKS_PER_PATCH;
    if (!field_is_sparse(self) && may_be_sparse(self->context, self->area) &&
        transfer_visit(self, self->area, &(patch_visitor){count_down, &allowed}) == LIFE_OK) {
        move_cells(self, repeat, self->area, true);
    }
}
