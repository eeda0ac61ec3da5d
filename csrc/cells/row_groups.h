// A large square of cells, of which only the parts near a change are stepped. The census keeps a soup so.
//
// The cells lie in columns as wide as a tile, with as deep a halo (see tile.h). Four rows of a column are
// a row group, or just a group. A step is four generations, and if that leaves a group and its halo as they
// were, the next would too. So the group sleeps, as still lifes and blinkers do, until it sees a change.
// Awake groups that follow each other in a column are stepped together, as an active run:
//
//          west     own     east
//        | . . . | . . . | . . . |     the halo: a group above and below, and four cells on each side
//        | . . . | # # # | . . . |     a run of two groups
//        | . . . | # # # | . . . |
//        | . . . | . . . | . . . |
//
// Each group has a fixed place, so none is ever made or sought, and to wake one is to set a bit.
#ifndef CSRC_CELLS_ROW_GROUPS_H_
#define CSRC_CELLS_ROW_GROUPS_H_

#include <string.h>

#include "cells/rectangle.h"
#include "cells/tile.h"

// ---- Sets of groups ----
//
// A rectangle of groups counts columns across, and groups down.

// A band is a stretch of all the columns, as many groups high as a word has bits. The bands are odd in
// number, so a soup starts well inside one.
enum { GROUP_COLUMNS = 56, BANDS = 5, BAND_GROUPS = 64, COLUMN_GROUPS = BANDS * BAND_GROUPS };

typedef struct {
    uint64_t columns[BANDS];  // bit x is set if groups[band][x] may have any, so that loops can skip the rest
    uint64_t groups[BANDS][GROUP_COLUMNS];
} group_set;

static inline int lowest_bit(uint64_t bits) { return __builtin_ctzll(bits); }
static inline int highest_bit(uint64_t bits) { return 63 - __builtin_clzll(bits); }
// The lowest set bits that follow each other.
static inline uint64_t lowest_run(uint64_t bits) { return bits & ~(bits + (bits & -bits)); }

static inline uint64_t bits_below(int64_t end) {
    return end <= 0 ? 0 : end >= 64 ? UINT64_MAX : (UINT64_C(1) << end) - 1;
}

// These three take an area within the map. A loop over its bands ends at the first that has no groups of it.
static inline int first_band(rectangle area) { return (int)(area.top / BAND_GROUPS); }
static inline uint64_t columns_of(rectangle area) { return bits_below(area.right) & ~bits_below(area.left); }
static inline uint64_t groups_of(rectangle area, int band) {
    return bits_below(area.bottom - band * BAND_GROUPS) & ~bits_below(area.top - band * BAND_GROUPS);
}

static inline void group_set_include(group_set *set, int band, int x, uint64_t groups) {
    set->groups[band][x] |= groups;
    set->columns[band] |= (uint64_t)(groups != 0) << x;
}

static inline void group_set_replace(group_set *set, int band, int x, uint64_t groups) {
    set->groups[band][x] = 0;
    set->columns[band] &= ~(UINT64_C(1) << x);
    group_set_include(set, band, x, groups);
}

// ---- The cells ----
//
// A row is split in two: its even cells, and its odd ones. Then the cell beside another is at the same bit of
// the other half, or at the next, and a generation takes half as many shifts.
//
//     bit        15 14 | 13 .............  3  2 | 1  0
//     even half   east | 22 .............  2  0 | west
//     odd half    east | 23 .............  3  1 | west
//
// The bits for the halo are 0 in the map. Each half of a group is just one word.

typedef uint16_t half_row;

enum {
    EVEN = 0,
    ODD = 1,
    HALF_SIDE = TILE_SIDE / 2,
    HALF_HALO = TILE_HALO / 2,
    GROUP_ROWS = TILE_HALO,
    BAND_ROWS = BAND_GROUPS * GROUP_ROWS,
    COLUMN_ROWS = BANDS * BAND_ROWS,
    COLUMN_OVERRUN = 64,  // empty rows round each column, which a kernel may read, or store as they were
    COLUMN_PITCH = COLUMN_ROWS + COLUMN_OVERRUN,
    // Some more than the columns take. That is room enough for a buffer, and keeps the same row of different
    // halves and layers at different places in a page, where the processor would confuse them.
    LAYER_ROWS = COLUMN_OVERRUN + GROUP_COLUMNS * COLUMN_PITCH + 1312,
};

// One binary digit of every cell's state. The first and the last column stay empty.
typedef struct {
    _Alignas(64) half_row halves[2][LAYER_ROWS];
} row_layer;

static inline int layers_for(int states) { return highest_bit((uint64_t)states - 1) + 1; }

typedef struct {
    group_set awake;
    group_set changed;    // the kernel adds each group that changes
    group_set guarded;    // it stops after a step in which one of these changes...
    bool is_alarmed;      // ...and sets this
    bool has_overflowed;  // it stops for this too: the cells have reached the edge, and can step no more
    int layer_count;
    row_layer *layers;
} row_group_map;

// Where the rows of a column begin in a band.
static inline size_t band_start(size_t band, size_t x) {
    return COLUMN_OVERRUN + x * COLUMN_PITCH + band * BAND_ROWS;
}

// One half of a group, with a bit for each cell that is not in state 0.
static inline uint64_t occupied_half(const row_group_map *map, int half, size_t first_row) {
    uint64_t any;
    memcpy(&any, map->layers->halves[half] + first_row, sizeof any);
    for (int layer = 1; layer < map->layer_count; layer++) {
        uint64_t digits;
        memcpy(&digits, map->layers[layer].halves[half] + first_row, sizeof digits);
        any |= digits;
    }
    return any;
}

// ---- Several maps at once ----
//
// A step of one soup is so little work that most of its time would go on waiting for each stage to finish.

enum {
    MAPS_AT_ONCE = 6,
    ENOUGH_ROWS = 1024,  // to step without gathering another map's
    // The runs of one band are over two groups apart, so each but the last has room there for its halo.
    MOST_BUFFERED_ROWS = ENOUGH_ROWS + BANDS * GROUP_COLUMNS * (BAND_GROUPS + 2) * GROUP_ROWS,
    MOST_RUN_PARTS = MOST_BUFFERED_ROWS / (3 * GROUP_ROWS),
};

// Some groups of an active run. A long run has several such parts.
typedef struct {
    row_group_map *map;
    half_row *rows;  // in the first layer's even half
    uint32_t in_buffer;
    uint8_t band;
    uint8_t x;
    uint8_t first;  // of its groups in the band
    uint8_t groups;
} run_part;

// The maps are of one rule, and none has overflowed.
typedef struct {
    row_group_map *maps[MAPS_AT_ONCE];
    size_t count;
    int states;
    // The rest is the kernel's own. There is a buffer for each layer, and under decay one more.
    row_layer *buffers;
    run_part parts[MOST_RUN_PARTS];
} row_group_batch;

#endif  // CSRC_CELLS_ROW_GROUPS_H_
