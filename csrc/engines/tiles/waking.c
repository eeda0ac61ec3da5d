// Wakes the tiles that can see a step's changes, and lets sleep those that cannot.
//
// From step to step nearly the same tiles are awake, so their list is kept, and only the few that wake or
// fall asleep cost more than a glance. Which those are is a coin toss to the processor, so the loops over all
// tiles have no branch: they write every candidate into a list, and count only those that belong.
#include "engines/tiles/tiles.h"

void tiles_sort_changes(const tile_map *map, tile_region *region) {
    size_t first = region->first;
    size_t end = first + region->awake;
    size_t wakers = 0;
    size_t quiet = 0;
    for (size_t n = first; n < end; n++) {
        uint32_t number = map->awake[n];
        uint32_t changes = map->changes[n];
        map->wakers[first + wakers] = number;
        wakers += (changes & map->asleep[number]) != 0;
        map->quiet[first + quiet] = (uint32_t)n;
        quiet += changes == 0;
    }
    region->wakers = wakers;
    region->quiet = quiet;
}

// While the map has room for all of every waker's neighbours, it gives 0 without counting.
size_t tiles_count_missing(const tile_map *map) {
    size_t most = 0;
    for (int n = 0; n < map->region_count; n++) {
        most += TILES_AROUND * map->regions[n].wakers;
    }
    size_t missing = 0;
    for (int n = 0; !tile_map_has_room(map, most) && n < map->region_count; n++) {
        const uint32_t *wakers = map->wakers + map->regions[n].first;
        for (size_t k = 0; k < TILES_AROUND * map->regions[n].wakers; k++) {
            missing += map->links[wakers[k / TILES_AROUND]].around[k % TILES_AROUND] == 0;
        }
    }
    return missing;
}

// Whether all that waking the tile would touch is in the region.
static inline bool is_well_within(const tile_map *map, const tile_region *region, uint32_t number) {
    if (map->region_count == 1) {
        return true;
    }
    int64_t across = across_stripes(map, map->places[number]);
    return across > region->start && across + 1 < region->end;
}

// Wakers whose neighbours are absent, or at the region's edge, stay in the list for tiles_finish_edges.
static void wake_within(const tile_map *map, tile_region *region) {
    uint32_t *wakers = map->wakers + region->first;
    size_t left = 0;
    for (size_t n = 0; n < region->wakers; n++) {
        uint32_t waker = wakers[n];
        for (uint32_t wanted = map->reach[waker] & map->asleep[waker]; wanted != 0; wanted &= wanted - 1) {
            uint32_t number = map->links[waker].around[__builtin_ctz(wanted)];
            if (number != 0 && is_well_within(map, region, number)) {
                map->awake[region->first + region->awake++] = number;
                tile_map_toggle(map, number);
            }
        }
        wakers[left] = waker;
        left += (map->reach[waker] & map->asleep[waker]) != 0;
    }
    region->wakers = left;
}

static inline bool sees_a_change(const tile_map *map, uint32_t number) {
    uint32_t seen = 0;
    for (int direction = 0; direction < TILES_AROUND; direction++) {
        seen |= map->reach[map->links[number].around[direction]] & 1u << opposite(direction);
    }
    return seen != 0;
}

// A quiet tile at the region's edge leaves the list too, but is not yet asleep: its number goes after the
// wakers.
static void let_sleep_within(const tile_map *map, tile_region *region) {
    enum { AT_EDGE = 1 << 30 };
    uint32_t *quiet = map->quiet + region->first;
    size_t leaving = 0;
    for (size_t n = 0; n < region->quiet; n++) {
        uint32_t place = quiet[n];
        if (is_well_within(map, region, map->awake[place])) {
            quiet[leaving] = place;
            leaving += !sees_a_change(map, map->awake[place]);
        } else {
            quiet[leaving++] = place | AT_EDGE;
        }
    }
    region->quiet = 0;
    // From the last, since each gap is filled from the list's end.
    while (leaving > 0) {
        uint32_t place = quiet[--leaving] & ~AT_EDGE;
        if (place == quiet[leaving]) {
            tile_map_toggle(map, map->awake[place]);
        } else {
            map->wakers[region->first + region->wakers + region->quiet++] = map->awake[place];
        }
        map->awake[place] = map->awake[region->first + --region->awake];
    }
}

void tiles_finish_region(void *context, int64_t index) {
    tiles *plane = context;
    tile_map *map = &plane->map;
    tile_region region = map->regions[index];
    plane->context->kernel->store_tiles(map->next + region.first, map->awake + region.first, region.awake,
                                        map->cells);
    for (size_t n = region.first; n < region.first + region.awake; n++) {
        map->reach[map->awake[n]] = map->changes[n];
    }
    wake_within(map, &region);
    let_sleep_within(map, &region);
    map->regions[index] = region;
}

static void wake_neighbours(tile_map *map, uint32_t waker) {
    for (uint32_t wanted = map->reach[waker] & map->asleep[waker]; wanted != 0; wanted &= wanted - 1) {
        int direction = __builtin_ctz(wanted);
        uint32_t number = map->links[waker].around[direction];
        tile_map_wake(map,
                      number != 0 ? number : tile_map_add(map, tile_toward(map->places[waker], direction)));
    }
}

void tiles_finish_edges(tile_map *map) {
    for (tile_region *region = map->regions; region < map->regions + map->region_count; region++) {
        const uint32_t *left = map->wakers + region->first;
        for (size_t n = 0; n < region->wakers + region->quiet; n++) {
            if (n < region->wakers) {
                wake_neighbours(map, left[n]);
            } else if (sees_a_change(map, left[n])) {
                map->awake[region->first + region->awake++] = left[n];
            } else {
                tile_map_toggle(map, left[n]);
            }
        }
    }
}
