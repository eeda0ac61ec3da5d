// What every change to HashLife's tree needs: room around the cells, and room in the store.
#ifndef CSRC_ENGINES_HASHLIFE_TREE_H_
#define CSRC_ENGINES_HASHLIFE_TREE_H_

#include "engines/hashlife/hashlife.h"

tree tree_widen(node_store *store, tree cells);  // the same cells, one level up
tree tree_trim(node_store *store, tree cells);   // the same cells, at the least level
// A node's sixteen grandchildren, row by row.
void tree_grandchildren(const node_store *store, uint32_t number, uint32_t sixteen[4][4]);
// The four of them whose north-west one is at (x, y).
static inline void four_of_sixteen(uint32_t sixteen[4][4], int x, int y, uint32_t children[4]) {
    children[0] = sixteen[y][x];
    children[1] = sixteen[y][x + 1];
    children[2] = sixteen[y + 1][x];
    children[3] = sixteen[y + 1][x + 1];
}
// Calls `build` until it has had room to finish. It must change nothing but the store.
life_status tree_build(hashlife *plane, tree (*build)(hashlife *plane, const void *plan), const void *plan,
                       tree *out);
// Drops all but the cells and the listed nodes with their results; LIFE_NO_MEMORY if that leaves little room.
// If the run, which may be NULL, stops it, nothing is dropped, and the next call goes on from there.
life_status tree_collect(hashlife *plane, const uint32_t *kept, size_t count, run *progress);

#endif  // CSRC_ENGINES_HASHLIFE_TREE_H_
