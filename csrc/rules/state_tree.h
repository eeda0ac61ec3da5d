// Any rule for many states and the nearest neighbours, as a decision tree whose equal branches are shared.
//
// A node has an entry for each state. From the root, each neighbour's state in turn picks the entry that
// leads to the next node, and last the cell's own state picks its next state. The neighbours come in Golly's
// order: NW NE SW SE N W E S, or only the last four.
#ifndef CSRC_RULES_STATE_TREE_H_
#define CSRC_RULES_STATE_TREE_H_

#include "base/key_map.h"
#include "rules/matcher.h"

static const int TREE_PLACES[PLACES] = {0, 2, 6, 8, 1, 3, 5, 7, MIDDLE_PLACE};  // as table.h numbers them

// The nodes that look at one place, numbered afresh from 0, so that a byte can say where one starts.
typedef struct {
    int count;
    uint8_t entries[UINT8_MAX + 1];
} small_level;

typedef struct {
    int states;
    int neighbours;  // 8 or 4
    uint32_t root;
    list entries;   // of uint32_t. A node is known by where its entries start.
    bool is_small;  // whether every level fits in `small` too
    small_level small[PLACES];
    matcher *unbuilt;  // NULL, unless the tree would be too large: then it has no entries, and this answers
} state_tree;

// A rule as two functions. `see` folds one more neighbour into `seen`, a summary of all that matters about
// the neighbours so far. `decide` gives the cell's next state from the last summary. The
// fewer different summaries there are, the quicker the tree is built.
typedef struct {
    int states;
    int neighbours;
    uint64_t (*see)(void *context, uint64_t seen, int place, int state);
    int (*decide)(void *context, uint64_t seen, int cell);
    void *context;
    uint64_t start;  // the summary of no neighbours
} tree_logic;

// How many neighbours a tree must look at, for a rule that depends on this set of places.
static inline int tree_neighbours_for(unsigned places) {
    return (places & ~VON_NEUMANN_NEIGHBOURS) != 0 ? MOST_NEIGHBOURS : 4;
}

// False without memory. Either way, the caller frees `out->entries`.
bool state_tree_build(const tree_logic *logic, const life_allocator *allocator, state_tree *out);

// Hash-consing, by a key whose `first` is the hash. Gives where a row of `width` numbers starts in `rows`,
// and appends it if it is not yet there. Without memory it sets `known->failed`.
uint32_t intern_row(list *rows, key_map *known, const uint32_t *row, int width, key_entry key);

// `first` is the north-west neighbour, among rows of cells that are `stride` apart. With a constant for
// `neighbours`, this is a straight run of loads.
static inline int state_tree_walk(const uint32_t *entries, uint32_t root, int neighbours,
                                  const uint8_t *first, int64_t stride) {
    size_t at = root;
#pragma GCC unroll 9
    for (int n = MOST_NEIGHBOURS - neighbours; n < PLACES; n++) {
        at = entries[at + first[TREE_PLACES[n] / 3 * stride + TREE_PLACES[n] % 3]];
    }
    return (int)at;
}

static inline int state_tree_next_at(const state_tree *tree, const uint8_t *first, int64_t stride) {
    return tree->unbuilt != NULL ? matcher_next(tree->unbuilt, first, stride)
           : tree->neighbours == MOST_NEIGHBOURS
               ? state_tree_walk(tree->entries.items, tree->root, MOST_NEIGHBOURS, first, stride)
               : state_tree_walk(tree->entries.items, tree->root, MOST_NEIGHBOURS / 2, first, stride);
}

static inline int state_tree_next(const state_tree *tree, const uint8_t cells[PLACES]) {
    return state_tree_next_at(tree, cells, 3);
}

// What empty space becomes.
static inline int state_tree_next_of_empty(const state_tree *tree) {
    return state_tree_next(tree, (const uint8_t[PLACES]){0});
}

#endif  // CSRC_RULES_STATE_TREE_H_
