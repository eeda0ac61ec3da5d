// Divides the plane among threads, into stripes across the longer side of the tiles that are awake.
#include <string.h>

#include "engines/tiles/tiles.h"

// A stripe is a run of bands. Its lists have some room to spare, for rounding and for a block of numbers.
enum { BANDS_IN_ALL = 1024, SPARE_PLACES = 2 * LARGEST_TILE_GROUP + NUMBERS_PER_BLOCK };

typedef struct {
    int64_t start;
    int width_bits;
    uint32_t tiles[BANDS_IN_ALL];
    uint32_t awake[BANDS_IN_ALL];
} band_counts;

size_t tile_map_count_awake(const tile_map *map) {
    size_t count = 0;
    for (int n = 0; n < map->region_count; n++) {
        count += map->regions[n].awake;
    }
    return count;
}

tile_region *tile_map_region_at(tile_map *map, tile_place place) {
    int index = 0;
    for (int n = 1; n < map->region_count; n++) {
        index += across_stripes(map, place) >= map->regions[n].start;
    }
    return &map->regions[index];
}

static size_t list_awake(const tile_map *map, uint32_t *list) {
    size_t found = 0;
    for (uint32_t number = 1; number < map->count; number++) {
        list[found] = number;
        found += tile_map_is_awake(map, number);
    }
    return found;
}

// The stripes turn only when the other way is far better, since every tile then moves between caches.
static void count_bands(tile_map *map, const uint32_t *awake, size_t count, band_counts *bands) {
    rectangle bounds = rectangle_of_none();
    for (size_t n = 0; n < count; n++) {
        tile_place place = map->places[awake[n]];
        bounds = rectangle_union(bounds, rectangle_sized(place.x, place.y, 1, 1));
    }
    int64_t width = rectangle_width(bounds);
    int64_t height = rectangle_height(bounds);
    map->is_wide = map->is_wide ? width > height / 2 : width / 2 > height;
    bands->start = map->is_wide ? bounds.left : bounds.top;
    while ((map->is_wide ? width : height) >> bands->width_bits >= BANDS_IN_ALL) {
        bands->width_bits++;
    }
    for (uint32_t number = 1; number < map->count; number++) {
        int64_t distance = max_i64(across_stripes(map, map->places[number]) - bands->start, 0);
        int64_t band = min_i64(distance >> bands->width_bits, BANDS_IN_ALL - 1);
        bands->tiles[band]++;
        bands->awake[band] += tile_map_is_awake(map, number);
    }
}

// Each region's lists have room for all of its tiles, and for `added` more.
static void draw_stripes(tile_map *map, const band_counts *bands, size_t awake, size_t added) {
    size_t passed = 0;
    size_t first = 0;
    int64_t band = 0;
    for (int n = 0; n < map->region_count; n++) {
        size_t wanted = awake * (size_t)(n + 1) / (size_t)map->region_count;
        tile_region *region = &map->regions[n];
        region->start = n > 0 ? region[-1].end : INT64_MIN;
        region->first = first;
        for (; band < BANDS_IN_ALL - 1 && (band == 0 || passed + bands->awake[band] / 2 < wanted); band++) {
            passed += bands->awake[band];
            first += bands->tiles[band];
        }
        region->end = n + 1 < map->region_count ? bands->start + (band << bands->width_bits) : INT64_MAX;
        region->awake = 0;
        first = (first + added + SPARE_PLACES) / LARGEST_TILE_GROUP * LARGEST_TILE_GROUP;
    }
}

static void divide_into_stripes(tile_map *map, size_t awake, size_t added) {
    band_counts bands = {0};
    count_bands(map, map->quiet, awake, &bands);
    draw_stripes(map, &bands, awake, added);
    for (size_t n = 0; n < awake; n++) {
        tile_region *region = tile_map_region_at(map, map->places[map->quiet[n]]);
        map->awake[region->first + region->awake++] = map->quiet[n];
    }
    map->limit = map->count + added;
}

void tile_map_divide(tile_map *map, int regions) {
    size_t room_for_each = (map->capacity - map->count) / (size_t)regions;
    bool is_divided = regions > 1 && room_for_each > LEAST_ROOM_OF_REGION && tile_map_count_awake(map) > 0;
    map->region_count = is_divided ? regions : 1;
    map->stepped = 0;
    if (is_divided) {
        divide_into_stripes(map, list_awake(map, map->quiet), room_for_each - SPARE_PLACES);
    } else {
        memset(map->regions, 0, sizeof map->regions);
        map->regions[0].awake = list_awake(map, map->awake);
        map->limit = map->capacity;
    }
}
