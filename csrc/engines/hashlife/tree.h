// What every change to HashLife's tree needs: room around the cells, and room in the store.
#ifndef CSRC_ENGINES_HASHLIFE_TREE_H_
#define CSRC_ENGINES_HASHLIFE_TREE_H_

#include "base/key_map.h"
#include "engines/hashlife/hashlife.h"

tree tree_widen(node_store *store, tree cells);  // the same cells, one level up
tree tree_widen_to(node_store *store, tree cells, int level);
tree tree_trim(node_store *store, tree cells);  // the same cells, at the least level
// A node's sixteen grandchildren, row by row.
void tree_grandchildren(const node_store *store, uint32_t number, uint32_t sixteen[4][4]);
// The four of them whose north-west one is at (x, y).
static inline void four_of_sixteen(uint32_t sixteen[4][4], int x, int y, uint32_t children[4]) {
    children[0] = sixteen[y][x];
    children[1] = sixteen[y][x + 1];
    children[2] = sixteen[y + 1][x];
    children[3] = sixteen[y + 1][x + 1];
}
// For each of up to MOST_AT_ONCE nodes, the nine overlapping squares of half its side, row by row.
void tree_nine_squares(node_store *store, const uint32_t *numbers, int count, int level, uint32_t *squares);
// Notes a square, plus one, as the answer for a key, and gives it back. Without memory it halts the store.
uint32_t tree_remember(node_store *store, key_map *known, key_entry key, uint32_t answer);

// The cells of both. Where both have one, it has the state that `b` gives it.
tree tree_merge(node_store *store, tree a, tree b);
uint32_t tree_merge_quarters(node_store *store, uint32_t a, uint32_t b);  // the same, for nodes of leaves

typedef tree (*tree_builder)(hashlife *plane, const void *plan);

// Calls `build` until it has had room to finish. It must change nothing but the store.
life_status tree_build_untrimmed(hashlife *plane, tree_builder build, const void *plan, tree *out);
life_status tree_build(hashlife *plane, tree_builder build, const void *plan, tree *out);
// Drops all but the cells and the listed nodes with their results; LIFE_NO_MEMORY if that leaves little room.
// If the run, which may be NULL, stops it, nothing is dropped, and the next call goes on from there.
life_status tree_collect(hashlife *plane, const uint32_t *kept, size_t count, run *progress);

#endif  // CSRC_ENGINES_HASHLIFE_TREE_H_
