// A large square of cells, of which only the parts near a change are stepped. The census keeps a soup so.
//
// The cells lie in columns as wide as a tile, with rows like a tile's (see tile.h). Four rows of a column are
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

#include "cells/rectangle.h"
#include "cells/tile.h"

// ---- Sets of groups ----
//
// A rectangle of groups counts columns across, and groups down.

// A band is a stretch of all the columns, as many groups high as a word has bits. The bands are odd in
// number, so a soup starts well inside one.
enum { GROUP_COLUMNS = 56, BANDS = 5, BAND_GROUPS = 64, COLUMN_GROUPS = BANDS * BAND_GROUPS };

typedef struct {
    uint64_t columns[BANDS];  // bit x is set if groups[band][x] has any, so that loops can skip the rest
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

enum {
    GROUP_ROWS = TILE_HALO,
    BAND_ROWS = BAND_GROUPS * GROUP_ROWS,
    COLUMN_ROWS = BANDS * BAND_ROWS,
    COLUMN_OVERRUN = 48,  // empty rows round each column, which a kernel may read, or store as they were
    COLUMN_PITCH = COLUMN_ROWS + COLUMN_OVERRUN,
    // The runs of one band are over two groups apart, so each but the last has room there for its halo.
    MOST_RUNS = BANDS * GROUP_COLUMNS * BAND_GROUPS / 4,
    BUFFER_ROWS = BANDS * GROUP_COLUMNS * (BAND_GROUPS + 2) * GROUP_ROWS,
    BUFFER_OVERRUN = 144,
};

typedef struct {
    int band;
    int x;
    int first;  // of its groups in the band
    int groups;
} active_run;

// The first and the last column stay empty.
typedef struct {
    _Alignas(64) uint32_t rows[COLUMN_OVERRUN + GROUP_COLUMNS * COLUMN_PITCH];
    uint32_t buffer[BUFFER_ROWS + BUFFER_OVERRUN];  // this and the runs are the kernel's own
    active_run runs[MOST_RUNS];
    group_set awake;
    group_set changed;    // the kernel adds each group that changes
    group_set guarded;    // it stops after a step in which one of these changes
    bool has_overflowed;  // the cells have reached the edge, and can step no more
} row_group_map;

// Where the rows of a column begin in a band.
static inline int band_start(int band, int x) { return COLUMN_OVERRUN + x * COLUMN_PITCH + band * BAND_ROWS; }

#endif  // CSRC_CELLS_ROW_GROUPS_H_
