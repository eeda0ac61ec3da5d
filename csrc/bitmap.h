// A rectangle of cells as bits: the form in which cells enter and leave every engine.
#ifndef CSRC_BITMAP_H_
#define CSRC_BITMAP_H_

#include "game_of_life.h"

// The cell (x, y) is bit x % 64 of words[y * stride + x / 64]. Bits past the width are zero.
typedef struct {
    int64_t width;
    int64_t height;
    int64_t stride;
    uint64_t *words;
} bitmap;

// A bitmap whose top-left cell is (x, y) in a universe.
typedef struct {
    life_int x;
    life_int y;
    bitmap bits;
} patch;

// Returns LIFE_OK to hear of more patches. The words are only lent.
typedef struct {
    life_status (*visit)(void *context, const patch *cells);
    void *context;
} patch_visitor;

// The lowest `count` bits, for a count from 0 to 64.
static inline uint64_t low_bits(int64_t count) {
    return count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

#endif  // CSRC_BITMAP_H_
