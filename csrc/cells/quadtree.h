// A pattern as a quadtree whose equal squares are shared: how one too large to expand enters and leaves
// HashLife.
#ifndef CSRC_CELLS_QUADTREE_H_
#define CSRC_CELLS_QUADTREE_H_

#include "base/integer.h"
#include "base/list.h"
#include "cells/bitmap.h"
#include "cells/leaf.h"

enum { QUAD_LEAF_LEVEL = 3, QUAD_SIDE = 1 << QUAD_LEAF_LEVEL, QUAD_MAX_LEVEL = LIFE_MAX_COORDINATE_BITS + 2 };

// Both coordinates of the top left cell of a root, which is centred on the origin.
static inline life_int root_corner(int level) { return int_negate(int_power_of_two(level - 1)); }

// ---- A copy, as a list of nodes ----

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

// ---- A read-only view of an engine's own tree ----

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
    bool both;       // in the state that they have in the first
    bool has_marks;  // but marks are combined apart from the live cells: see rules/marks.h
} venn_regions;

static inline uint64_t venn_word(venn_regions kept, uint64_t first, uint64_t second) {
    return (first & ~second & -(uint64_t)kept.first_only) | (~first & second & -(uint64_t)kept.second_only) |
           (first & second & -(uint64_t)kept.both);
}

#endif  // CSRC_CELLS_QUADTREE_H_
