#include "tile_map.h"

#include <string.h>

enum {
    LEAST_CAPACITY = 128,
    MOST_CAPACITY = 1 << 30,
    TILE_BYTES =
        2 * sizeof(tile) + sizeof(tile_place) + sizeof(tile_links) + 5 * sizeof(uint32_t) + sizeof(bool),
};

static tile_map allocate_map(size_t capacity, const life_allocator *allocator) {
    tile_map map = {.count = 1, .capacity = capacity};
    map.cells = capacity <= MOST_CAPACITY ? memory_allocate(allocator, capacity, TILE_BYTES) : NULL;
    if (map.cells != NULL) {
        map.next = map.cells + capacity;
        map.places = (void *)(map.next + capacity);
        map.links = (void *)(map.places + capacity);
        map.slots = (void *)(map.links + capacity);
        map.awake = map.slots + 2 * capacity;
        map.waking = map.awake + capacity;
        map.changes = (void *)(map.waking + capacity);
        map.is_waking = (void *)(map.changes + capacity);
    }
    return map;
}

void tile_map_free(tile_map *map, const life_allocator *allocator) {
    memory_release(allocator, map->cells, map->capacity, TILE_BYTES);
    *map = (tile_map){0};
}

void tile_map_clear(tile_map *map) {
    memset(map->cells, 0, map->count * sizeof *map->cells);
    memset(map->slots, 0, 2 * map->capacity * sizeof *map->slots);
    map->count = 1;
    map->awake_count = 0;
}

// The slot that holds the place's tile, or the empty one where it would go.
static uint32_t *slot_of(const tile_map *map, tile_place place) {
    uint64_t mixed = (uint64_t)place.x * 0x9e3779b97f4a7c15 + (uint64_t)place.y * 0xc2b2ae3d27d4eb4f;
    size_t size = 2 * map->capacity;
    size_t at = (size_t)(((mixed ^ mixed >> 32) * 0xd6e8feb86659fd93 >> 32) * size >> 32);
    while (map->slots[at] != 0 &&
           (map->places[map->slots[at]].x != place.x || map->places[map->slots[at]].y != place.y)) {
        at = at + 1 < size ? at + 1 : 0;
    }
    return &map->slots[at];
}

uint32_t tile_map_find(const tile_map *map, tile_place place) { return *slot_of(map, place); }

static uint32_t append(tile_map *map, tile_place place) {
    uint32_t number = (uint32_t)map->count++;
    map->places[number] = place;
    *slot_of(map, place) = number;
    return number;
}

uint32_t tile_map_add(tile_map *map, tile_place place) {
    uint32_t number = append(map, place);
    tile_links links = {0};
    for (int direction = 0; direction < TILES_AROUND; direction++) {
        uint32_t neighbour = tile_map_find(map, tile_toward(place, direction));
        int back = TILES_AROUND - 1 - direction;
        links.around[direction] = neighbour;
        links.absent |= (uint32_t)(neighbour == 0) << direction;
        map->links[neighbour].around[back] = number;
        map->links[neighbour].absent &= ~(1u << back);
    }
    map->links[number] = links;
    return number;
}

// Writes each tile's number in the rebuilt map, or 0, over the idle `waking`. Returns the new count.
static size_t renumber(const tile_map *map) {
    uint32_t *numbers = map->waking;
    size_t count = 1;
    for (size_t number = 0; number < map->count; number++) {
        numbers[number] = 0;
    }
    for (size_t n = 0; n < map->awake_count; n++) {
        numbers[map->awake[n]] = 1;
    }
    for (size_t number = 1; number < map->count; number++) {
        numbers[number] = numbers[number] != 0 || !tile_is_empty(&map->cells[number]) ? (uint32_t)count++ : 0;
    }
    return count;
}

static void carry_over(tile_map *map, const tile_map *source, size_t old) {
    uint32_t number = append(map, source->places[old]);
    map->cells[number] = source->cells[old];
    for (int direction = 0; direction < TILES_AROUND; direction++) {
        uint32_t neighbour = source->waking[source->links[old].around[direction]];
        map->links[number].around[direction] = neighbour;
        map->links[number].absent |= (uint32_t)(neighbour == 0) << direction;
    }
}

bool tile_map_rebuild(tile_map *map, const tile_map *source, size_t extra, const life_allocator *allocator) {
    size_t needed = renumber(source) + extra;
    tile_map rebuilt = allocate_map(2 * needed + LEAST_CAPACITY, allocator);
    if (rebuilt.cells == NULL) {
        rebuilt = allocate_map(needed + needed / 8 + LARGEST_TILE_GROUP + 1, allocator);
    }
    if (rebuilt.cells != NULL) {
        for (size_t old = 1; old < source->count; old++) {
            if (source->waking[old] != 0) {
                carry_over(&rebuilt, source, old);
            }
        }
        for (size_t n = 0; n < source->awake_count; n++) {
            rebuilt.awake[rebuilt.awake_count++] = source->waking[source->awake[n]];
        }
        tile_map_free(map, allocator);
        *map = rebuilt;
    }
    return rebuilt.cells != NULL;
}
