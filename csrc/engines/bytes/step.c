// Steps the byte engine's tiles that are awake, each in a buffer with its halo.
#include "engines/bytes/bytes.h"

enum { GENERATIONS_BETWEEN_LOOKS = 10 * MOST_DECAY_GENERATIONS };  // for a repeat
enum { NANOSECONDS_PER_PART = 2000000, LEAST_PART_ROWS = 4 };      // the kernel steps so many rows at once

static const range_rule *range_of(const life_rule *rule) {
    return rule->definition.form == FORM_RANGE ? &rule->definition.data->range : NULL;
}

// In one step. A halo across a twisted edge may be wrong after one generation: see engines/field/halo.c.
static int most_generations(const engine_context *context) {
    return method_for(context->rule) == IN_LAYERS && !grid_is_twisted(&context->grid)
               ? MOST_DECAY_GENERATIONS / (int)max_i64(context->rule->range, 1)
               : 1;
}

static int64_t padded(int64_t width) { return (divide_up(width, BYTE_CHUNK) + 1) * BYTE_CHUNK; }

// False without memory.
static bool step_buffer_open(step_buffer *self, const byte_tile_map *cells) {
    const life_rule *rule = cells->context->rule;
    const life_grid *space = &cells->context->grid;
    int64_t width = space->width != 0 ? min_i64(cells->side, space->width) : cells->side;
    int64_t height = space->height != 0 ? min_i64(cells->side, space->height) : cells->side;
    int64_t stride = padded(width + 2 * max_i64(rule->range, MOST_DECAY_GENERATIONS));
    int64_t before_size = stride * (height + 2 * max_i64(rule->range, MOST_DECAY_GENERATIONS) + LINE_WORDS);
    int64_t after_size = padded(width) * height;
    *self = (step_buffer){.cells = cells, .size = (size_t)(before_size + after_size)};
    if (method_for(rule) == BY_SUMS) {
        size_t even = range_scratch_size(range_of(rule), width, height);
        size_t odd = range_scratch_size(range_of(rule_in_phase(rule, 1)), width, height);
        self->size += even > odd ? even : odd;
    }
    self->memory = memory_allocate(&cells->context->allocator, self->size, 1);
    if (self->memory != NULL) {
        self->before = (byte_map){.cells = self->memory, .stride = stride};
        self->after = (byte_map){.cells = self->memory + before_size, .stride = padded(width)};
        self->scratch = self->after.cells + after_size;
    }
    return self->memory != NULL;
}

void step_buffer_close(step_buffer *self) {
    if (self->memory != NULL) {
        memory_release(&self->cells->context->allocator, self->memory, self->size, 1);
    }
    *self = (step_buffer){0};
}

// ---- Copying a tile in, with its halo ----

typedef struct {
    const step_buffer *self;
    rectangle area;
} gathering;

// Copying writes whole chunks, so each overlap overwrites the excess of the one to its left.
static void gather_overlap(void *context, const tile_overlap *one) {
    const gathering *job = context;
    const byte_tile_map *cells = job->self->cells;
    const byte_tile *source = one->is_off_grid ? NULL : byte_tiles_find(cells, one->x, one->y);
    byte_map target = byte_map_part(job->self->before, rectangle_relative(one->part, job->area));
    const uint8_t *from = source != NULL
                              ? tile_cells(cells, source, false).cells +
                                    (one->y - source->area.top) * cells->stride + one->x - source->area.left
                              : NULL;
    cells->context->kernel->copy_bytes(&target, from, cells->stride);
}

static byte_map gather(const step_buffer *self, rectangle own, int64_t across, int64_t down) {
    gathering job = {self, {own.left - across, own.top - down, own.right + across, own.bottom + down}};
    for_each_overlap(self->cells, job.area, gather_overlap, &job);
    return byte_map_part(self->before, rectangle_relative(job.area, job.area));
}

static byte_map room_for(const step_buffer *self, rectangle own) {
    return byte_map_part(self->after, rectangle_relative(own, own));
}

// ---- Stepping one tile, in whichever form the rule has ----

static byte_map step_decaying(const step_buffer *self, rectangle own, int generations, int phase,
                              step_count *changes) {
    const engine_context *context = self->cells->context;
    decay_rule rule = {.starts_odd = (own.left + own.top) % 2 != 0, .states = context->rule->states};
    int64_t halo = generations;
    if (range_of(context->rule) != NULL) {
        rule.triangles[0] = &range_of(rule_in_phase(context->rule, phase))->triangles;
        rule.triangles[1] = &range_of(rule_in_phase(context->rule, 1 - phase))->triangles;
        halo *= context->rule->range;
    } else {
        rule.turns = engine_turns(context, phase);
    }
    byte_map cells = gather(self, own, halo, halo);
    rectangle on_grid =
        context->grid.edges == LIFE_EDGES_DEAD ? grid_area(&context->grid) : rectangle_of_all();
    rectangle with_halo = rectangle_widened(own, halo);
    on_grid = rectangle_relative(on_grid, with_halo);
    context->kernel->step_decay(&rule, &cells, on_grid, generations, changes);
    return byte_map_part(cells, rectangle_relative(own, with_halo));
}

// The kernel passes over a cell whose whole neighbourhood is empty.
static void give_birth_in_empty_space(byte_map before, byte_map after, uint8_t state) {
    for (int64_t y = 0; y < after.height; y++) {
        const uint8_t *above = before.cells + y * before.stride;
        const uint8_t *row = above + before.stride;
        const uint8_t *below = row + before.stride;
        uint8_t *restrict next = after.cells + y * after.stride;
        for (int64_t x = 0; x < after.width; x++) {
            uint8_t any = above[x] | above[x + 1] | above[x + 2] | row[x] | row[x + 1] | row[x + 2] |
                          below[x] | below[x + 1] | below[x + 2];
            next[x] = any != 0 ? next[x] : state;
        }
    }
}

static byte_map step_by_tree(const step_buffer *self, rectangle own, int phase) {
    const engine_context *context = self->cells->context;
    byte_map before = gather(self, own, 1, 1);
    byte_map after = room_for(self, own);
    const state_tree *tree = &rule_in_phase(context->rule, phase)->definition.data->tree;
    context->kernel->step_tree(tree, &before, &after);
    if (context->rule->background != BACKGROUND_STAYS_DEAD) {
        give_birth_in_empty_space(before, after, (uint8_t)state_tree_next_of_empty(tree));
    }
    return after;
}

// Between true states and differences from the background; see rules/rule.h.
static void invert_if_alive(const engine_context *context, int phase, byte_map cells) {
    bool inverts = !grid_is_field(&context->grid) && background_is_alive(context->rule->background, phase);
    for (int64_t n = 0; inverts && n < cells.height * cells.stride; n++) {
        cells.cells[n] = cells.cells[n] == 0;
    }
}

// The next part of a tile: all of it, or under a slow rule some rows, or under a very slow one some of their
// columns.
static rectangle next_part(const range_rule *rule, byte_map whole, const step_position *position) {
    int64_t width = whole.width;
    int64_t height = whole.height;
    if (width * height * rule->cost > INT64_C(100) * NANOSECONDS_PER_PART) {
        int64_t columns = divide_up(INT64_C(100) * NANOSECONDS_PER_PART / LEAST_PART_ROWS, rule->cost);
        height = LEAST_PART_ROWS * divide_up(columns, width);
        width = BYTE_CHUNK * divide_up(columns, BYTE_CHUNK);
    }
    return rectangle_overlap(rectangle_sized(position->x, position->y, width, height),
                             rectangle_sized(0, 0, whole.width, whole.height));
}

static bool is_between_tiles(const step_position *position) { return position->x == 0 && position->y == 0; }

// Steps one part, and gives its cells. After the last, the buffer's `after` has the tile's next generation.
static int64_t step_by_sums(const step_buffer *self, rectangle own, int phase, step_position *position) {
    const engine_context *context = self->cells->context;
    const range_rule *rule = range_of(rule_in_phase(context->rule, phase));
    byte_map after = room_for(self, own);
    range_job job = {self->before, after, (own.left + own.top) % 2 != 0, self->scratch,
                     next_part(rule, after, position)};
    if (is_between_tiles(position)) {
        job.before = gather(self, own, rule->reach_x, rule->reach_y);
        invert_if_alive(context, phase, job.before);
    }
    context->kernel->step_range(rule, &job);
    position->x = job.part.right < after.width ? job.part.right : 0;
    position->y = position->x > 0 ? job.part.top : job.part.bottom < after.height ? job.part.bottom : 0;
    if (is_between_tiles(position)) {
        invert_if_alive(context, 1 - phase, after);
    }
    return rectangle_width(job.part) * rectangle_height(job.part);
}

// Fills the tile's next cells, and its `change`.
static void keep_next_cells(const byte_tile_map *cells, byte_tile *one, rectangle own, byte_map fresh) {
    int64_t first = (own.top - one->area.top) * cells->stride + own.left - one->area.left;
    rectangle change =
        cells->context->kernel->keep_bytes(&fresh, tile_cells(cells, one, false).cells + first,
                                           tile_cells(cells, one, true).cells + first, cells->stride);
    one->change = rectangle_is_empty(change) ? change : rectangle_moved(change, own.left, own.top);
}

static void tally_change(const byte_tile_map *cells, const byte_tile *one, step_count *changes) {
    enum { WORDS = 16 };
    const kernel *loops = cells->context->kernel;
    const rectangle area = rectangle_relative(one->change, one->area);
    for (int64_t y = area.top; y < area.bottom; y++) {
        for (int64_t x = area.left / BYTE_CHUNK * BYTE_CHUNK; x < area.right; x += WORDS * BYTE_CHUNK) {
            int64_t words = min_i64(divide_up(area.right - x, BYTE_CHUNK), WORDS);
            uint64_t died[WORDS];
            uint64_t born[WORDS];
            loops->pack(tile_cells(cells, one, false).cells + y * cells->stride + x, words * BYTE_CHUNK,
                        died);
            loops->pack(tile_cells(cells, one, true).cells + y * cells->stride + x, words * BYTE_CHUNK, born);
            for (int64_t n = 0; n < words; n++) {
                uint64_t stayed = died[n] & born[n];
                died[n] ^= stayed;
                born[n] ^= stayed;
            }
            int64_t births = (int64_t)loops->count_bits(born, (size_t)words);
            changes->born += births;
            changes->alive += births - (int64_t)loops->count_bits(died, (size_t)words);
        }
    }
}

// Steps the tile, or its next part, and gives the cells stepped. Whole chunks are copied back, so what is
// awake is widened if its last would pass the end of a row.
static int64_t step_tile(byte_engine *self, byte_tile *one, int generations, int phase) {
    const step_buffer *buffer = &self->buffer;
    rectangle own = one->awake;
    int64_t chunked_width = divide_up(rectangle_width(own), BYTE_CHUNK) * BYTE_CHUNK;
    own.left = min_i64(own.left, one->area.left + self->cells.stride - chunked_width);
    tile_method method = method_for(self->cells.context->rule);
    int64_t stepped = method == BY_SUMS ? step_by_sums(buffer, own, phase, &self->position)
                                        : chunked_width * rectangle_height(own) * generations;
    if (is_between_tiles(&self->position)) {
        keep_next_cells(&self->cells, one, own,
                        method == IN_LAYERS ? step_decaying(buffer, own, generations, phase, self->changes)
                        : method == BY_TREE ? step_by_tree(buffer, own, phase)
                                            : room_for(buffer, own));
        if (self->changes != NULL && method != IN_LAYERS && !rectangle_is_empty(one->change)) {
            tally_change(&self->cells, one, self->changes);
        }
    }
    return stepped;
}

// ---- Waking ----

typedef struct {
    byte_tile_map *cells;
    bool fits;
} waking;

static void wake_overlap(void *context, const tile_overlap *one) {
    waking *job = context;
    byte_tile *woken = job->fits && !one->is_off_grid ? byte_tiles_get(job->cells, one->x, one->y) : NULL;
    if (woken != NULL) {
        rectangle cells = rectangle_moved(one->part, one->x - one->part.left, one->y - one->part.top);
        woken->woken = rectangle_union(woken->woken, cells);
    }
    job->fits = woken != NULL || (job->fits && one->is_off_grid);
}

// Wakes all that a change can reach in a step, and makes any missing tiles. False without memory.
static bool wake_round_changes(byte_tile_map *cells, int generations) {
    int64_t reach = (int64_t)cells->context->rule->range * generations;
    waking job = {cells, true};
    for (size_t n = 0, count = tile_count(cells); job.fits && n < count; n++) {
        rectangle change = tile_at(cells, n)->change;
        if (!rectangle_is_empty(change)) {
            for_each_overlap(cells, rectangle_widened(change, reach), wake_overlap, &job);
        }
    }
    return job.fits;
}

// As if every cell had just been born. On a field under B0, empty space is about to change too.
static bool wake_all(byte_tile_map *cells, int generations) {
    const engine_context *context = cells->context;
    waking job = {cells, true};
    for (size_t n = 0; n < tile_count(cells); n++) {
        byte_tile *one = tile_at(cells, n);
        one->change = tile_population(cells, one) > 0 ? one->area : rectangle_of_none();
        one->woken = one->area;
    }
    if (grid_is_field(&context->grid) && context->rule->background != BACKGROUND_STAYS_DEAD) {
        // A field that is sure not to fit is refused without first filling the memory.
        job.fits = (uint64_t)(context->grid.width * context->grid.height) <= context->budget.limit / 2;
        for_each_overlap(cells, job.fits ? grid_area(&context->grid) : rectangle_of_none(), wake_overlap,
                         &job);
    }
    job.fits = job.fits && wake_round_changes(cells, generations);
    for (size_t n = 0; n < tile_count(cells); n++) {
        tile_at(cells, n)->awake = tile_at(cells, n)->woken;
    }
    return job.fits;
}

// ---- One step ----

// Goes on until the last tile, or until the monitor says to stop. False if the run is not to go on
// afterwards.
static bool step_tiles(byte_engine *self, int generations, int phase, run *progress) {
    step_position *position = &self->position;
    bool goes_on = true;
    while (position->tile < tile_count(&self->cells) && (goes_on || !progress->stopped)) {
        byte_tile *one = tile_at(&self->cells, position->tile);
        one->change = one->woken = rectangle_of_none();
        if (!rectangle_is_empty(one->awake)) {
            int64_t words = divide_up(step_tile(self, one, generations, phase), 64);
            int64_t work =
                NANOSECONDS_PER_CALL + words * self->cells.context->rule->cost / WORDS_PER_NANOSECOND;
            goes_on = run_goes_on(progress, work) && goes_on;
            position->found_work = true;
        }
        position->tile += is_between_tiles(position);
    }
    return goes_on;
}

static void take_next_cells(const byte_tile_map *cells) {
    for (size_t n = 0; n < tile_count(cells); n++) {
        byte_tile *one = tile_at(cells, n);
        bool has_changed = !rectangle_is_empty(one->change);
        one->is_swapped ^= has_changed;
        one->population = has_changed ? -1 : one->population;
        one->awake = one->woken;
    }
}

// A step that was stopped is taken up again, unless the cells or its length have changed. False without
// memory.
static bool begin_step(byte_engine *self, int generations, int phase) {
    byte_tile_map *cells = &self->cells;
    bool fits = self->buffer.memory != NULL || step_buffer_open(&self->buffer, cells);
    if (fits && (cells->settled_for != generations || cells->settled_phase != phase)) {
        fits = wake_all(cells, generations);
        cells->settled_for = fits ? generations : 0;
        cells->settled_phase = phase;
        self->position = (step_position){0};
    }
    return fits;
}

// No tile takes its next cells until every one that the step wakes is known to fit. False without memory.
static bool end_step(byte_engine *self, int generations, run *progress) {
    bool fits = wake_round_changes(&self->cells, generations);
    if (fits) {
        take_next_cells(&self->cells);
        byte_tiles_sweep(&self->cells);
        self->repeat.age += generations;
        self->repeat.period = self->position.found_work ? self->repeat.period : 2 * generations;
        run_count_few(progress, generations);
    }
    self->cells.settled_for = fits ? generations : 0;
    self->position = (step_position){0};
    return fits;
}

static life_status step(byte_engine *self, int generations, run *progress) {
    int phase = engine_phase(self->cells.context, progress, 0);
    bool fits = begin_step(self, generations, phase);
    bool goes_on = fits && step_tiles(self, generations, phase, progress);
    if (fits && self->position.tile == tile_count(&self->cells)) {
        fits = end_step(self, generations, progress);
    }
    return !fits ? LIFE_NO_MEMORY : goes_on ? LIFE_OK : LIFE_STOPPED;
}

// ---- Many steps ----

static life_status take_steps(byte_engine *self, int64_t total, run *progress) {
    life_status status = LIFE_OK;
    for (int64_t left = total; status == LIFE_OK && left > 0;) {
        int generations = (int)min_i64(left, most_generations(self->cells.context));
        status = step(self, generations, progress);
        left -= generations;
    }
    return status;
}

life_status bytes_advance(void *state, run *progress) {
    byte_engine *self = state;
    // On the plane, repeats are left to HashLife, unless the rule has a range, which that cannot run.
    bool may_repeat =
        grid_has_size(&self->cells.context->grid) || self->cells.context->rule->definition.form == FORM_RANGE;
    life_status status = LIFE_OK;
    while (status == LIFE_OK && !int_is_zero(progress->remaining)) {
        if (may_repeat || self->repeat.period != 0) {
            period_skip(&self->repeat, self->cells.context, progress);
        }
        status = take_steps(self, min_i64(run_few_remaining(progress), GENERATIONS_BETWEEN_LOOKS), progress);
    }
    return status == LIFE_STOPPED && int_is_zero(progress->remaining) ? LIFE_OK : status;
}

// What sleeps through a step of several generations may still blink within it, so for those all are woken.
life_status bytes_advance_counting(void *state, run *progress, step_count *counts) {
    byte_engine *self = state;
    const int64_t total = run_few_remaining(progress);
    const int most = most_generations(self->cells.context);
    int64_t alive = 0;
    for (size_t n = 0; n < tile_count(&self->cells); n++) {
        alive += tile_population(&self->cells, tile_at(&self->cells, n));
    }
    memset(counts, 0, (size_t)total * sizeof *counts);
    life_status status = LIFE_OK;
    for (int64_t done = 0; status == LIFE_OK && done < total; done += most) {
        self->changes = counts + done;
        self->cells.settled_for = done == 0 || most > 1 ? 0 : self->cells.settled_for;
        status = step(self, (int)min_i64(total - done, most), progress);
    }
    self->changes = NULL;
    for (int64_t n = 0; n < total; n++) {
        counts[n].alive = alive += counts[n].alive;
    }
    return status == LIFE_STOPPED && int_is_zero(progress->remaining) ? LIFE_OK : status;
}
