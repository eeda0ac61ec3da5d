// The one body of every kernel. A thin file for each instruction set defines these, then includes this one:
//
//   KERNEL_TARGET                the attribute that lets a function use the instruction set
//   vec                          64-bit words on which C's operators work
//   GATE3(a, b, c, table)        optional, with HAS_GATE3: any function of three inputs, as one instruction
//   from_west, from_east         optional, with HAS_TWO_WORD_SHIFTS: quicker forms of those in game_of_life.c
//   pick_bytes, and others       optional, with HAS_BYTE_LOOK_UP or HAS_SLOW_BYTE_LOOK_UP: see look_up.h
//   nonzero_words(value)         optional, with HAS_NONZERO_WORDS: a bit for each word that is not 0
//   narrow_words(to, words)      optional, with HAS_FOUR_WORDS: stores the low half of each word
//   count_each_word(value)       optional, with HAS_WORD_COUNTS: how many bits each word has set
//   pick_of_sixteen              optional, with HAS_SIXTEEN_BYTE_LOOK_UP: see step_tree.h
//   align_lanes(low, high, n)    the 32-bit lanes of `low` from lane n on, then those of `high`
//   widen_lanes(first, second)   a word from each 32-bit lane at `first`; after four, from those at `second`
//   zip_low(a, b), zip_high      the first or second half of each granule's lanes, from `a` and `b` in turn
//   load_granules(sources, at)   granule n from sources[n] + at; a granule is 128 bits, or the whole vector
//   store_granules(to, stride, v)  granule n to to + n * stride
//   pack_word, unpack_word       between 64 cells as bytes and as a word
//   LANEWISE                     optional: how to declare the arithmetic in sum_lanes.h, if not INLINE
#ifndef CSRC_KERNELS_BODY_H_
#define CSRC_KERNELS_BODY_H_

#include "cells/byte_map.h"
#include "kernels/apply_stencil.h"
#include "kernels/convert_numbers.h"
#include "kernels/step_bitsliced.h"
#include "kernels/step_block.h"
#include "kernels/step_block_with.h"
#include "kernels/step_bytes.h"
#include "kernels/step_decay.h"
#include "kernels/step_interleaved.h"
#include "kernels/step_leaves.h"
#include "kernels/step_range.h"
#include "kernels/step_row_groups.h"
#include "kernels/step_tiles.h"
#include "kernels/step_tree.h"

static KERNEL_TARGET void copy_bits(uint64_t *to, int to_bit, const uint64_t *from, int from_bit,
                                    uint64_t mask, int64_t words) {
    for (int64_t at = 0; at < words; at += VEC_WORDS) {
        vec bits = from != NULL ? load(from + at) >> from_bit << to_bit : broadcast(0);
        vec old = load(to + at);
        store(to + at, xor_and(old, old ^ bits, broadcast(mask << to_bit)));
    }
}

static KERNEL_TARGET uint64_t count_bits(const void *words, size_t count) {
    uint64_t total = 0;
    for (size_t n = 0; n < count; n++) {
        uint64_t word;
        memcpy(&word, (const char *)words + n * sizeof word, sizeof word);
        total += (uint64_t)__builtin_popcountll(word);
    }
    return total;
}

static KERNEL_TARGET void pack(const uint8_t *cells, int64_t count, uint64_t *words) {
    int64_t whole = count / 64;
    for (int64_t n = 0; n < whole; n++) {
        words[n] = pack_word(cells + 64 * n);
    }
    if (count % 64 != 0) {
        words[whole] = pack_few(cells + 64 * whole, count % 64);
    }
}

static KERNEL_TARGET void unpack(const uint64_t *words, int64_t count, uint8_t *cells) {
    int64_t whole = count / 64;
    for (int64_t n = 0; n < whole; n++) {
        unpack_word(words[n], cells + 64 * n);
    }
    if (count % 64 != 0) {
        unpack_few(words[whole], count % 64, cells + 64 * whole);
    }
}

#define KERNEL_FOR_UNIVERSES(its_name, its_needs)                                                       \
    .name = its_name, .needs = its_needs, .step_block = step_block, .step_block_with = step_block_with, \
    .apply_stencil = apply_stencil, .look_ups_at_once = LOOK_UPS_AT_ONCE, .step_tiles = step_tiles,     \
    .store_tiles = store_tiles, .step_leaves = step_leaves, .step_range = step_range,                   \
    .copy_bits = copy_bits, .count_bits = count_bits, .pack = pack, .unpack = unpack,                   \
    .copy_bytes = copy_bytes, .keep_bytes = keep_bytes, .step_decay = step_decay, .step_tree = step_tree

// With the loops that only arrays/ and the census call.
#define KERNEL_NAMED(name, needs)                                                               \
    {                                                                                           \
        KERNEL_FOR_UNIVERSES(name, needs),                                                      \
            .narrow = narrow, .widen_bytes = widen_bytes, .transpose_tile = transpose_tile,     \
            .step_bitsliced = step_bitsliced, .count_changes = count_changes,                   \
            .compare_bitsliced = compare_bitsliced, .transpose_bitsliced = transpose_bitsliced, \
            .pick_field = pick_field, .step_row_groups = step_row_groups,                       \
            .count_row_groups = count_row_groups, .step_interleaved = step_interleaved,         \
            .apply_chance = apply_chance, .count_interleaved = count_interleaved                \
    }

#endif  // CSRC_KERNELS_BODY_H_
