#include "engines/bytes/window.h"

static const range_rule *range_of(const automaton *rule) {
    return rule->definition.form == FORM_RANGE ? &rule->definition.data->range : NULL;
}

// Cells beyond a twisted edge may not keep in step with those that they stand for.
int window_most_generations(const engine_context *context) {
    return context->rule.definition.form == FORM_TABLE && !grid_is_twisted(&context->grid)
               ? MOST_DECAY_GENERATIONS
               : 1;
}

static int64_t padded(int64_t width) { return (divide_up(width, BYTE_CHUNK) + 1) * BYTE_CHUNK; }

bool window_open(window *self, const patchwork *cells) {
    const automaton *rule = &cells->context->rule;
    const grid *space = &cells->context->grid;
    int64_t width = space->width != 0 ? min_i64(cells->side, space->width) : cells->side;
    int64_t height = space->height != 0 ? min_i64(cells->side, space->height) : cells->side;
    int64_t stride = padded(width + 2 * max_i64(rule->range, MOST_DECAY_GENERATIONS));
    int64_t before_size = stride * (height + 2 * max_i64(rule->range, MOST_DECAY_GENERATIONS) + LINE_WORDS);
    int64_t after_size = padded(width) * height;
    *self = (window){.cells = cells, .size = (size_t)(before_size + after_size)};
    self->size += range_of(rule) != NULL ? range_scratch_size(range_of(rule), width, height) : 0;
    self->memory = memory_allocate(&cells->context->allocator, self->size, 1);
    if (self->memory != NULL) {
        self->before = (byte_map){.cells = self->memory, .stride = stride};
        self->after = (byte_map){.cells = self->memory + before_size, .stride = padded(width)};
        self->scratch = self->after.cells + after_size;
    }
    return self->memory != NULL;
}

void window_close(window *self) {
    if (self->memory != NULL) {
        memory_release(&self->cells->context->allocator, self->memory, self->size, 1);
    }
    *self = (window){0};
}

// ---- Gathering ----

typedef struct {
    const window *self;
    rectangle area;
} gathering;

// Each scrap overwrites what the one to its left has spilt.
static void gather_scrap(void *context, const scrap *one) {
    const gathering *job = context;
    const patchwork *cells = job->self->cells;
    const square *source = one->is_off_grid ? NULL : patchwork_find(cells, one->x, one->y);
    byte_map target =
        byte_map_part(job->self->before, rectangle_moved(one->part, -job->area.left, -job->area.top));
    const uint8_t *from = source != NULL
                              ? square_cells(cells, source, false).cells +
                                    (one->y - source->area.top) * cells->stride + one->x - source->area.left
                              : NULL;
    cells->context->kernel->copy_bytes(&target, from, cells->stride);
}

static byte_map gather(const window *self, rectangle own, int64_t across, int64_t down) {
    gathering job = {self, {own.left - across, own.top - down, own.right + across, own.bottom + down}};
    for_each_scrap(self->cells, job.area, gather_scrap, &job);
    return byte_map_part(self->before, rectangle_moved(job.area, -job.area.left, -job.area.top));
}

static byte_map room_for(const window *self, rectangle own) {
    return byte_map_part(self->after, rectangle_moved(own, -own.left, -own.top));
}

// ---- Stepping: each gives the square's next cells ----

static byte_map step_decaying(const window *self, rectangle own, int generations) {
    const engine_context *context = self->cells->context;
    byte_map cells = gather(self, own, generations, generations);
    rectangle on_grid =
        context->grid.edges == LIFE_EDGES_DEAD ? grid_area(&context->grid) : rectangle_of_all();
    on_grid = rectangle_moved(on_grid, generations - own.left, generations - own.top);
    context->kernel->step_decay(&context->rule.program, context->rule.states, &cells, on_grid, generations);
    return byte_map_part(cells, rectangle_moved(own, generations - own.left, generations - own.top));
}

static byte_map step_by_tree(const window *self, rectangle own) {
    const engine_context *context = self->cells->context;
    byte_map before = gather(self, own, 1, 1);
    byte_map after = room_for(self, own);
    context->kernel->step_tree(&context->rule.definition.data->tree, &before, &after);
    return after;
}

// Between true states and differences from the background; see rules/automaton.h.
static void invert_if_alive(const engine_context *context, int phase, byte_map cells) {
    bool inverts = !grid_is_field(&context->grid) && background_is_alive(context->rule.background, phase);
    for (int64_t n = 0; inverts && n < cells.height * cells.stride; n++) {
        cells.cells[n] = cells.cells[n] == 0;
    }
}

static byte_map step_by_sums(const window *self, rectangle own, int phase) {
    const engine_context *context = self->cells->context;
    const range_rule *rule = range_of(&context->rule);
    range_job job = {gather(self, own, rule->reach_x, rule->reach_y), room_for(self, own),
                     (own.left + own.top) % 2 != 0, self->scratch};
    invert_if_alive(context, phase, job.before);
    context->kernel->step_range(rule, &job);
    invert_if_alive(context, 1 - phase, job.after);
    return job.after;
}

// Whole chunks are kept, so the part that is awake is widened if its last would pass the end of a row.
void window_step(const window *self, square *one, int generations, int phase) {
    const patchwork *cells = self->cells;
    rectangle own = one->awake;
    int64_t chunked_width = divide_up(rectangle_width(own), BYTE_CHUNK) * BYTE_CHUNK;
    own.left = min_i64(own.left, one->area.left + cells->stride - chunked_width);
    rule_form form = cells->context->rule.definition.form;
    byte_map fresh = form == FORM_TABLE  ? step_decaying(self, own, generations)
                     : form == FORM_TREE ? step_by_tree(self, own)
                                         : step_by_sums(self, own, phase);
    int64_t first = (own.top - one->area.top) * cells->stride + own.left - one->area.left;
    rectangle change =
        cells->context->kernel->keep_bytes(&fresh, square_cells(cells, one, false).cells + first,
                                           square_cells(cells, one, true).cells + first, cells->stride);
    one->change = rectangle_is_empty(change) ? change : rectangle_moved(change, own.left, own.top);
}
