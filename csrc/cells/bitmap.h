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

// A mask of the 64 cells from (x, y) rightwards that are on the bitmap.
static inline uint64_t bitmap_cover(const bitmap *bits, int64_t x, int64_t y) {
    bool misses = y < 0 || y >= bits->height || x >= bits->width;
    return misses ? 0 : low_bits(bits->width - x) & ~low_bits(x < 0 ? -x : 0);
}

// The 64 cells from one column rightwards, in every row: their shift and mask are worked out just once. Where
// they lie in a single word, `low` and `high` are both that one.
typedef struct {
    uint64_t *low;
    uint64_t *high;
    int64_t stride;
    int shift;
    uint64_t cover;
} bitmap_strip;

// It must meet the bitmap.
static inline bitmap_strip strip_of(const bitmap *bits, int64_t x) {
    bitmap_strip strip = {bits->words + (x < 0 ? 0 : x / 64),
                          bits->words + (x + 64 < bits->width ? x + 63 : bits->width - 1) / 64, bits->stride,
                          (int)(x & 63), bitmap_cover(bits, x, 0)};
    return strip;
}

static inline uint64_t strip_word(bitmap_strip strip, int64_t y) {
    int64_t at = y * strip.stride;
    return (strip.low[at] >> strip.shift | strip.high[at] << (-strip.shift & 63)) & strip.cover;
}

static inline void strip_add(bitmap_strip strip, int64_t y, uint64_t word) {
    uint64_t *low = strip.low + y * strip.stride;
    uint64_t *high = strip.high + y * strip.stride;
    *low |= (word & strip.cover) << strip.shift;
    *high |= (word & strip.cover) >> (-strip.shift & 63);
}

// The same for one row. Cells off the bitmap read as dead, and are not written.
static inline uint64_t bitmap_word(const bitmap *bits, int64_t x, int64_t y) {
    return bitmap_cover(bits, x, y) != 0 ? strip_word(strip_of(bits, x), y) : 0;
}

static inline void bitmap_add_word(const bitmap *bits, int64_t x, int64_t y, uint64_t word) {
    if ((word & bitmap_cover(bits, x, y)) != 0) {
        strip_add(strip_of(bits, x), y, word);
    }
}

#endif  // CSRC_CELLS_BITMAP_H_
