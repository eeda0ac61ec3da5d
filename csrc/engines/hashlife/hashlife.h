// The HashLife engine, after Bill Gosper: the plane as a tree of squares that remember their future.
//
// A square of side 2^n decides what its middle, of half that side, holds for the next 2^(n-2) generations.
// That middle is its result. A result is made from the results of thirteen squares of half the side, and
// the kernel works out those of 64x64 cells directly. Since equal squares are one node (see store.h), each
// result is worked out once, however often its square recurs in space or time.
#ifndef CSRC_ENGINES_HASHLIFE_HASHLIFE_H_
#define CSRC_ENGINES_HASHLIFE_HASHLIFE_H_

#include "cells/quadtree.h"
#include "engines/hashlife/store.h"

enum { LEAST_ROOT_LEVEL = LEAF_LEVEL + 2, MOST_ROOT_LEVEL = LIFE_MAX_COORDINATE_BITS + 1 };

// With h half its side, it covers -h to h - 1 on both axes.
typedef struct {
    uint32_t root;
    int level;
} tree;

typedef struct {
    node_store store;
    tree cells;  // always trimmed
    int ramp;    // the longest step so far was 2^(ramp - 1) generations
} hashlife;

// tree.c
tree tree_widen(node_store *store, tree cells);  // the same cells, one level up
tree tree_trim(node_store *store, tree cells);   // the same cells, at the least level
// A node's sixteen grandchildren, row by row.
void tree_grandchildren(const node_store *store, uint32_t number, uint32_t grid[4][4]);
// The four of them whose north-west one is at (x, y).
static inline void grid_quarter(uint32_t grid[4][4], int x, int y, uint32_t children[4]) {
    children[0] = grid[y][x];
    children[1] = grid[y][x + 1];
    children[2] = grid[y + 1][x];
    children[3] = grid[y + 1][x + 1];
}
// Calls `build` until it has had room to finish. It must change nothing but the store.
life_status tree_build(hashlife *plane, tree (*build)(hashlife *plane, const void *plan), const void *plan,
                       tree *out);
// Drops all but the cells and the listed nodes with their results; LIFE_NO_MEMORY if that leaves little room.
// If the run, which may be NULL, stops it, nothing is dropped, and the next call goes on from there.
life_status tree_collect(hashlife *plane, const uint32_t *kept, size_t count, run *progress);

// hashlife.c
// Gives back the memory of everything but the cells, as far as it can.
void hashlife_shrink(void *state);

// hashlife_step.c
life_status hashlife_advance(void *state, run *progress);

// hashlife_measure.c
life_status hashlife_population(void *state, life_int *out);
life_status hashlife_bounds(void *state, life_box *out);

// hashlife_window.c
life_status hashlife_write(void *state, const patch *cells, write_mode mode);
void hashlife_read(void *state, const patch *cells);
void hashlife_survey(void *state, density_map *map);
life_status hashlife_visit(void *state, const patch_visitor *visitor);

// hashlife_exchange.c: both move the cells by (dx, dy), and importing adds to what is there.
life_status hashlife_import(void *state, const quadtree *source, life_int dx, life_int dy);
life_status hashlife_export(void *state, life_int dx, life_int dy, quadtree *target);

#endif  // CSRC_ENGINES_HASHLIFE_HASHLIFE_H_
