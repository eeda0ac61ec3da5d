// HashLife's node store: every square of cells that it has met, each kept once.
//
// A square of level n has a side of 2^n. The smallest is a leaf (see leaves.h); a larger one is a node of
// four smaller squares. Squares are numbered within their pool, and 0 is the empty square of every level, so
// two squares are equal exactly if their numbers are.
//
// The store never grows or collects by itself. When a pool is full it sets `halt`, and from then on the
// squares it returns mean nothing. The caller unwinds, makes room and tries again, so pointers and numbers
// stay valid all through a recursion.
#ifndef CSRC_ENGINES_HASHLIFE_STORE_H_
#define CSRC_ENGINES_HASHLIFE_STORE_H_

#include "engines/hashlife/bucket.h"
#include "engines/hashlife/leaves.h"

typedef struct {
    uint32_t children[4];  // nw, ne, sw, se
    uint16_t level;
    uint16_t result_key;    // how many generations, and from which phase: see results.h. 0 if none is known.
    uint32_t result;        // its middle, one level down, that much later
    union {                 // whichever was last asked for, or 0
        double population;  // exact below 2^53
        int64_t traffic;    // negative, unlike a population: see traffic.c
    };
} node;

_Static_assert(sizeof(node) == 32, "two nodes share a cache line");

typedef struct {
    void *items;
    size_t item_size;
    uint32_t count;  // with item 0
    uint32_t capacity;
    uint32_t cleared;  // the buckets that have been emptied, which comes before any indexing
    uint32_t indexed;  // the items that the buckets know
    bucket *buckets;   // one that is full spills into the next
    uint32_t bucket_count;
    uint64_t *marks;  // these two are for collecting garbage, and share the allocation of `buckets`
    uint32_t *marks_before;
} pool;

typedef enum { HALT_NONE, HALT_FULL, HALT_STOPPED, HALT_NO_MEMORY, HALT_TRAFFIC } halt_reason;

typedef enum { MARKING_NONE, MARKING_CELLS, MARKING_RESULTS_TOO } marking_kind;

typedef struct {
    const engine_context *context;
    const leaf_kind *kind;
    int leaf_level;  // the kind's
    pool nodes;
    pool leaves;
    halt_reason halt;
    marking_kind marking;  // what the marks are for, while they are good
    bool marks_were_lost;  // those of a stopped collection
} node_store;

static inline node *node_at(const node_store *store, uint32_t number) {
    return (node *)store->nodes.items + number;
}

static inline leaf *leaf_at(const node_store *store, uint32_t number) {
    return (leaf *)store->leaves.items + number;
}

static inline size_t mark_words(size_t capacity) { return capacity / 64 + 1; }

bool store_open(node_store *store, const engine_context *context, uint32_t nodes, uint32_t leaves);
void store_close(node_store *store);  // accepts one that failed to open
// Enlarges the pools that are full, if the memory cap allows.
bool store_grow(node_store *store);
// Cuts the pools down to what they hold, if the allocator allows.
void store_shrink(node_store *store);
// After growing or collecting, nothing can be looked up until this has returned true. It does a little of
// the work at each call, so that a run can stop in between.
bool store_index_some(node_store *store);

uint32_t store_leaf(node_store *store, const leaf *cells);
uint32_t store_join(node_store *store, int level, const uint32_t children[4]);
// Many at once, so that their cache misses overlap.
enum { MOST_AT_ONCE = 64, MOST_JOINED = 9 * MOST_AT_ONCE };
void store_join_all(node_store *store, int level, uint32_t children[][4], int count, uint32_t *numbers);
double store_population(node_store *store, uint32_t number, int level);

#endif  // CSRC_ENGINES_HASHLIFE_STORE_H_
