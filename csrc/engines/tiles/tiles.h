// The tiles engine: the plane as the few 24x24 tiles that hold anything.
//
// A step is four generations, which a tile can run by itself once it has a halo of four cells from its eight
// neighbours. If that leaves it as it was, it sleeps, as still lifes and blinkers do. A tile that changes
// wakes itself and those neighbours whose halos see the change, making any that do not exist. Under a
// diagram, which is slow, it also tells which rows changed, and only a window of rows near those is stepped.
//
// Tiles are numbered from 1 and never freed singly. Now and then the map is rebuilt at a fitting size
// without those that are empty and asleep.
//
// Each thread has a region, which is a stripe of the plane. It steps those tiles, wakes them and puts them to
// sleep, so that little memory passes between the cores. What would touch another region, or add a tile, is
// left to the calling thread at the end of the step.
#ifndef CSRC_ENGINES_TILES_TILES_H_
#define CSRC_ENGINES_TILES_TILES_H_

#include "base/worker_pool.h"
#include "engines/engine.h"

// In tiles: the cell (24 x, 24 y) is the tile's corner.
typedef struct {
    int64_t x;
    int64_t y;
} tile_place;

// For an awake tile, whose next step must then take in all of its rows.
enum { UNKNOWN_CHANGE = 1 << TILE_ITSELF | EVERY_ROW_CHANGED };

// Regions take numbers for new tiles in blocks, so that no two write to one cache line. A number that is not
// yet used looks like an empty tile that is asleep, and far away.
enum { MOST_REGIONS = 8, NUMBERS_PER_BLOCK = 16, LEAST_ROOM_OF_REGION = 256 };

typedef struct {
    int64_t start;  // of the stripe, in tiles
    int64_t end;
    size_t first;  // where its lists start in the map's arrays, and then their lengths
    size_t awake;
    size_t wakers;
    size_t quiet;
    uint32_t next_number;  // in its latest block
} tile_region;

// The arrays share one allocation, which starts at `cells`.
typedef struct {
    size_t count;  // with tile 0
    size_t capacity;
    size_t limit;  // of the count, up to which every region has room in its lists
    tile *cells;
    tile *next;  // like `changes`, in the order of `awake`
    tile_place *places;
    tile_links *links;
    uint32_t *asleep;  // the directions whose tile is asleep or absent
    uint32_t *reach;   // each tile's latest change: see cells/tile.h
    uint32_t *slots;   // an open-addressed table from places to tiles
    uint32_t *awake;
    uint32_t *changes;
    uint32_t *wakers;  // in a step: the tiles whose change a sleeper can see
    uint32_t *quiet;   // in a step: the places in `awake` of the tiles that did not change
    size_t stepped;    // the first awake tiles of each region, which a stopped step has dealt with already
    bool is_wide;      // the stripes lie side by side, rather than one above another
    int region_count;
    tile_region regions[MOST_REGIONS];
} tile_map;

typedef struct {
    const engine_context *context;
    tile_map map;
    // A sleeping tile is known to stay as it is, but only in a step of so many generations, from this phase.
    int stride;  // 0 if nothing is known
    int phase;
    size_t work_since_rebuild;
    size_t work_since_sort;
    int threads;           // for which the map was divided; 0 if that is due again
    int cores;             // see engine_threads
    worker_pool *workers;  // during a run
} tiles;

// ---- step.c ----

life_status tiles_advance(void *state, run *progress);

// ---- waking.c ----

// Lists a region's wakers and its quiet tiles, once `changes` is filled.
void tiles_sort_changes(const tile_map *map, tile_region *region);
size_t tiles_count_missing(const tile_map *map);  // the room that the wakers need for new tiles
// Stores a region's new cells and changes, and does what it can of waking and sleeping. `context` is the
// plane.
void tiles_finish_region(void *context, int64_t index);
void tiles_finish_edges(tile_map *map);  // what the regions have left undone

// ---- tile_map.c ----

// Replaces `map` by one with the tiles of `source` that are awake or hold cells, and room for `extra` more.
// The two may be the same. Without memory, both are left as they were.
bool tile_map_rebuild(tile_map *map, const tile_map *source, size_t extra, const life_allocator *allocator);
void tile_map_free(tile_map *map, const life_allocator *allocator);
void tile_map_clear(tile_map *map);

uint32_t tile_map_find(const tile_map *map, tile_place place);  // 0 if there is none
// The place must be new, and the map must have room. The tile is asleep.
uint32_t tile_map_add(tile_map *map, tile_place place);

void tile_map_wake(tile_map *map, uint32_t number);  // unless it is awake
// Tells a tile and its neighbours that it has woken, or fallen asleep.
void tile_map_toggle(const tile_map *map, uint32_t number);

// ---- regions.c ----

// Makes regions with about as many awake tiles each; or just one, in a map that is nearly full. It also puts
// their lists in order, which waking and sleeping shuffle, so that neighbours are stepped while they are in
// the cache.
void tile_map_divide(tile_map *map, int regions);
size_t tile_map_count_awake(const tile_map *map);
tile_region *tile_map_region_at(tile_map *map, tile_place place);

static inline int64_t across_stripes(const tile_map *map, tile_place place) {
    return map->is_wide ? place.x : place.y;
}

// Some places stay free, for a kernel to fill its last group, and for each region's block.
static inline bool tile_map_has_room(const tile_map *map, size_t added) {
    size_t blocks = map->region_count > 1 ? (size_t)map->region_count + 1 : 0;
    return map->count + added + LARGEST_TILE_GROUP + blocks * NUMBERS_PER_BLOCK <= map->limit;
}

static inline int opposite(int direction) { return TILES_AROUND - 1 - direction; }

static inline bool tile_map_is_awake(const tile_map *map, uint32_t number) {
    return (map->asleep[number] >> TILE_ITSELF & 1) == 0;
}

// The cells of some rows, laid over each other.
static inline uint32_t or_of_rows(const tile *cells, int first, int count) {
    uint32_t any = 0;
    for (int y = first; y < first + count; y++) {
        any |= cells->rows[y];
    }
    return any;
}

static inline bool tile_is_empty(const tile *cells) { return or_of_rows(cells, 0, TILE_SIDE) == 0; }

static inline tile_place tile_toward(tile_place place, int direction) {
    tile_place neighbour = {place.x + direction % 3 - 1, place.y + direction / 3 - 1};
    return neighbour;
}

#endif  // CSRC_ENGINES_TILES_TILES_H_
