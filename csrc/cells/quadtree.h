// A pattern as a list of shared squares: how one too large to expand enters and leaves HashLife.
#ifndef CSRC_CELLS_QUADTREE_H_
#define CSRC_CELLS_QUADTREE_H_

#include "base/list.h"

enum { QUAD_LEAF_LEVEL = 3, QUAD_SIDE = 1 << QUAD_LEAF_LEVEL, QUAD_MAX_LEVEL = LIFE_MAX_COORDINATE_BITS + 2 };

// A square of side 2^level.
typedef struct {
    int level;
    uint32_t children[4];  // nw, ne, sw, se: earlier nodes one level lower, numbered from 1; 0 is empty
    uint64_t cells;        // in place of children at QUAD_LEAF_LEVEL: (x, y) is bit 8 * y + x
} quad_node;

// The last node is the root. With h half its side, it covers -h to h - 1 on both axes. No nodes, no cells.
typedef struct {
    list nodes;
} quadtree;

#endif  // CSRC_CELLS_QUADTREE_H_
