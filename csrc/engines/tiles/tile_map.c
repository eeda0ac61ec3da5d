// The tiles, a hash table to find them by place, and the list of those that are awake.
#include <string.h>

#include "engines/tiles/tiles.h"

enum {
    LEAST_CAPACITY = 128,
    LEAST_SPARE_IN_COPY = 40,
    MOST_CAPACITY = 1 << 29,
    SLOTS_PER_TILE = 4,
    TILE_BYTES =
        2 * sizeof(tile) + sizeof(tile_place) + sizeof(tile_links) + (SLOTS_PER_TILE + 6) * sizeof(uint32_t),
};

// Further than any cell can go.
static const tile_place NOWHERE = {INT64_C(1) << 58, INT64_C(1) << 58};

// What only a step uses comes last, so that a copy need not touch those pages.
static tile_map allocate_map(size_t least, const life_allocator *allocator) {
    size_t capacity = round_up_size(least, _Alignof(tile) / sizeof(uint32_t));  // which aligns `next`
    tile_map map = {.count = 1, .capacity = capacity};
    map.cells = capacity <= MOST_CAPACITY ? memory_allocate(allocator, capacity, TILE_BYTES) : NULL;
    if (map.cells != NULL) {
        map.places = (void *)(map.cells + capacity);
        map.links = (void *)(map.places + capacity);
        map.asleep = (void *)(map.links + capacity);
        map.reach = map.asleep + capacity;
        map.slots = map.reach + capacity;
        map.awake = map.slots + SLOTS_PER_TILE * capacity;
        map.changes = map.awake + capacity;
        map.wakers = map.changes + capacity;
        map.quiet = map.wakers + capacity;
        map.next = (void *)(map.quiet + capacity);
    }
    return map;
}

void tile_map_free(tile_map *map, const life_allocator *allocator) {
    memory_release(allocator, map->cells, map->capacity, TILE_BYTES);
    *map = (tile_map){0};
}

void tile_map_clear(tile_map *map) {
    memset(map->cells, 0, map->count * sizeof *map->cells);
    memset(map->slots, 0, SLOTS_PER_TILE * map->capacity * sizeof *map->slots);
    map->count = 1;
    tile_map_divide(map, 1);
}

// The slot that holds the place's tile, or the empty one where it would go.
static uint32_t *slot_of(const tile_map *map, tile_place place) {
    uint64_t mixed = (uint64_t)place.x * 0x9e3779b97f4a7c15 + (uint64_t)place.y * 0xc2b2ae3d27d4eb4f;
    size_t size = SLOTS_PER_TILE * map->capacity;
    size_t at = (size_t)(((mixed ^ mixed >> 32) * 0xd6e8feb86659fd93 >> 32) * size >> 32);
    while (map->slots[at] != 0 &&
           (map->places[map->slots[at]].x != place.x || map->places[map->slots[at]].y != place.y)) {
        at = at + 1 < size ? at + 1 : 0;
    }
    return &map->slots[at];
}

uint32_t tile_map_find(const tile_map *map, tile_place place) { return *slot_of(map, place); }

static uint32_t unused_number(tile_map *map) {
    map->reach[map->count] = 0;
    map->asleep[map->count] = (1 << TILES_AROUND) - 1;
    return (uint32_t)map->count++;
}

static uint32_t number_from_block(tile_map *map, tile_region *region) {
    if (region->next_number % NUMBERS_PER_BLOCK == 0) {
        region->next_number = (uint32_t)(map->count + -map->count % NUMBERS_PER_BLOCK);
        while (map->count < region->next_number + NUMBERS_PER_BLOCK) {
            map->places[unused_number(map)] = NOWHERE;
        }
    }
    return region->next_number++;
}

static uint32_t append(tile_map *map, tile_place place) {
    uint32_t number =
        map->region_count > 1 ? number_from_block(map, tile_map_region_at(map, place)) : unused_number(map);
    map->places[number] = place;
    map->links[number].around[TILE_ITSELF] = number;
    *slot_of(map, place) = number;
    return number;
}

uint32_t tile_map_add(tile_map *map, tile_place place) {
    uint32_t number = append(map, place);
    tile_links *links = &map->links[number];
    for (int direction = 0; direction < TILES_AROUND; direction++) {
        uint32_t neighbour =
            direction != TILE_ITSELF ? tile_map_find(map, tile_toward(place, direction)) : number;
        links->around[direction] = neighbour;
        map->asleep[number] ^= (uint32_t)((neighbour != 0) & tile_map_is_awake(map, neighbour)) << direction;
        map->links[neighbour].around[opposite(direction)] = number;
    }
    return number;
}

// Threads would race to write to tile 0. So for an absent neighbour, the tile XORs its own word with 0.
void tile_map_toggle(const tile_map *map, uint32_t number) {
    const tile_links links = map->links[number];
    uint32_t *asleep = map->asleep;
    for (int direction = 0; direction < TILES_AROUND; direction++) {
        uint32_t neighbour = links.around[direction];
        uint32_t is_there = neighbour != 0;
        asleep[neighbour | (number & (is_there - 1))] ^= is_there << opposite(direction);
    }
}

void tile_map_wake(tile_map *map, uint32_t number) {
    if (!tile_map_is_awake(map, number)) {
        tile_region *region = tile_map_region_at(map, map->places[number]);
        map->awake[region->first + region->awake++] = number;
        tile_map_toggle(map, number);
    }
}

// Writes each tile's number in the rebuilt map, or 0, over the idle `wakers`. Returns the new count.
static size_t renumber(const tile_map *map) {
    size_t count = 1;
    for (uint32_t number = 0; number < map->count; number++) {
        bool kept = number != 0 && (tile_map_is_awake(map, number) || !tile_is_empty(&map->cells[number]));
        map->wakers[number] = kept ? (uint32_t)count++ : 0;
    }
    return count;
}

static void carry_over(tile_map *map, const tile_map *source, size_t old) {
    uint32_t number = append(map, source->places[old]);
    map->cells[number] = source->cells[old];
    map->asleep[number] = source->asleep[old];
    map->reach[number] = tile_map_is_awake(map, number) ? UNKNOWN_CHANGE : 0;
    for (int direction = 0; direction < TILES_AROUND; direction++) {
        map->links[number].around[direction] = source->wakers[source->links[old].around[direction]];
    }
}

bool tile_map_rebuild(tile_map *map, const tile_map *source, size_t extra, const life_allocator *allocator) {
    size_t needed = renumber(source) + extra;
    // Most copies are never stepped far, and zeroing spare room is most of what they cost.
    size_t spare = map == source ? needed + LEAST_CAPACITY : needed / 4 + LEAST_SPARE_IN_COPY;
    tile_map rebuilt = allocate_map(needed + spare, allocator);
    if (rebuilt.cells == NULL) {
        rebuilt = allocate_map(needed + needed / 8 + LARGEST_TILE_GROUP + 1, allocator);
    }
    if (rebuilt.cells != NULL) {
        for (size_t old = 1; old < source->count; old++) {
            if (source->wakers[old] != 0) {
                carry_over(&rebuilt, source, old);
            }
        }
        tile_map_divide(&rebuilt, 1);
        tile_map_free(map, allocator);
        *map = rebuilt;
    }
    return rebuilt.cells != NULL;
}
