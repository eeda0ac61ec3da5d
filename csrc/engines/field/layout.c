#include "engines/field/layout.h"

#include "engines/field/transfer.h"

enum {
    LEAST_SPARSE_BYTES = 1 << 18,  // when dense; a smaller field is quick whatever it holds
    // A small block costs about four times as much for each cell. The gap between these keeps a field from
    // changing back and forth.
    DENSE_FROM_ONE_BLOCK_IN = 4,
    SPARSE_FROM_ONE_PATCH_IN = 64,
};

static bool fills_space(const engine_context *context) {
    return context->rule.background != BACKGROUND_STAYS_DEAD && grid_is_field(&context->grid);
}

// A field that only just fits the cap stays dense, since there would be no room to change back.
static bool may_be_sparse(const engine_context *context, rectangle area) {
    size_t bytes = field_dense_bytes(area);
    bool is_snug = bytes <= context->budget.limit && bytes > context->budget.limit / 3;
    return bytes >= LEAST_SPARSE_BYTES && !is_snug && !fills_space(context);
}

bool layout_open(field *self, const engine_context *context, rectangle area) {
    return field_open(self, context, area, may_be_sparse(context, area));
}

static life_status write_patch(void *target, const patch *cells) {
    return transfer_in(target, &cells->bits, rectangle_of_patch(cells), WRITE_ADD);
}

life_status layout_move(field *self, repeat_search *repeat, rectangle area, bool is_sparse) {
    field moved = {0};
    life_status status =
        field_open(&moved, self->context, area, is_sparse && may_be_sparse(self->context, area))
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

life_status layout_review_sparse(field *self, repeat_search *repeat, rectangle coming) {
    if (!field_is_sparse(self)) {
        return LIFE_OK;
    }
    rectangle blocks = field_blocks_under(self, coming);
    int64_t kept = self->kept + rectangle_width(blocks) * rectangle_height(blocks);
    bool must = fills_space(self->context);
    bool is_crowded = kept > field_block_count(self) / DENSE_FROM_ONE_BLOCK_IN;
    life_status status = must || is_crowded ? layout_move(self, repeat, self->area, false) : LIFE_OK;
    return must ? status : LIFE_OK;
}

static life_status count_down(void *allowed, const patch *cells) {
    (void)cells;
    return --*(int64_t *)allowed >= 0 ? LIFE_OK : LIFE_STOPPED;
}

void layout_review_dense(field *self, repeat_search *repeat) {
    int64_t patches = divide_up(self->across.size, PATCH_SIDE) * divide_up(self->down.size, PATCH_SIDE);
    int64_t allowed = patches / SPARSE_FROM_ONE_PATCH_IN;
    if (!field_is_sparse(self) && may_be_sparse(self->context, self->area) &&
        transfer_visit(self, self->area, &(patch_visitor){count_down, &allowed}) == LIFE_OK) {
        layout_move(self, repeat, self->area, true);
    }
}
