// HashLife's smallest square: 32x32 cells, a 32-bit word a row, with the cell x at bit x. Under a rule
// with many states it is 8x8 cells instead, a byte each, and its other half is zero.
#ifndef CSRC_CELLS_LEAF_H_
#define CSRC_CELLS_LEAF_H_

#include "game_of_life.h"

enum { LEAF_LEVEL = 5, LEAF_SIDE = 1 << LEAF_LEVEL };

typedef union {
    _Alignas(64) uint32_t rows[LEAF_SIDE];
    uint8_t states[64];
} leaf;

// Where the row y is kept. The kernel wants rows that are eight apart side by side, so they are shuffled:
//
//     place   0  1  2  3 | 4  5  6  7 | 8  9 10 11 | ... | 28 29 30 31
//     row     0  8 16 24 | 1  9 17 25 | 2 10 18 26 | ... |  7 15 23 31
static inline int64_t leaf_row(int64_t y) { return (y & 7) * 4 + (y >> 3); }

// The row y of the 64x64 cells that four leaves make, as nw, ne, sw, se.
static inline uint64_t row_of_leaves(const leaf *const four[4], int y) {
    const leaf *const *pair = &four[y / LEAF_SIDE * 2];
    int64_t place = leaf_row(y % LEAF_SIDE);
    return (uint64_t)pair[1]->rows[place] << 32 | pair[0]->rows[place];
}

static inline bool leaf_is_empty(const leaf *cells) {
    uint32_t any = 0;
    for (int n = 0; n < LEAF_SIDE; n++) {
        any |= cells->rows[n];
    }
    return any == 0;
}

#endif  // CSRC_CELLS_LEAF_H_
