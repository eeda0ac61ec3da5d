// A rectangle of cells as bits: the form in which cells enter and leave every engine.
#ifndef CSRC_CELLS_BITMAP_H_
#define CSRC_CELLS_BITMAP_H_

#include "game_of_life.h"

// The cell (x, y) is bit x % 64 of words[y * stride + x / 64]. Bits past the width are zero.
typedef struct {
    int64_t width;
    int64_t height;
    int64_t stride;
    uint64_t *words;
} bitmap;

// A bitmap whose top-left cell is (x, y) in a universe.
//
// Under a rule with many states, the bits say which cells are not in state 0. That is all that counting and
// measuring need. The states themselves may come too, a byte a cell, in rows as long as the bitmap is wide. A
// visitor is shown both. To write or read the states, give those; the bitmap's words are then not used.
// Without them, every live cell is written in state 1.
typedef struct {
    life_int x;
    life_int y;
    bitmap bits;
    uint8_t *states;
} patch;

// Adding leaves a cell as it is where the patch's is dead.
typedef enum { WRITE_ADD, WRITE_REPLACE } write_mode;

enum { PATCH_SIDE = 64 };  // the most for a patch that a visitor is shown

// Returns LIFE_OK to hear of more patches. Each is valid only during the call.
typedef struct {
    life_status (*visit)(void *context, const patch *cells);
    void *context;
} patch_visitor;

// The lowest `count` bits, for a count from 0 to 64.
static inline uint64_t low_bits(int64_t count) {
    return count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

// How many bits reach to the highest one that is set.
static inline int used_width(uint64_t word) { return word == 0 ? 0 : 64 - __builtin_clzll(word); }

static inline uint64_t mirror_each_byte(uint64_t bits) {
    bits = (bits & 0x0f0f0f0f0f0f0f0f) << 4 | (bits >> 4 & 0x0f0f0f0f0f0f0f0f);
    bits = (bits & 0x3333333333333333) << 2 | (bits >> 2 & 0x3333333333333333);
    return (bits & 0x5555555555555555) << 1 | (bits >> 1 & 0x5555555555555555);
}

// The 64 cells from (x, y) rightwards. Those off the bitmap are dead.
static inline uint64_t bitmap_word(const bitmap *bits, int64_t x, int64_t y) {
    if (y < 0 || y >= bits->height || x <= -64 || x >= bits->width) {
        return 0;
    }
    const uint64_t *row = bits->words + y * bits->stride;
    int64_t next = (x + 64) / 64;
    int shift = (int)(x & 63);
    uint64_t low = next > 0 ? row[next - 1] >> shift : 0;
    return shift > 0 && 64 * next < bits->width ? low | row[next] << (64 - shift) : low;
}

// A mask of the 64 cells from (x, y) rightwards that are on the bitmap.
static inline uint64_t bitmap_cover(const bitmap *bits, int64_t x, int64_t y) {
    bool misses = y < 0 || y >= bits->height || x >= bits->width;
    return misses ? 0 : low_bits(bits->width - x) & ~low_bits(x < 0 ? -x : 0);
}

// Adds 64 cells from (x, y) rightwards, but for those off the bitmap.
static inline void bitmap_add_word(const bitmap *bits, int64_t x, int64_t y, uint64_t word) {
    if ((word & bitmap_cover(bits, x, y)) == 0) {
        return;
    }
    uint64_t kept = word & bitmap_cover(bits, x, y);
    uint64_t *row = bits->words + y * bits->stride;
    int64_t next = (x + 64) / 64;
    int shift = (int)(x & 63);
    if (next > 0) {
        row[next - 1] |= kept << shift;
    }
    if (shift > 0 && 64 * next < bits->width) {
        row[next] |= kept >> (64 - shift);
    }
}

#endif  // CSRC_CELLS_BITMAP_H_
