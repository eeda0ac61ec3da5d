// The byte engine's tiles, and which of them lie under an area.
#include "engines/bytes/bytes.h"

// Under a long range a tile is some ranges wide, so that its halo costs little beside it.
enum { SIDE_PER_RANGE = 10, LEAST_RANGE_SIDE = 128, MOST_SIDE = 1024, LEAST_TILES_TO_SWEEP = 64 };

enum { MOST_SPARE_BYTES = 8 << 20, SPARE_SHARE_OF_CAP = 16 };

static int64_t side_for(const life_rule *rule) {
    int64_t wanted = LEAST_RANGE_SIDE;
    while (wanted < SIDE_PER_RANGE * rule->range && wanted < MOST_SIDE) {
        wanted *= 2;
    }
    tile_method method = method_for(rule);
    return method == BY_SUMS   ? wanted
           : method == BY_TREE ? BYTE_CHUNK - 2
                               : DECAY_BUFFER_SIDE - 2 * MOST_DECAY_GENERATIONS;
}

byte_tile_map byte_tiles_of(const engine_context *context) {
    int64_t side = side_for(context->rule);
    byte_tile_map empty = {.context = context,
                           .side = side,
                           .stride = divide_up(side, BYTE_CHUNK) * BYTE_CHUNK,
                           .tiles = keyed_list_of(&context->allocator, sizeof(byte_tile)),
                           .spare = list_of(&context->allocator, sizeof(uint8_t *))};
    return empty;
}

// ---- One tile ----

static size_t generation_bytes(const byte_tile_map *self, const byte_tile *one) {
    return (size_t)(self->stride * rectangle_height(one->area));
}

// Kernels read up to a chunk past the last row.
static size_t memory_bytes(const byte_tile_map *self, const byte_tile *one) {
    return 2 * generation_bytes(self, one) + BYTE_CHUNK;
}

byte_map tile_cells(const byte_tile_map *self, const byte_tile *one, bool next) {
    byte_map cells = {one->memory + (one->is_swapped != next ? generation_bytes(self, one) : 0),
                      rectangle_width(one->area), rectangle_height(one->area), self->stride};
    return cells;
}

int64_t tile_population(const byte_tile_map *self, byte_tile *one) {
    const kernel *chosen = self->context->kernel;
    byte_map cells = tile_cells(self, one, false);
    if (one->population < 0) {
        one->population = 0;
        one->odd = rule_has_marks(self->context->rule)
                       ? count_odd_bytes(cells.cells, cells.height * cells.stride)
                       : 0;
        for (int64_t done = 0; done < cells.height * cells.stride; done += MOST_SIDE) {
            uint64_t words[MOST_SIDE / 64];
            int64_t count = min_i64(cells.height * cells.stride - done, MOST_SIDE);
            chosen->pack(cells.cells + done, count, words);
            one->population += (int64_t)chosen->count_bits(words, (size_t)count / 64);
        }
    }
    return one->population;
}

// Unless a grid's edge cuts it short.
static size_t whole_tile_bytes(const byte_tile_map *self) {
    return memory_bytes(self, &(byte_tile){.area = rectangle_sized(0, 0, self->side, self->side)});
}

static uint8_t *take_memory(byte_tile_map *self, size_t size) {
    uint8_t **spare = self->spare.items;
    return self->spare.count > 0 && size == whole_tile_bytes(self)
               ? memset(spare[--self->spare.count], 0, size)
               : memory_allocate(&self->context->allocator, size, 1);
}

static void drop_tile(byte_tile_map *self, const byte_tile *one) {
    size_t size = memory_bytes(self, one);
    size_t spare_bytes = (self->spare.count + 1) * size;
    bool is_kept = one->memory != NULL && size == whole_tile_bytes(self) && spare_bytes <= MOST_SPARE_BYTES &&
                   spare_bytes <= self->context->budget.limit / SPARE_SHARE_OF_CAP &&
                   list_append(&self->spare, &one->memory, 1);
    if (!is_kept) {
        memory_release(&self->context->allocator, one->memory, size, 1);
    }
}

// ---- All of them ----

static key_entry key_of(const byte_tile_map *self, int64_t x, int64_t y) {
    key_entry key = {.first = (uint64_t)divide_down(x, self->side),
                     .second = (uint64_t)divide_down(y, self->side)};
    return key;
}

byte_tile *byte_tiles_find(const byte_tile_map *self, int64_t x, int64_t y) {
    return keyed_list_find(&self->tiles, key_of(self, x, y));
}

static byte_tile *add_tile(byte_tile_map *self, int64_t x, int64_t y) {
    int64_t left = divide_down(x, self->side) * self->side;
    int64_t top = divide_down(y, self->side) * self->side;
    rectangle whole = rectangle_sized(left, top, self->side, self->side);
    byte_tile made = {.area = rectangle_overlap(whole, grid_area(&self->context->grid))};
    made.awake = made.change = made.woken = rectangle_of_none();
    made.memory = take_memory(self, memory_bytes(self, &made));
    self->tiles.numbers.failed = false;  // there may be memory by now
    byte_tile *added =
        made.memory != NULL
            ? keyed_list_at(&self->tiles, keyed_list_add(&self->tiles, key_of(self, x, y), &made))
            : NULL;
    if (added == NULL) {
        drop_tile(self, &made);
    }
    return added;
}

byte_tile *byte_tiles_get(byte_tile_map *self, int64_t x, int64_t y) {
    byte_tile *found = byte_tiles_find(self, x, y);
    return found != NULL ? found : add_tile(self, x, y);
}

void byte_tiles_clear(byte_tile_map *self) {
    for (size_t n = 0; n < tile_count(self); n++) {
        drop_tile(self, tile_at(self, n));
    }
    keyed_list_free(&self->tiles);
    self->swept_count = 0;
    self->settled_for = 0;
}

void byte_tiles_free(byte_tile_map *self) {
    uint8_t **spare = self->spare.items;
    for (size_t n = 0; n < self->spare.count; n++) {
        memory_release(&self->context->allocator, spare[n], whole_tile_bytes(self), 1);
    }
    for (size_t n = 0; n < tile_count(self); n++) {
        memory_release(&self->context->allocator, tile_at(self, n)->memory,
                       memory_bytes(self, tile_at(self, n)), 1);
    }
    list_free(&self->spare);
    keyed_list_free(&self->tiles);
    *self = byte_tiles_of(self->context);
}

bool byte_tiles_copy(byte_tile_map *empty, const byte_tile_map *source) {
    bool fits = true;
    for (size_t n = 0; fits && n < tile_count(source); n++) {
        byte_tile *original = tile_at(source, n);
        bool is_needed = tile_population(source, original) > 0;
        byte_tile *copy = is_needed ? add_tile(empty, original->area.left, original->area.top) : NULL;
        if (copy != NULL) {
            memcpy(copy->memory, tile_cells(source, original, false).cells, generation_bytes(empty, copy));
            copy->population = original->population;
            copy->odd = original->odd;
        }
        fits = copy != NULL || !is_needed;
    }
    return fits;
}

static bool has_all_of(const byte_tile_map *whole, const byte_tile_map *part) {
    bool has = true;
    for (size_t n = 0; has && n < tile_count(part); n++) {
        byte_tile *ours = tile_at(part, n);
        const byte_tile *theirs = byte_tiles_find(whole, ours->area.left, ours->area.top);
        has = theirs != NULL
                  ? memcmp(tile_cells(part, ours, false).cells, tile_cells(whole, theirs, false).cells,
                           generation_bytes(part, ours)) == 0
                  : tile_population(part, ours) == 0;
    }
    return has;
}

bool byte_tiles_equals(const byte_tile_map *a, const byte_tile_map *b) {
    return has_all_of(a, b) && has_all_of(b, a);
}

// The table of numbers never needs more room than it had.
void byte_tiles_sweep(byte_tile_map *self) {
    if (tile_count(self) < 2 * self->swept_count + LEAST_TILES_TO_SWEEP) {
        return;
    }
    size_t kept = 0;
    key_map_empty(&self->tiles.numbers);
    for (size_t n = 0; n < tile_count(self); n++) {
        byte_tile *one = tile_at(self, n);
        if (!rectangle_is_empty(one->awake) || tile_population(self, one) > 0) {
            *tile_at(self, kept++) = *one;
            key_map_put(&self->tiles.numbers, key_of(self, one->area.left, one->area.top), (uint32_t)kept);
        } else {
            drop_tile(self, one);
        }
    }
    self->tiles.items.count = self->swept_count = kept;
}

// ---- Overlaps ----

// Along one axis: where a position lies on the grid, and how many from there on are in one tile.
typedef struct {
    int64_t start;
    int64_t length;
    int beyond;  // -1 before the grid's first cell, 1 after its last, and else 0
} axis_overlap;

static axis_overlap axis_overlap_at(const byte_tile_map *self, int64_t position, int64_t grid_side) {
    const life_grid *space = &self->context->grid;
    int beyond = grid_side == 0 ? 0 : (position >= grid_side) - (position < 0);
    int64_t start = beyond != 0 ? remainder_down(position, grid_side) : position;
    int64_t length = self->side - remainder_down(start, self->side);
    length = grid_side != 0 ? min_i64(length, grid_side - start) : length;
    axis_overlap found = {start, length, grid_wraps(space) ? 0 : beyond};
    return found;
}

// Beyond a twisted edge each cell is an overlap of its own, since its neighbours may lie the other way round.
static void meet_across_seam(const life_grid *space, seam way, rectangle part,
                             void (*meet)(void *, const tile_overlap *), void *context) {
    for (int64_t y = part.top; y < part.bottom; y++) {
        for (int64_t x = part.left; x < part.right; x++) {
            rectangle cell = rectangle_sized(x, y, 1, 1);
            rectangle source = seam_source(space, way, cell);
            meet(context, &(tile_overlap){cell, source.left, source.top, false});
        }
    }
}

void for_each_overlap(const byte_tile_map *self, rectangle area,
                      void (*meet)(void *context, const tile_overlap *one), void *context) {
    const life_grid *space = &self->context->grid;
    for (int64_t y = area.top; y < area.bottom;) {
        axis_overlap down = axis_overlap_at(self, y, space->height);
        for (int64_t x = area.left; x < area.right;) {
            axis_overlap across = axis_overlap_at(self, x, space->width);
            rectangle part = rectangle_overlap(area, rectangle_sized(x, y, across.length, down.length));
            bool is_beyond = across.beyond != 0 || down.beyond != 0;
            if (is_beyond && grid_is_twisted(space)) {
                meet_across_seam(space, grid_seam(space, across.beyond, down.beyond), part, meet, context);
            } else {
                meet(context, &(tile_overlap){part, across.start, down.start, is_beyond});
            }
            x += across.length;
        }
        y += down.length;
    }
}
