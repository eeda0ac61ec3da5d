// Steps bytes by a decision tree. A cell whose whole neighbourhood is in state 0 stays so, and is passed
// over.
#ifndef CSRC_KERNELS_STEP_TREE_H_
#define CSRC_KERNELS_STEP_TREE_H_

#include "kernels/gates.h"

// No walk depends on another, so the processor makes several at once.
INLINE void walk_row(const state_tree *tree, int neighbours, const uint8_t *first, int64_t stride,
                     uint64_t wanted, uint8_t *next) {
    const uint32_t *entries = tree->entries.items;
    const uint32_t root = tree->root;
    for (uint64_t rest = wanted; rest != 0; rest &= rest - 1) {
        int x = __builtin_ctzll(rest);
        next[x] = (uint8_t)state_tree_walk(entries, root, neighbours, first + x, stride);
    }
}

INLINE void match_row(matcher *table, const uint8_t *first, int64_t stride, uint64_t wanted, uint8_t *next) {
    for (uint64_t rest = wanted; rest != 0; rest &= rest - 1) {
        int x = __builtin_ctzll(rest);
        next[x] = (uint8_t)matcher_next(table, first + x, stride);
    }
}

#ifdef HAS_SIXTEEN_BYTE_LOOK_UP

// pick_of_sixteen gives table[index] for each byte whose index is one of sixteen from `first` on, else 0.
// With that a small tree is walked by all the cells of a vector at once. No sum of bytes carries, since all
// are below 256.
INLINE bool look_up_row(const state_tree *tree, const uint8_t *first, int64_t stride, uint64_t wanted,
                        uint8_t *next) {
    enum { PARTS_OF_CHUNK = BYTE_CHUNK / sizeof(vec), LEAST_CELLS_WORTH_IT = 6 };
    bool is_worth_it = tree->is_small && __builtin_popcountll(wanted) >= LEAST_CELLS_WORTH_IT;
    vec at[PARTS_OF_CHUNK] = {0};
    for (int n = MOST_NEIGHBOURS - tree->neighbours; is_worth_it && n < PLACES; n++) {
        const uint8_t *cells = first + TREE_PLACES[n] / 3 * stride + TREE_PLACES[n] % 3;
#pragma GCC unroll 4
        for (size_t part = 0; part < PARTS_OF_CHUNK; part++) {
            vec indices = at[part] + load(cells + part * sizeof(vec));
            at[part] = broadcast(0);
            for (int entry = 0; entry < tree->small[n].count; entry += 16) {
                at[part] |= pick_of_sixteen(tree->small[n].entries, entry, indices);
            }
        }
    }
    memcpy(next, at, BYTE_CHUNK);
    return is_worth_it;
}

#else

INLINE bool look_up_row(const state_tree *tree, const uint8_t *first, int64_t stride, uint64_t wanted,
                        uint8_t *next) {
    (void)tree, (void)first, (void)stride, (void)wanted;
    memset(next, 0, BYTE_CHUNK);
    return false;
}

#endif

// A row of `before` is one chunk at most.
static KERNEL_TARGET void step_tree(const state_tree *tree, const byte_map *before, const byte_map *after) {
    uint64_t above = pack_word(before->cells);
    uint64_t row = pack_word(before->cells + before->stride);
    for (int64_t y = 0; y < after->height; y++) {
        const uint8_t *first = before->cells + y * before->stride;
        uint64_t below = pack_word(first + 2 * before->stride);
        uint64_t columns = above | row | below;
        uint64_t wanted = (columns | columns >> 1 | columns >> 2) & low_bits(after->width);
        wanted =
            look_up_row(tree, first, before->stride, wanted, after->cells + y * after->stride) ? 0 : wanted;
        if (tree->unbuilt != NULL) {
            match_row(tree->unbuilt, first, before->stride, wanted, after->cells + y * after->stride);
        } else if (tree->neighbours == MOST_NEIGHBOURS) {
            walk_row(tree, MOST_NEIGHBOURS, first, before->stride, wanted, after->cells + y * after->stride);
        } else {
            walk_row(tree, MOST_NEIGHBOURS / 2, first, before->stride, wanted,
                     after->cells + y * after->stride);
        }
        above = row;
        row = below;
    }
}

#endif  // CSRC_KERNELS_STEP_TREE_H_
