// Steps a window of bytes by walking a decision tree for each cell that has anything near it.
#ifndef CSRC_KERNELS_STEP_TREE_H_
#define CSRC_KERNELS_STEP_TREE_H_

#include "kernels/gates.h"

// No walk depends on another, so the processor makes several at once.
INLINE void walk_row(const state_tree *tree, int neighbours, const uint8_t *first, int64_t stride,
                     uint64_t wanted, uint8_t *next) {
    const uint32_t *entries = tree->entries.items;
    const uint32_t root = tree->root;
    memset(next, 0, BYTE_CHUNK);
    for (uint64_t rest = wanted; rest != 0; rest &= rest - 1) {
        int x = __builtin_ctzll(rest);
        next[x] = (uint8_t)state_tree_walk(entries, root, neighbours, first + x, stride);
    }
}

// A row of `before` is one chunk at most.
static KERNEL_TARGET void step_tree(const state_tree *tree, const byte_map *before, const byte_map *after) {
    uint64_t above = pack_word(before->cells);
    uint64_t row = pack_word(before->cells + before->stride);
    for (int64_t y = 0; y < after->height; y++) {
        const uint8_t *first = before->cells + y * before->stride;
        uint64_t below = pack_word(first + 2 * before->stride);
        uint64_t columns = above | row | below;
        uint64_t wanted = (columns | columns >> 1 | columns >> 2) & low_bits(after->width);
        if (tree->neighbours == MOST_NEIGHBOURS) {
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
