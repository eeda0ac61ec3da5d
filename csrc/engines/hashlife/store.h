// HashLife's node store: every square of cells that it has met, each kept once (hash-consing).
//
// A square of level n has a side of 2^n. The smallest is a leaf; a larger one is a node of four smaller
// squares. Squares are numbered within their pool, and 0 is the empty square of every level, so two squares
// are equal exactly if their numbers are.
//
// The store never grows or collects by itself. When a pool is full it sets `halt`, and from then on the
// squares it returns mean nothing. The caller unwinds, makes room and tries again, so pointers and numbers
// stay valid all through a try.
//
// Threads share a store by each taking a copy of the struct, with a `halt` of its own and a run of unused
// numbers. They search without a lock, since a square never changes once a bucket lists it. To add one, a
// thread locks that bucket for two writes.
#ifndef CSRC_ENGINES_HASHLIFE_STORE_H_
#define CSRC_ENGINES_HASHLIFE_STORE_H_

#include <string.h>

#include "base/worker_pool.h"
#include "engines/engine.h"

// For a function that is quick only once some argument is a constant.
#define ALWAYS_INLINE static inline __attribute__((always_inline))

// All that HashLife knows of what is inside a leaf. There are two kinds: 32x32 bits, and for a rule with many
// states 8x8 bytes. Those cost far more to step, so a smaller leaf lets more of the work be memoized.
//
// `four` is nw, ne, sw, se. Where a leaf meets a patch, its corner is (x, y) of the patch.
typedef struct {
    int level;
    // The middle of the four, after at most half a leaf's side of generations. `middle` starts zeroed.
    void (*step)(const engine_context *context, const leaf *const four[4], int generations, int phase,
                 leaf *middle);
    // The leaf whose corner is (x, y) in the first of the four.
    void (*cut)(const leaf *const four[4], int x, int y, leaf *out);
    void (*add)(leaf *cells, const leaf *added);
    void (*write)(leaf *cells, const patch *source, int64_t x, int64_t y, write_mode mode);
    void (*read)(const leaf *cells, const patch *target, int64_t x, int64_t y);
    // Draws a quadtree's leaf, with its corner at (x, y).
    void (*draw_quad)(leaf *cells, const quadtree *tree, const quad_node *quad, int x, int y);
    patch (*show)(const leaf *cells, leaf_view *view);  // at (0, 0)
    uint64_t (*population)(const kernel *counter, const leaf *cells);
} leaf_kind;

extern const leaf_kind bit_leaves;
extern const leaf_kind byte_leaves;

// In a node's level, this says that it is no square, but a pair of layers: see streams.c.
enum { PAIR_FLAG = 1 << 15 };

typedef struct {
    uint32_t children[4];  // nw, ne, sw, se
    uint16_t level;
    // How many generations, and from which phase: see key_at. 0 if none is known. While a job works it out,
    // this is its worker's claim, and `result` is that worker's own (jobs.c).
    _Atomic uint16_t result_key;
    uint32_t result;              // memoized: its middle, one level down, that much later
    union {                       // whichever was last asked for, or 0
        double population;        // exact below 2^53; but see store_population
        _Atomic int64_t traffic;  // negative, unlike a population: see traffic.c
    };
} node;

static inline int node_level(const node *square) { return square->level & ~PAIR_FLAG; }

static inline int node_key(const node *square) {
    return atomic_load_explicit(&square->result_key, memory_order_acquire);
}

static inline void node_set_result(node *square, uint32_t result, int key) {
    square->result = result;
    atomic_store_explicit(&square->result_key, (uint16_t)key, memory_order_release);
}

_Static_assert(sizeof(node) == 32, "two nodes share a cache line");

typedef struct bucket bucket;

// The leaves or the nodes, with their hash table.
typedef struct {
    void *items;
    size_t item_size;
    uint32_t count;  // with item 0
    uint32_t capacity;
    uint32_t cleared;  // the buckets that have been emptied, which comes before any indexing
    uint32_t indexed;  // the items that the buckets know
    bucket *buckets;
    uint32_t bucket_count;
    // These two are for collecting garbage, and share the allocation of `buckets`.
    uint64_t *mark_bits;
    uint32_t *marked_before;  // for each word of those: how many bits are set before it
    // Only in a thread's copy, whose run of numbers is from `count` to `capacity`.
    struct shared_numbers *source;
} pool;

typedef struct shared_numbers {
    _Alignas(64) _Atomic uint32_t next;
    _Atomic uint32_t paged_in;  // the items below this have their memory
    uint32_t end;
    int threads;
} shared_numbers;

// The last two start a step again: in layers (streams.c), or with more workers (workers.c).
typedef enum { HALT_NONE, HALT_FULL, HALT_STOPPED, HALT_NO_MEMORY, HALT_TRAFFIC, HALT_LONG } halt_reason;

typedef enum { MARKING_NONE, MARKING_CELLS, MARKING_RESULTS_TOO } marking_kind;

typedef struct {
    const engine_context *context;
    const leaf_kind *kind;
    int leaf_level;  // the kind's
    pool nodes;
    pool leaves;
    halt_reason halt;
    bool is_shared;         // in a thread's copy
    marking_kind marking;   // what an unfinished collection has been marking
    bool marking_was_lost;  // whether a stopped collection has had to be given up
} node_store;

static inline node *node_at(const node_store *store, uint32_t number) {
    return (node *)store->nodes.items + number;
}

static inline leaf *leaf_at(const node_store *store, uint32_t number) {
    return (leaf *)store->leaves.items + number;
}

static inline void leaf_prefetch(const leaf *cells) {
    __builtin_prefetch(cells);
    __builtin_prefetch(cells->rows + LEAF_SIDE / 2);
}

static inline void store_four_leaves(const node_store *store, const uint32_t numbers[4],
                                     const leaf *four[4]) {
    for (int n = 0; n < 4; n++) {
        four[n] = leaf_at(store, numbers[n]);
    }
}

static inline void store_step_leaves(const node_store *store, const uint32_t children[4], int generations,
                                     int phase, leaf *middle) {
    const leaf *leaves[4];
    store_four_leaves(store, children, leaves);
    *middle = (leaf){0};
    store->kind->step(store->context, leaves, generations, phase, middle);
}

static inline size_t mark_words(size_t capacity) { return capacity / 64 + 1; }

// ---- store.c ----

bool store_open(node_store *store, const engine_context *context, const leaf_kind *kind, uint32_t nodes,
                uint32_t leaves);
void store_close(node_store *store);  // accepts one that failed to open
// Enlarges the pools that are full, if the memory cap allows.
bool store_grow(node_store *store);
// Cuts the pools down to what they hold, if the allocator allows.
void store_shrink(node_store *store);
// After growing or collecting, nothing can be looked up until this has returned true. It does a little of
// the work at each call, so that a run can stop in between. `threads` may be NULL.
bool store_index_some(node_store *store, worker_pool *threads);

// While threads use their copies, nothing uses the store itself. Each copy must be given back.
void store_share(const node_store *store, int threads, shared_numbers sources[2]);
node_store store_copy_for_thread(const node_store *store, shared_numbers sources[2]);
// For the squares that will soon be made.
bool store_lacks_pages(const node_store *copy);
void store_bring_in_page(const node_store *copy);
void store_take_back(node_store *store, const node_store *copy);

uint32_t store_leaf(node_store *store, const leaf *cells);
uint32_t store_join(node_store *store, int level, const uint32_t children[4]);

// A node that is wanted, and where to put its number.
typedef struct {
    uint32_t children[4];
    int level;
    uint32_t *number;
    uint64_t hash;  // these two are the store's
    const bucket *slots;
} join_request;

// Adds a request at the end of some, and returns their new end. An empty square needs none.
static inline join_request *ask_to_join(join_request *end, int level, const uint32_t north[2],
                                        const uint32_t south[2], uint32_t *number) {
    const uint32_t four[4] = {north[0], north[1], south[0], south[1]};
    for (int n = 0; n < 4; n++) {
        end->children[n] = four[n];
    }
    end->level = level;
    end->number = number;
    *number = 0;
    return end + ((four[0] | four[1] | four[2] | four[3]) != 0);
}

// Many are joined at once, so that their cache misses overlap. That takes these three calls in turn. The
// first two only send for memory, so other work between them costs little.
enum { MOST_AT_ONCE = 64, MOST_JOINED = 9 * MOST_AT_ONCE };
void store_fetch_buckets(const node_store *store, join_request *joins, const join_request *end);
void store_fetch_nodes(const node_store *store, const join_request *joins, const join_request *end);
void store_join_fetched(node_store *store, const join_request *joins, const join_request *end);

static inline void store_join_all(node_store *store, join_request *joins, const join_request *end) {
    store_fetch_buckets(store, joins, end);
    store_fetch_nodes(store, joins, end);
    store_join_fetched(store, joins, end);
}

typedef struct {
    leaf cells;
    uint64_t hash;  // the store's
} leaf_request;

// The same three calls, for a leaf.
void store_fetch_leaf_bucket(const node_store *store, leaf_request *wanted);
void store_fetch_leaf(const node_store *store, const leaf_request *wanted);
uint32_t store_fetched_leaf(node_store *store, const leaf_request *wanted);

// A node has room for only one count. So under a rule with marks, each live cell adds a fraction to the count
// of those that are not 0. Both can be read back exactly while the sum is below 1 / ODD_CELL_SHARE / 2.
#define ODD_CELL_SHARE 0x1p-27
double store_population(node_store *store, uint32_t number, int level);

// ---- collect.c ----

void store_abandon_marking(node_store *store);
void store_begin_marking(node_store *store, marking_kind kind);
// False if the run, which may be NULL, stopped it. What it has marked stays so while squares are added.
bool store_mark(node_store *store, uint32_t number, int level, run *progress);
void store_end_marking(node_store *store);
// Once the marking has ended, these tell how many are marked, and what number a marked node will get.
uint32_t pool_marked(const pool *items);
uint32_t store_new_number(const node_store *store, uint32_t number);
// Moves the marked squares of `source` to the start of `target`, which may be the same store.
void store_keep_marked(node_store *target, const node_store *source);
void store_empty(node_store *store);  // keeps nothing

#endif  // CSRC_ENGINES_HASHLIFE_STORE_H_
