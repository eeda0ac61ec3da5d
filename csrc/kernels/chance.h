// Chance in a run: which cells are updated, and which are flipped. The processor and the GPU share this file.
//
// Every cell, in every generation, has a random fraction for each of the two purposes. It is hit if that is
// below the chance. The fractions are drawn a binary digit at a time, for 64 cells at once, and a cell is
// decided at the first digit in which it differs from the chance:
//
//     the chance, 0.8125      0 . 1 1 0 1
//     one cell's fraction     0 . 0             below: hit
//     another's               0 . 1 1 1         above: missed
//
// Each digit decides half of those that are left, so a word takes about seven draws, whatever the chance. A
// draw depends only on what it is for, so it does not matter who makes it, or when.
//
// What a seed gives is a promise to users, so none of this may change.
#ifndef CSRC_KERNELS_CHANCE_H_
#define CSRC_KERNELS_CHANCE_H_

#include "base/integer.h"
#include "base/vector.h"

// A chance is a whole number out of 2^63.
enum { CHANCE_DIGITS = 63 };

typedef enum { DRAWS_TO_UPDATE, DRAWS_TO_FLIP } draw_purpose;

// For the step from `generation` to the next. Fields are numbered as they lie in the result.
INLINE uint64_t key_of_draws(uint64_t seed, uint64_t field, uint64_t generation, draw_purpose purpose) {
    return split_mix(split_mix(split_mix(seed, field), generation), purpose);
}

// A field's words are numbered in reading order. Each row starts a new one, and column x is bit x % 64.
INLINE uint64_t word_of_cell(int64_t width, int64_t x, int64_t y) {
    return (uint64_t)(y * ((width + 63) / 64) + x / 64);
}

// The key under which word 0 draws what `word` does. Counting words this way spares a multiplication a draw.
INLINE uint64_t key_from_word(uint64_t key, uint64_t word) { return key + word * 64 * SPLIT_MIX_STRIDE; }

// Draws for `count` words at once, so that the compiler can use vectors. `undecided` has the cells to draw
// for, and is used up.
INLINE void draw_hits(uint64_t chance, const uint64_t *keys, const uint64_t *words, uint64_t *undecided,
                      uint64_t *hits, int count) {
    uint64_t digits_left = chance << 1;
    uint64_t any_undecided = UINT64_MAX;
    for (int n = 0; n < count; n++) {
        hits[n] = chance >> CHANCE_DIGITS ? undecided[n] : 0;
    }
    for (uint64_t digit = 0; digits_left != 0 && any_undecided != 0; digit++, digits_left <<= 1) {
        uint64_t of_chance = digits_left >> 63 ? UINT64_MAX : 0;
        any_undecided = 0;
        for (int n = 0; n < count; n++) {
            uint64_t drawn = split_mix(keys[n], words[n] * 64 + digit);
            hits[n] |= undecided[n] & of_chance & ~drawn;
            undecided[n] &= ~(of_chance ^ drawn);
            any_undecided |= undecided[n];
        }
    }
}

#endif  // CSRC_KERNELS_CHANCE_H_
