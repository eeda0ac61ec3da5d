// A tree of shared squares that an engine lends to be read where it lies. Unlike a quadtree, it is no copy.
#ifndef CSRC_CELLS_TREE_VIEW_H_
#define CSRC_CELLS_TREE_VIEW_H_

#include "cells/bitmap.h"
#include "cells/leaf.h"
#include "cells/quadtree.h"

// What a leaf's patch points into.
typedef struct {
    uint64_t words[LEAF_SIDE];
    quad_square square;
} leaf_view;

// A square of level n has a side of 2^n. Two squares of a level are equal exactly if their numbers are, and 0
// is the empty one. With h half its side, the root covers -h to h - 1 on both axes.
typedef struct {
    const void *store;
    uint32_t root;
    int level;
    int leaf_level;
    const uint32_t *(*children)(const void *store, uint32_t number);     // nw, ne, sw, se
    patch (*show)(const void *store, uint32_t number, leaf_view *room);  // a leaf, at (0, 0)
} tree_view;

// Which cells of two patterns to keep. Their union is all three, and their exclusive or the first two.
typedef struct {
    bool first_only;
    bool second_only;
    bool both;  // in the state that they have in the first
} venn_regions;

#endif  // CSRC_CELLS_TREE_VIEW_H_
