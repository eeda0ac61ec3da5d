// The field engine's table. field.h explains the engine.
#include <string.h>

#include "engines/field/field.h"

static engine_answer field_accepts(const life_rule *rule, const life_grid *space) {
    return engine_answer_for(!grid_is_plane(space), !rule_needs_bytes(&rule->definition));
}

// ---- The snapshot ----

static bool take_snapshot(void *state) {
    field_state *self = state;
    return field_copy(&self->snapshot, self->cells.context, &self->cells);
}

// Sparse fields with the same cells keep the same blocks, if their last temporal blocks were equally long.
static bool same_blocks(const field *a, const field *b) {
    size_t bytes = (size_t)field_block_words(a) * sizeof *a->words;
    bool equal = a->kept == b->kept;
    for (int64_t n = 0; equal && n < field_bundles(a); n++) {
        int64_t other = field_slot_of(b, field_index_in(a, n));
        equal = other >= 0 && memcmp(field_bundle(b, other).words, field_bundle(a, n).words, bytes) == 0;
    }
    return equal;
}

static bool equals_snapshot(void *state) {
    const field_state *both = state;
    return same_blocks(&both->cells, &both->snapshot);
}

static void drop_snapshot(void *state) {
    field_state *self = state;
    field_close(&self->snapshot);
}

static const snapshot_calls SNAPSHOT = {take_snapshot, equals_snapshot, drop_snapshot};

// ---- The table ----

// Any change to the cells or the rule may end a cycle.
static field *forget_cycle(field_state *self) {
    period_forget(&self->repeat);
    return &self->cells;
}

static const field *cells_of(const field_state *self) { return &self->cells; }

static void field_destroy(void *state) {
    field *cells = forget_cycle(state);
    field_close(cells);
    memory_release(&cells->context->allocator, state, 1, sizeof(field_state));
}

static field_state *allocate_state(const engine_context *context, int64_t period) {
    field_state *self = memory_allocate(&context->allocator, 1, sizeof *self);
    if (self != NULL) {
        self->repeat = (period_search){&SNAPSHOT, self, .period = period};
    }
    return self;
}

static field_state *unless_failed(field_state *self, bool is_open) {
    if (self != NULL && !is_open) {
        field_destroy(self);
    }
    return is_open ? self : NULL;
}

// An open side starts one cell long.
static void *field_create(const engine_context *context) {
    rectangle area = {0, 0, max_i64(context->grid.width, 1), max_i64(context->grid.height, 1)};
    field_state *self = allocate_state(context, 0);
    return unless_failed(self, self != NULL && layout_open(&self->cells, context, area));
}

static void *field_duplicate(void *state, const engine_context *context) {
    const field_state *original = state;
    field_state *self = allocate_state(context, original->repeat.period);
    return unless_failed(self, self != NULL && field_copy(&self->cells, context, &original->cells));
}

static void field_rule_changed(void *state) { forget_cycle(state); }

static void field_clear(void *state) { field_empty(forget_cycle(state)); }

static life_status field_write(void *state, const patch *cells, write_mode mode) {
    return layout_write(state, cells, mode);
}

static life_status field_erase(void *state, const life_box *box) {
    transfer_zeros(forget_cycle(state), rectangle_of_box(box));
    return LIFE_OK;
}

static void field_read(void *state, const patch *cells) {
    transfer_out(cells_of(state), &cells->bits, rectangle_of_patch(cells));
}

static life_status field_visit(void *state, const patch_visitor *visitor) {
    return transfer_visit(cells_of(state), rectangle_of_all(), visitor);
}

static void field_count_densities(void *state, density_map *map) {
    patch_visitor counter = density_visitor(map);
    transfer_visit(cells_of(state), density_area(map), &counter);
}

static life_status field_population(void *state, life_int *out) {
    const field *cells = cells_of(state);
    uint64_t total = 0;
    for (int64_t n = 0; n < field_bundles(cells); n++) {
        total += cells->context->kernel->count_bits(field_bundle(cells, n).words,
                                                    (size_t)field_block_words(cells));
    }
    *out = life_int_of((int64_t)total);
    return LIFE_OK;
}

static life_status field_bounds(void *state, life_box *out) {
    return bounds_by_visit(field_visit, state, out);
}

static bool field_is_laid_out_like(const void *state, const void *other) {
    const field *a = cells_of(state);
    const field *b = cells_of(other);
    return !field_is_sparse(a) && !field_is_sparse(b) && memcmp(&a->area, &b->area, sizeof a->area) == 0;
}

static bool field_equals(const void *state, const void *other) {
    return same_blocks(cells_of(state), cells_of(other));
}

static life_status field_combine(void *state, const void *other, venn_regions kept) {
    const field *cells = forget_cycle(state);
    for (int64_t n = 0, count = field_block_words(cells); n < field_bundles(cells); n++) {
        uint64_t *ours = field_bundle(cells, n).words;
        const uint64_t *theirs = field_bundle(cells_of(other), n).words;
        for (int64_t at = 0; at < count; at++) {
            ours[at] = venn_word(kept, ours[at], theirs[at]);
        }
    }
    return LIFE_OK;
}

const engine_table field_engine = {
    .kind = LIFE_ENGINE_FIELD,
    .name = "field",
    .coordinate_bits = 60,  // along a tube
    .accepts = field_accepts,
    .create = field_create,
    .copy = field_duplicate,
    .destroy = field_destroy,
    .clear = field_clear,
    .rule_changed = field_rule_changed,
    .write = field_write,
    .erase = field_erase,
    .read = field_read,
    .visit = field_visit,
    .count_densities = field_count_densities,
    .population = field_population,
    .bounds = field_bounds,
    .advance = field_advance,
    .advance_counting = field_advance_counting,
    .expect_crowd = layout_expect_crowd,
    .combine = field_combine,
    .equals = field_equals,
    .is_laid_out_like = field_is_laid_out_like,
};
