// The HashLife engine, after Bill Gosper: the plane as a quadtree of squares that remember their future.
//
// A square of side 2^n decides what its middle, of half that side, holds for the next 2^(n-2) generations.
// That middle is its result. A result is made from the results of thirteen squares of half the side, and
// the kernel works out those of 64x64 cells directly. Equal squares are one node, by hash-consing (store.h),
// and each node memoizes its result. So that is worked out once, however often its square recurs in space or
// time.
//
// Done as a plain recursion, nearly all the time would go to waiting for memory. So each square that lacks
// its result becomes a job, and any jobs that are ready, of whatever level, take their next stage together
// (stepper.h). Their waits overlap.
//
// The same jobs are what threads share. All use one store, and a thread claims a square before it works on
// it, so nothing is worked out twice. Each thread keeps its own jobs. When it runs short, another gives it
// some of its largest. A job that needs a square which another thread has claimed is set aside, and its
// thread goes on with other jobs. A result depends only on its square, so the cells are the same whoever
// works it out.
//
// Time itself cannot be shared out: a reaction's next generations wait for its last. So threads gain only as
// far as a pattern has many new things going on at once. A large soup has thousands of jobs ready, a Demonoid
// a few dozen, and a methuselah about ten, which is too few for a second thread.
//
//     step.c      cuts a run into steps, and makes room when the store is full
//     workers.c   how many threads a step has
//     sharing.c   how they pass jobs to each other
//     jobs.c      one thread's jobs: which are ready, and which wait
//     results.c   a job's stages, which are Gosper's recursion
//     streams.c   their variant for spaceships that stream past each other
#ifndef CSRC_ENGINES_HASHLIFE_HASHLIFE_H_
#define CSRC_ENGINES_HASHLIFE_HASHLIFE_H_

#include "base/key_map.h"
#include "engines/hashlife/store.h"

enum { LEAST_ROOT_LEVEL = LEAF_LEVEL + 2, MOST_ROOT_LEVEL = LIFE_MAX_COORDINATE_BITS + 1 };

// With h half its side, it covers -h to h - 1 on both axes.
typedef struct {
    uint32_t root;
    int level;
} tree;

// Decides whether streams.c is worth its cost, from a sample of the squares whose results were not yet known.
typedef struct {
    uint64_t misses;  // results worked out
    uint64_t misses_at_collection;
    _Atomic int64_t evidence;  // rises with each sample that has opposed spaceships, and falls with any other
    bool is_two_way;           // the verdict: step in layers
    bool has_crossed;          // in the present step; if no opposed streams do, the layers are given up
} traffic_detector;

// What workers.c has learnt of how many threads are of use. Time is counted in finished jobs.
typedef struct {
    int workers;
    uint64_t finished;
    uint64_t last_step;  // of those
    uint64_t alone_until;
    uint64_t rest;  // from sharing, which grows each time that it does not pay
} thread_scaling;

typedef struct {
    node_store store;
    tree cells;  // always trimmed
    int ramp;    // the next step may be of up to 2^ramp generations
    traffic_detector detector;
    thread_scaling scaling;
    int cores;  // see engine_threads
} hashlife;

// ---- tree.c: making trees, with room round the cells and room in the store ----

tree tree_widen_to(node_store *store, tree cells, int level);  // the same cells, at least so high
tree tree_trim(node_store *store, tree cells);                 // the same cells, at the least level
// The sixteen children of a square's quarters, row by row.
static inline void tree_children_of_four(const node_store *store, const uint32_t four[4],
                                         uint32_t sixteen[4][4]) {
    for (int n = 0; n < 4; n++) {
        const uint32_t *children = node_at(store, four[n])->children;
        for (int inner = 0; inner < 4; inner++) {
            sixteen[(n & 2) + inner / 2][n % 2 * 2 + inner % 2] = children[inner];
        }
    }
}
static inline void tree_grandchildren(const node_store *store, uint32_t number, uint32_t sixteen[4][4]) {
    tree_children_of_four(store, node_at(store, number)->children, sixteen);
}
// The four of them whose north-west one is at (x, y).
static inline void four_of_sixteen(uint32_t sixteen[4][4], int x, int y, uint32_t children[4]) {
    children[0] = sixteen[y][x];
    children[1] = sixteen[y][x + 1];
    children[2] = sixteen[y + 1][x];
    children[3] = sixteen[y + 1][x + 1];
}
// Asks for the nine overlapping squares of half a node's side, row by row. Those at the corners exist
// already. Returns the end of the requests.
static inline join_request *tree_ask_for_nine(const node_store *store, uint32_t number, int level,
                                              uint32_t nine[9], join_request *joins) {
    static const int places[5] = {1, 3, 4, 5, 7};
    uint32_t sixteen[4][4];
    tree_grandchildren(store, number, sixteen);
    for (int n = 0; n < 5; n++) {
        int x = places[n] % 3;
        int y = places[n] / 3;
        joins = ask_to_join(joins, level - 1, &sixteen[y][x], &sixteen[y + 1][x], &nine[places[n]]);
    }
    for (int n = 0; n < 4; n++) {
        nine[n / 2 * 6 + n % 2 * 2] = node_at(store, number)->children[n];
    }
    return joins;
}
// Memoizes a square, plus one, as the answer for a key, and gives it back. Without memory it halts the store.
uint32_t tree_memoize(node_store *store, key_map *known, key_entry key, uint32_t answer);

// The cells of both. Where both have one, it has the state that `b` gives it.
tree tree_merge(node_store *store, tree a, tree b);
uint32_t tree_merge_quarters(node_store *store, uint32_t a, uint32_t b);  // the same, for nodes of leaves

typedef tree (*tree_builder)(hashlife *plane, const void *plan);

// Calls `build` until it has had room to finish. It must change nothing but the store.
life_status tree_build(hashlife *plane, tree_builder build, const void *plan, tree *out);
// The same, and what it builds is trimmed and replaces the cells.
life_status tree_replace(hashlife *plane, tree_builder build, const void *plan);
// Drops all but the cells and the listed nodes with their results; LIFE_NO_MEMORY if that leaves little room.
// If the run, which may be NULL, stops it, nothing is dropped, and the next call goes on from there.
life_status tree_collect(hashlife *plane, const uint32_t *kept, size_t count, run *progress);

// ---- traffic.c: squares whose cells only travel ----

// A set of directions has bit n for forwards along axis n, and bit AXES + n for backwards.
enum { AXES = 4, FORWARDS = (1 << AXES) - 1, BACKWARDS = FORWARDS << AXES };

// These take nodes over leaves of bits, under a background that does not blink.
//
// The result of one of the smallest, for its whole step. It is memoized, but takes no job.
uint32_t traffic_result(node_store *store, uint32_t number);
// The directions in which all that decides the square's result travels. An empty square has them all.
unsigned traffic_directions(node_store *store, uint32_t number, int level);
// The lanes that come within a cell of it meanwhile. It must travel along the axis.
uint32_t traffic_lanes(node_store *store, uint32_t number, int level, int axis);

enum { MISSES_PER_SAMPLE = 4096 };

// Once the evidence is for layers, it halts the store, so that the step starts again in them.
void traffic_sample(traffic_detector *detector, node_store *store, uint32_t number, int level);

// ---- The entries of the engine's table ----

life_status hashlife_advance(void *state, run *progress);
life_status hashlife_write(void *state, const patch *cells, write_mode mode);
life_status hashlife_erase(void *state, const life_box *box);
void hashlife_read(void *state, const patch *cells);
void hashlife_count_densities(void *state, density_map *map);
life_status hashlife_visit(void *state, const patch_visitor *visitor);
life_status hashlife_population(void *state, life_int *out);
life_status hashlife_count_odd(void *state, life_int *out);
life_status hashlife_bounds(void *state, life_box *out);
life_status hashlife_import(void *state, const quadtree *source, life_int dx, life_int dy);
life_status hashlife_export(void *state, life_int dx, life_int dy, quadtree *target);
life_status hashlife_view(void *state, int least_level, tree_view *out);
life_status hashlife_combine(void *state, const tree_view *first, const tree_view *second, venn_regions kept);

#endif  // CSRC_ENGINES_HASHLIFE_HASHLIFE_H_
