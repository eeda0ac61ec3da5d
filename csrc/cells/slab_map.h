// A large square of cells, of which only the parts near a change are stepped. The census keeps a soup so.
//
// The cells lie in columns as wide as a tile, with rows like a tile's (see tile.h). Four rows of a column are
// a slab. A step is four generations, and if that leaves a slab and its margin as they were, the next would
// too. So the slab sleeps, as still lifes and blinkers do, until it sees a change. Awake slabs step in
// ribbons:
//
//          west     own     east
//        | . . . | . . . | . . . |     the margin: a slab above and below, and four cells on each side
//        | . . . | # # # | . . . |     a ribbon of two slabs
//        | . . . | # # # | . . . |
//        | . . . | . . . | . . . |
//
// Each slab has a fixed place, so none is ever made or sought, and to wake one is to set a bit.
#ifndef CSRC_CELLS_SLAB_MAP_H_
#define CSRC_CELLS_SLAB_MAP_H_

#include "cells/slab_set.h"
#include "cells/tile.h"

enum {
    SLAB_ROWS = TILE_HALO,
    BAND_ROWS = BAND_SLABS * SLAB_ROWS,
    COLUMN_ROWS = BANDS * BAND_ROWS,
    COLUMN_OVERRUN = 48,  // empty rows round each column, which a kernel may read, or store as they were
    COLUMN_PITCH = COLUMN_ROWS + COLUMN_OVERRUN,
    // The ribbons of one band are over two slabs apart, so each but the last has room there for its margin.
    MOST_RIBBONS = BANDS * SLAB_COLUMNS * BAND_SLABS / 4,
    TAPE_ROWS = BANDS * SLAB_COLUMNS * (BAND_SLABS + 2) * SLAB_ROWS,
    TAPE_OVERRUN = 144,
};

typedef struct {
    int band;
    int x;
    int first;  // of its slabs in the band
    int slabs;
} ribbon;

// The first and the last column stay empty.
typedef struct {
    _Alignas(64) uint32_t rows[COLUMN_OVERRUN + SLAB_COLUMNS * COLUMN_PITCH];
    uint32_t tape[TAPE_ROWS + TAPE_OVERRUN];  // this and the ribbons are the kernel's own
    ribbon ribbons[MOST_RIBBONS];
    slab_set awake;
    slab_set stirred;  // the kernel adds each slab that changes
    slab_set guarded;  // it stops after a step in which one of these changes
    bool has_spilt;    // the cells have reached the edge, and can step no more
} slab_map;

// Where the rows of a column begin in a band.
static inline int band_start(int band, int x) { return COLUMN_OVERRUN + x * COLUMN_PITCH + band * BAND_ROWS; }

#endif  // CSRC_CELLS_SLAB_MAP_H_
