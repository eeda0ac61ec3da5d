#include "engines/bytes/patchwork.h"

// A square is some ranges wide, so that its margin costs little beside it.
enum { SIDE_PER_RANGE = 10, LEAST_RANGE_SIDE = 128, MOST_SIDE = 1024, LEAST_SQUARES_TO_SWEEP = 64 };

static int64_t side_for(const automaton *rule) {
    int64_t wanted = LEAST_RANGE_SIDE;
    while (wanted < SIDE_PER_RANGE * rule->range && wanted < MOST_SIDE) {
        wanted *= 2;
    }
    rule_form form = rule->definition.form;
    return form == FORM_RANGE  ? wanted
           : form == FORM_TREE ? BYTE_CHUNK - 2
                               : DECAY_WINDOW_SIDE - 2 * MOST_DECAY_GENERATIONS;
}

patchwork patchwork_of(const engine_context *context) {
    int64_t side = side_for(&context->rule);
    patchwork empty = {.context = context,
                       .side = side,
                       .stride = divide_up(side, BYTE_CHUNK) * BYTE_CHUNK,
                       .squares = list_of(&context->allocator, sizeof(square)),
                       .numbers = {.allocator = &context->allocator}};
    return empty;
}

// ---- One square ----

static size_t generation_bytes(const patchwork *self, const square *one) {
    return (size_t)(self->stride * rectangle_height(one->area));
}

// Kernels read up to a chunk past the last row.
static size_t memory_bytes(const patchwork *self, const square *one) {
    return 2 * generation_bytes(self, one) + BYTE_CHUNK;
}

byte_map square_cells(const patchwork *self, const square *one, bool next) {
    byte_map cells = {one->memory + (one->is_swapped != next ? generation_bytes(self, one) : 0),
                      rectangle_width(one->area), rectangle_height(one->area), self->stride};
    return cells;
}

int64_t square_population(const patchwork *self, square *one) {
    const kernel *chosen = self->context->kernel;
    byte_map cells = square_cells(self, one, false);
    if (one->population < 0) {
        one->population = 0;
        for (int64_t done = 0; done < cells.height * cells.stride; done += MOST_SIDE) {
            uint64_t words[MOST_SIDE / 64];
            int64_t count = min_i64(cells.height * cells.stride - done, MOST_SIDE);
            chosen->pack(cells.cells + done, count, words);
            one->population += (int64_t)chosen->count_bits(words, (size_t)count / 64);
        }
    }
    return one->population;
}

static void free_square(const patchwork *self, const square *one) {
    memory_release(&self->context->allocator, one->memory, memory_bytes(self, one), 1);
}

// ---- All of them ----

static key_entry key_of(const patchwork *self, int64_t x, int64_t y) {
    key_entry key = {.first = (uint64_t)divide_down(x, self->side),
                     .second = (uint64_t)divide_down(y, self->side)};
    return key;
}

square *patchwork_find(const patchwork *self, int64_t x, int64_t y) {
    uint32_t number = key_map_get(&self->numbers, key_of(self, x, y));
    return number != 0 ? square_at(self, number - 1) : NULL;
}

static square *add_square(patchwork *self, int64_t x, int64_t y) {
    int64_t left = divide_down(x, self->side) * self->side;
    int64_t top = divide_down(y, self->side) * self->side;
    rectangle whole = {left, top, left + self->side, top + self->side};
    square made = {.area = rectangle_overlap(whole, grid_area(&self->context->grid))};
    made.awake = made.change = made.woken = rectangle_of_none();
    made.memory = memory_allocate(&self->context->allocator, memory_bytes(self, &made), 1);
    square *added = made.memory != NULL ? list_extend(&self->squares, 1) : NULL;
    if (added != NULL) {
        *added = made;
        self->numbers.failed = false;
        key_map_put(&self->numbers, key_of(self, x, y), (uint32_t)self->squares.count);
        self->squares.count -= self->numbers.failed;
        added = self->numbers.failed ? NULL : added;
    }
    if (added == NULL) {
        free_square(self, &made);
    }
    return added;
}

square *patchwork_get(patchwork *self, int64_t x, int64_t y) {
    square *found = patchwork_find(self, x, y);
    return found != NULL ? found : add_square(self, x, y);
}

void patchwork_clear(patchwork *self) {
    for (size_t n = 0; n < self->squares.count; n++) {
        free_square(self, square_at(self, n));
    }
    list_free(&self->squares);
    key_map_free(&self->numbers);
    *self = patchwork_of(self->context);
}

bool patchwork_copy(patchwork *empty, const patchwork *source) {
    bool fits = true;
    for (size_t n = 0; fits && n < source->squares.count; n++) {
        square *original = square_at(source, n);
        bool is_needed = square_population(source, original) > 0;
        square *copy = is_needed ? add_square(empty, original->area.left, original->area.top) : NULL;
        if (copy != NULL) {
            memcpy(copy->memory, square_cells(source, original, false).cells, generation_bytes(empty, copy));
            copy->population = original->population;
        }
        fits = copy != NULL || !is_needed;
    }
    return fits;
}

static bool has_all_of(const patchwork *whole, const patchwork *part) {
    bool has = true;
    for (size_t n = 0; has && n < part->squares.count; n++) {
        square *ours = square_at(part, n);
        const square *theirs = patchwork_find(whole, ours->area.left, ours->area.top);
        has = theirs != NULL
                  ? memcmp(square_cells(part, ours, false).cells, square_cells(whole, theirs, false).cells,
                           generation_bytes(part, ours)) == 0
                  : square_population(part, ours) == 0;
    }
    return has;
}

bool patchwork_equals(const patchwork *a, const patchwork *b) { return has_all_of(a, b) && has_all_of(b, a); }

// The table of numbers never needs more room than it had.
void patchwork_sweep(patchwork *self) {
    if (self->squares.count < 2 * self->swept_count + LEAST_SQUARES_TO_SWEEP) {
        return;
    }
    size_t kept = 0;
    key_map_empty(&self->numbers);
    for (size_t n = 0; n < self->squares.count; n++) {
        square *one = square_at(self, n);
        if (!rectangle_is_empty(one->awake) || square_population(self, one) > 0) {
            *square_at(self, kept++) = *one;
            key_map_put(&self->numbers, key_of(self, one->area.left, one->area.top), (uint32_t)kept);
        } else {
            free_square(self, one);
        }
    }
    self->squares.count = self->swept_count = kept;
}

// ---- Scraps ----

// Along one axis: where a position lies on the grid, and how many from there on are in one square.
typedef struct {
    int64_t start;
    int64_t length;
    int beyond;  // -1 before the grid's first cell, 1 after its last, and else 0
} strand;

static strand strand_at(const patchwork *self, int64_t position, int64_t grid_side) {
    const grid *space = &self->context->grid;
    int beyond = grid_side == 0 ? 0 : (position >= grid_side) - (position < 0);
    int64_t start = beyond != 0 ? remainder_down(position, grid_side) : position;
    int64_t length = self->side - remainder_down(start, self->side);
    length = grid_side != 0 ? min_i64(length, grid_side - start) : length;
    strand found = {start, length, grid_wraps(space) ? 0 : beyond};
    return found;
}

// Beyond a twisted edge each cell is a scrap of its own, since its neighbours may lie the other way round.
static void meet_across_seam(const grid *space, seam way, rectangle part, void (*meet)(void *, const scrap *),
                             void *context) {
    for (int64_t y = part.top; y < part.bottom; y++) {
        for (int64_t x = part.left; x < part.right; x++) {
            rectangle cell = {x, y, x + 1, y + 1};
            rectangle source = seam_source(space, way, cell);
            meet(context, &(scrap){cell, source.left, source.top, false});
        }
    }
}

void for_each_scrap(const patchwork *self, rectangle area, void (*meet)(void *context, const scrap *one),
                    void *context) {
    const grid *space = &self->context->grid;
    for (int64_t y = area.top; y < area.bottom;) {
        strand down = strand_at(self, y, space->height);
        for (int64_t x = area.left; x < area.right;) {
            strand across = strand_at(self, x, space->width);
            rectangle part = rectangle_overlap(area, (rectangle){x, y, x + across.length, y + down.length});
            bool is_beyond = across.beyond != 0 || down.beyond != 0;
            if (is_beyond && grid_is_twisted(space)) {
                meet_across_seam(space, grid_seam(space, across.beyond, down.beyond), part, meet, context);
            } else {
                meet(context, &(scrap){part, across.start, down.start, is_beyond});
            }
            x += across.length;
        }
        y += down.length;
    }
}
