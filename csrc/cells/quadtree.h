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

typedef struct {
    uint8_t states[QUAD_SIDE * QUAD_SIDE];
} quad_square;

// The last node is the root. With h half its side, it covers -h to h - 1 on both axes. No nodes, no cells.
// If any cells are in other states than 1, every leaf has its states in `squares`, at its first child's
// number.
typedef struct {
    list nodes;
    list squares;  // of quad_square
} quadtree;

static inline quadtree quadtree_of(const life_allocator *allocator) {
    quadtree empty = {list_of(allocator, sizeof(quad_node)), list_of(allocator, sizeof(quad_square))};
    return empty;
}

static inline void quadtree_free(quadtree *cells) {
    list_free(&cells->nodes);
    list_free(&cells->squares);
}

// A leaf's states, row by row; NULL if its live cells are all in state 1.
static inline uint8_t *quad_states(const quadtree *cells, const quad_node *leaf) {
    return cells->squares.count > 0 ? ((quad_square *)cells->squares.items)[leaf->children[0]].states : NULL;
}

#endif  // CSRC_CELLS_QUADTREE_H_
