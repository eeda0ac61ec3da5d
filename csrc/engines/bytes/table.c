// The byte engine's two tables: moving cells in and out of its tiles. bytes.h explains the engine.
#include "engines/bytes/bytes.h"

// ---- What it runs ----

static engine_answer accepts_rule(const life_rule *rule, const life_grid *space) {
    bool is_long = rule->definition.form == FORM_RANGE;
    bool has_background = rule->background != BACKGROUND_STAYS_DEAD && !grid_is_field(space);
    bool wraps_oddly = grid_wraps(space) && (space->width % 2 != 0 || space->height % 2 != 0);
    return !rule_needs_bytes(&rule->definition)                      ? ENGINE_REFUSES_RULE
           : is_long && grid_is_twisted(space)                       ? ENGINE_REFUSES_SEAMS
           : wraps_oddly && rule_needs_even_sides(&rule->definition) ? ENGINE_REFUSES_ODD_SIDE
           : has_background && rule->states > LIFE_STATES            ? ENGINE_REFUSES_BACKGROUND
                                                                     : ENGINE_ACCEPTS;
}

static engine_answer accepts_field(const life_rule *rule, const life_grid *space) {
    return grid_is_plane(space) ? ENGINE_REFUSES_GRID : accepts_rule(rule, space);
}

static engine_answer accepts_plane(const life_rule *rule, const life_grid *space) {
    return grid_is_plane(space) ? accepts_rule(rule, space) : ENGINE_REFUSES_GRID;
}

// ---- The snapshot ----

static bool take_snapshot(void *state) {
    byte_engine *self = state;
    return byte_tiles_copy(&self->snapshot, &self->cells);
}

static bool equals_snapshot(void *state) {
    const byte_engine *self = state;
    return byte_tiles_equals(&self->snapshot, &self->cells);
}

static void drop_snapshot(void *state) {
    byte_engine *self = state;
    byte_tiles_free(&self->snapshot);
}

static const snapshot_calls SNAPSHOT = {take_snapshot, equals_snapshot, drop_snapshot};

// After any change to the cells or the rule, but for a step.
static void forget_the_past(byte_engine *self) {
    period_forget(&self->repeat);
    self->cells.settled_for = 0;
}

// ---- Making and freeing ----

static void *bytes_create(const engine_context *context) {
    byte_engine *self = memory_allocate(&context->allocator, 1, sizeof *self);
    if (self != NULL) {
        self->cells = self->snapshot = byte_tiles_of(context);
        self->repeat = (period_search){.snapshot = &SNAPSHOT, .state = self};
    }
    return self;
}

static void bytes_clear(void *state) {
    byte_engine *self = state;
    forget_the_past(self);
    byte_tiles_clear(&self->cells);
}

static void bytes_destroy(void *state) {
    byte_engine *self = state;
    forget_the_past(self);
    byte_tiles_free(&self->cells);
    step_buffer_close(&self->buffer);
    memory_release(&self->cells.context->allocator, self, 1, sizeof *self);
}

static void *bytes_copy(void *state, const engine_context *context) {
    const byte_engine *original = state;
    byte_engine *self = bytes_create(context);
    if (self != NULL && !byte_tiles_copy(&self->cells, &original->cells)) {
        bytes_destroy(self);
        self = NULL;
    }
    return self;
}

static void bytes_rule_changed(void *state) {
    byte_engine *self = state;
    forget_the_past(self);
    step_buffer_close(&self->buffer);
}

// ---- Writing and reading ----

typedef struct {
    byte_tile_map *cells;
    const patch *other;
    rectangle area;  // of the patch
    write_mode mode;
    bool fits;
} transfer;

static bool has_live_cells(const transfer *job, rectangle part) {
    const patch *other = job->other;
    rectangle own = rectangle_relative(part, job->area);
    bool any = other->states == NULL && bitmap_has_cells(&other->bits, own);
    for (int64_t y = own.top; other->states != NULL && !any && y < own.bottom; y++) {
        any = highest_state(other->states + y * other->bits.width + own.left, (size_t)rectangle_width(own)) !=
              0;
    }
    return any;
}

static void write_overlap(void *context, const tile_overlap *one) {
    transfer *job = context;
    bool is_needed = job->fits && has_live_cells(job, one->part);
    byte_tile *target =
        is_needed ? byte_tiles_get(job->cells, one->x, one->y) : byte_tiles_find(job->cells, one->x, one->y);
    job->fits = job->fits && (target != NULL || !is_needed);
    if (target != NULL && job->fits) {
        byte_map_write(tile_cells(job->cells, target, false), job->other, target->area.left - job->area.left,
                       target->area.top - job->area.top, job->mode);
        target->population = -1;
    }
}

static void read_overlap(void *context, const tile_overlap *one) {
    const transfer *job = context;
    const byte_tile *source = byte_tiles_find(job->cells, one->x, one->y);
    if (source != NULL) {
        byte_map_read(tile_cells(job->cells, source, false), job->other, source->area.left - job->area.left,
                      source->area.top - job->area.top);
    }
}

static bool transfer_patch(byte_engine *self, const patch *cells, write_mode mode,
                           void (*meet)(void *, const tile_overlap *)) {
    rectangle whole = grid_area(&self->cells.context->grid);
    transfer job = {&self->cells, cells, rectangle_of_patch(cells), mode, true};
    for_each_overlap(&self->cells, rectangle_overlap(job.area, whole), meet, &job);
    return job.fits;
}

static life_status bytes_write(void *state, const patch *cells, write_mode mode) {
    forget_the_past(state);
    return transfer_patch(state, cells, mode, write_overlap) ? LIFE_OK : LIFE_NO_MEMORY;
}

static void bytes_read(void *state, const patch *cells) {
    transfer_patch(state, cells, WRITE_REPLACE, read_overlap);
}

static life_status bytes_erase(void *state, const life_box *box) {
    byte_engine *self = state;
    forget_the_past(self);
    for (size_t n = 0; n < tile_count(&self->cells); n++) {
        byte_tile *one = tile_at(&self->cells, n);
        rectangle shared = rectangle_overlap(one->area, rectangle_of_box(box));
        for (int64_t y = shared.top; !rectangle_is_empty(shared) && y < shared.bottom; y++) {
            uint8_t *row =
                tile_cells(&self->cells, one, false).cells + (y - one->area.top) * self->cells.stride;
            memset(row + shared.left - one->area.left, 0, (size_t)rectangle_width(shared));
            one->population = -1;
        }
    }
    return LIFE_OK;
}

// ---- Visiting ----

static life_status visit_part(const byte_tile_map *cells, const byte_tile *one, rectangle area,
                              const patch_visitor *visitor) {
    byte_map part = byte_map_part(tile_cells(cells, one, false), rectangle_relative(area, one->area));
    uint64_t words[PATCH_SIDE];
    uint8_t states[PATCH_SIDE * PATCH_SIDE];
    uint64_t any = 0;
    for (int64_t y = 0; y < part.height; y++) {
        cells->context->kernel->pack(part.cells + y * part.stride, BYTE_CHUNK, &words[y]);
        memcpy(states + y * part.width, part.cells + y * part.stride, BYTE_CHUNK);
        any |= words[y];
    }
    patch shown = {
        life_int_of(area.left), life_int_of(area.top), {part.width, part.height, 1, words}, states};
    return any != 0 ? visitor->visit(visitor->context, &shown) : LIFE_OK;
}

static life_status visit_within(const byte_engine *self, rectangle wanted, const patch_visitor *visitor) {
    life_status status = LIFE_OK;
    for (size_t n = 0; status == LIFE_OK && n < tile_count(&self->cells); n++) {
        const byte_tile *one = tile_at(&self->cells, n);
        rectangle own = one->area;
        bool is_wanted = one->population != 0 && !rectangle_is_empty(rectangle_overlap(own, wanted));
        for (int64_t y = own.top; is_wanted && status == LIFE_OK && y < own.bottom; y += PATCH_SIDE) {
            for (int64_t x = own.left; status == LIFE_OK && x < own.right; x += PATCH_SIDE) {
                status = visit_part(&self->cells, one, rectangle_patch_at(own, x, y), visitor);
            }
        }
    }
    return status;
}

static life_status bytes_visit(void *state, const patch_visitor *visitor) {
    return visit_within(state, rectangle_of_all(), visitor);
}

static void bytes_count_densities(void *state, density_map *map) {
    patch_visitor counter = density_visitor(map);
    visit_within(state, density_area(map), &counter);
}

static life_status bytes_population(void *state, life_int *out) {
    const byte_engine *self = state;
    int64_t total = 0;
    for (size_t n = 0; n < tile_count(&self->cells); n++) {
        total += tile_population(&self->cells, tile_at(&self->cells, n));
    }
    *out = life_int_of(total);
    return LIFE_OK;
}

static life_status bytes_count_odd(void *state, life_int *out) {
    const byte_engine *self = state;
    int64_t total = 0;
    for (size_t n = 0; n < tile_count(&self->cells); n++) {
        byte_tile *one = tile_at(&self->cells, n);
        total += tile_population(&self->cells, one) > 0 ? one->odd : 0;
    }
    *out = life_int_of(total);
    return LIFE_OK;
}

static life_status bytes_bounds(void *state, life_box *out) {
    return bounds_by_visit(bytes_visit, state, out);
}

// Even at a range of 1,000, no run is long enough to carry cells from 2^60 to an overflow.
#define BYTE_ENGINE(engine_kind, engine_name, accepting)                                                    \
    {                                                                                                       \
        .kind = engine_kind, .name = engine_name, .coordinate_bits = 60, .accepts = accepting,              \
        .create = bytes_create, .copy = bytes_copy, .destroy = bytes_destroy, .clear = bytes_clear,         \
        .rule_changed = bytes_rule_changed, .write = bytes_write, .erase = bytes_erase, .read = bytes_read, \
        .visit = bytes_visit, .count_densities = bytes_count_densities, .population = bytes_population,     \
        .count_odd = bytes_count_odd, .bounds = bytes_bounds, .advance = bytes_advance,                     \
        .advance_counting = bytes_advance_counting,                                                         \
    }

const engine_table byte_field_engine = BYTE_ENGINE(LIFE_ENGINE_FIELD, "field", accepts_field);
const engine_table byte_tiles_engine = BYTE_ENGINE(LIFE_ENGINE_TILES, "tiles", accepts_plane);
