// The tiles engine's table: moving cells in and out of tiles. tiles.h explains the engine.
#include <string.h>

#include "engines/tiles/tiles.h"

static const uint64_t TILE_BITS = (1 << TILE_SIDE) - 1;

static engine_answer tiles_accepts(const life_rule *rule, const life_grid *space) {
    return engine_answer_for(grid_is_plane(space), !rule_needs_bytes(&rule->definition));
}

static void tiles_destroy(void *state) {
    tiles *plane = state;
    tile_map_free(&plane->map, &plane->context->allocator);
    memory_release(&plane->context->allocator, plane, 1, sizeof *plane);
}

static void *tiles_copy(void *state, const engine_context *context) {
    const tiles *original = state;
    tiles *plane = memory_allocate(&context->allocator, 1, sizeof *plane);
    if (plane != NULL) {
        *plane = (tiles){.context = context, .stride = original->stride, .phase = original->phase};
        if (!tile_map_rebuild(&plane->map, &original->map, 0, &context->allocator)) {
            tiles_destroy(plane);
            plane = NULL;
        }
    }
    return plane;
}

static void *tiles_create(const engine_context *context) { return tiles_copy(&(tiles){0}, context); }

static void tiles_rule_changed(void *state) {
    tiles *plane = state;
    plane->stride = 0;
}

static void tiles_clear(void *state) {
    tiles *plane = state;
    tile_map_clear(&plane->map);
    plane->stride = 0;
    plane->work_since_rebuild = 0;
    plane->threads = 0;
}

static rectangle rectangle_of_tile(tile_place place) {
    return rectangle_sized(place.x * TILE_SIDE, place.y * TILE_SIDE, TILE_SIDE, TILE_SIDE);
}

static uint32_t new_tile(tiles *plane, tile_place place) {
    tile_map *map = &plane->map;
    bool fits = tile_map_has_room(map, 1) || tile_map_rebuild(map, map, 1, &plane->context->allocator);
    return fits ? tile_map_add(map, place) : 0;
}

// Only the tiles that can see an edit need to wake. Without room for them, the next step wakes them all.
static void wake_around(tiles *plane, tile_place place) {
    tile_map *map = &plane->map;
    map->stepped = 0;
    plane->stride = tile_map_has_room(map, TILES_AROUND) ? plane->stride : 0;
    for (int direction = 0; plane->stride != 0 && direction < TILES_AROUND; direction++) {
        uint32_t number = tile_map_find(map, tile_toward(place, direction));
        number = number != 0 ? number : tile_map_add(map, tile_toward(place, direction));
        tile_map_wake(map, number);
        map->reach[number] |= UNKNOWN_CHANGE;
    }
}

static bool write_tile(tiles *plane, tile_place place, const bitmap *bits, rectangle area, write_mode mode) {
    rectangle own = rectangle_of_tile(place);
    rectangle shared = rectangle_overlap(own, area);
    const bitmap_strip strip = strip_of(bits, own.left - area.left);
    uint64_t replaced = mode == WRITE_REPLACE ? strip.cover & TILE_BITS : 0;
    uint32_t rows[TILE_SIDE] = {0};
    uint32_t any = 0;
    for (int64_t y = shared.top; y < shared.bottom; y++) {
        rows[y - own.top] = (uint32_t)(strip_word(strip, y - area.top) & TILE_BITS);
        any |= rows[y - own.top];
    }
    uint32_t number = any != 0 || replaced != 0 ? tile_map_find(&plane->map, place) : 0;
    number = number == 0 && any != 0 ? new_tile(plane, place) : number;
    for (int64_t y = shared.top; number != 0 && y < shared.bottom; y++) {
        uint32_t *row = &plane->map.cells[number].rows[y - own.top];
        *row = (*row & ~(uint32_t)(replaced << TILE_HALO)) | rows[y - own.top] << TILE_HALO;
    }
    if (number != 0) {
        wake_around(plane, place);
    }
    return number != 0 || any == 0;
}

static life_status tiles_write(void *state, const patch *cells, write_mode mode) {
    tiles *plane = state;
    rectangle area = rectangle_of_patch(cells);
    rectangle places = rectangle_in_tiles(area, TILE_SIDE, TILE_SIDE);
    bool fits = true;
    for (int64_t y = places.top; fits && !rectangle_is_empty(area) && y < places.bottom; y++) {
        for (int64_t x = places.left; fits && x < places.right; x++) {
            fits = write_tile(plane, (tile_place){x, y}, &cells->bits, area, mode);
        }
    }
    return fits ? LIFE_OK : LIFE_NO_MEMORY;
}

// Waking may add tiles, which are empty, but never moves those that are there.
static life_status tiles_erase(void *state, const life_box *box) {
    tiles *plane = state;
    rectangle area = rectangle_of_box(box);
    uint64_t zero = 0;
    for (size_t number = 1; number < plane->map.count; number++) {
        rectangle shared = rectangle_overlap(rectangle_of_tile(plane->map.places[number]), area);
        if (!rectangle_is_empty(shared) && !tile_is_empty(&plane->map.cells[number])) {
            bitmap bits = {rectangle_width(shared), rectangle_height(shared), 0, &zero};
            write_tile(plane, plane->map.places[number], &bits, shared, WRITE_REPLACE);
        }
    }
    return LIFE_OK;
}

static uint64_t row_of(const tile *cells, int64_t y) { return cells->rows[y] >> TILE_HALO; }

static bitmap bitmap_of_tile(const tile *cells, uint64_t words[TILE_SIDE]) {
    for (int y = 0; y < TILE_SIDE; y++) {
        words[y] = row_of(cells, y);
    }
    bitmap bits = {TILE_SIDE, TILE_SIDE, 1, words};
    return bits;
}

static void read_tile(const tile_map *map, tile_place place, const bitmap *bits, rectangle area) {
    uint32_t number = tile_map_find(map, place);
    rectangle own = rectangle_of_tile(place);
    rectangle shared = rectangle_overlap(own, area);
    const bitmap_strip strip = strip_of(bits, own.left - area.left);
    for (int64_t y = shared.top; number != 0 && y < shared.bottom; y++) {
        strip_add(strip, y - area.top, row_of(&map->cells[number], y - own.top));
    }
}

static void tiles_read(void *state, const patch *cells) {
    const tiles *plane = state;
    rectangle area = rectangle_of_patch(cells);
    rectangle places = rectangle_in_tiles(area, TILE_SIDE, TILE_SIDE);
    for (int64_t y = places.top; !rectangle_is_empty(area) && y < places.bottom; y++) {
        for (int64_t x = places.left; x < places.right; x++) {
            read_tile(&plane->map, (tile_place){x, y}, &cells->bits, area);
        }
    }
}

static life_status visit_within(const tile_map *map, rectangle wanted, const patch_visitor *visitor) {
    life_status status = LIFE_OK;
    for (size_t number = 1; status == LIFE_OK && number < map->count; number++) {
        rectangle own = rectangle_of_tile(map->places[number]);
        if (!rectangle_is_empty(rectangle_overlap(own, wanted)) && !tile_is_empty(&map->cells[number])) {
            uint64_t words[TILE_SIDE];
            patch cells = {life_int_of(own.left), life_int_of(own.top),
                           bitmap_of_tile(&map->cells[number], words), NULL};
            status = visitor->visit(visitor->context, &cells);
        }
    }
    return status;
}

static life_status tiles_visit(void *state, const patch_visitor *visitor) {
    const tiles *plane = state;
    return visit_within(&plane->map, rectangle_of_all(), visitor);
}

static void tiles_count_densities(void *state, density_map *map) {
    const tiles *plane = state;
    patch_visitor counter = density_visitor(map);
    visit_within(&plane->map, density_area(map), &counter);
}

static life_status tiles_population(void *state, life_int *out) {
    const tiles *plane = state;
    size_t words = plane->map.count * (sizeof(tile) / sizeof(uint64_t));
    *out = life_int_of((int64_t)plane->context->kernel->count_bits(plane->map.cells, words));
    return LIFE_OK;
}

// Most tiles lie within the bounds of those before them, and need not be looked at.
static life_status tiles_bounds(void *state, life_box *out) {
    const tiles *plane = state;
    const tile_map *map = &plane->map;
    rectangle bounds = rectangle_of_none();
    for (size_t number = 1; number < map->count; number++) {
        rectangle own = rectangle_of_tile(map->places[number]);
        if (!rectangle_covers(bounds, own) && !tile_is_empty(&map->cells[number])) {
            uint64_t words[TILE_SIDE];
            bitmap bits = bitmap_of_tile(&map->cells[number], words);
            bounds = rectangle_union(bounds, bitmap_bounds(&bits, own.left, own.top));
        }
    }
    *out = box_of_rectangle(bounds);
    return LIFE_OK;
}

// The tile at the same place as tile `number` of another map. Maps that were filled alike are numbered alike.
static uint32_t find_twin(const tile_map *map, const tile_map *other, size_t number) {
    tile_place place = other->places[number];
    bool is_alike =
        number < map->count && map->places[number].x == place.x && map->places[number].y == place.y;
    return is_alike ? (uint32_t)number : tile_map_find(map, place);
}

static bool tiles_equals(const void *state, const void *other) {
    const tiles *first = state;
    const tiles *second = other;
    bool equal = true;
    for (size_t n = 1; equal && n < first->map.count; n++) {
        const tile *theirs = &second->map.cells[find_twin(&second->map, &first->map, n)];
        equal = memcmp(&first->map.cells[n], theirs, sizeof *theirs) == 0;
    }
    return equal;
}

static void combine_tile(tile *ours, const tile *theirs, venn_regions kept) {
    tile both;
    for (int y = 0; y < TILE_SIDE; y++) {
        both.rows[y] = (uint32_t)venn_word(kept, ours->rows[y], theirs->rows[y]);
    }
    *ours = both;
}

static life_status tiles_combine(void *state, const void *other, venn_regions kept) {
    tiles *plane = state;
    const tiles *second = other;
    const tile_map *theirs = &second->map;
    bool fits = true;
    plane->stride = 0;
    for (size_t number = 1; !kept.first_only && number < plane->map.count; number++) {
        if (tile_map_find(theirs, plane->map.places[number]) == 0) {
            plane->map.cells[number] = (tile){{0}};
        }
    }
    for (size_t n = 1; fits && n < theirs->count; n++) {
        uint32_t number = tile_map_find(&plane->map, theirs->places[n]);
        bool is_new = number == 0 && kept.second_only && !tile_is_empty(&theirs->cells[n]);
        number = is_new ? new_tile(plane, theirs->places[n]) : number;
        fits = number != 0 || !is_new;
        if (number != 0) {
            combine_tile(&plane->map.cells[number], &theirs->cells[n], kept);
        }
    }
    return fits ? LIFE_OK : LIFE_NO_MEMORY;
}

const engine_table tiles_engine = {
    .kind = LIFE_ENGINE_TILES,
    .name = "tiles",
    .coordinate_bits = 60,  // which leaves 2^62 generations before 64 bits overflow
    .accepts = tiles_accepts,
    .create = tiles_create,
    .copy = tiles_copy,
    .destroy = tiles_destroy,
    .clear = tiles_clear,
    .rule_changed = tiles_rule_changed,
    .write = tiles_write,
    .erase = tiles_erase,
    .read = tiles_read,
    .visit = tiles_visit,
    .count_densities = tiles_count_densities,
    .population = tiles_population,
    .bounds = tiles_bounds,
    .advance = tiles_advance,
    .combine = tiles_combine,
    .equals = tiles_equals,
};
