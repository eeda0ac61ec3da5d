// The HashLife engine, after Bill Gosper: the plane as a quadtree of squares that remember their future.
//
// A square of side 2^n decides what its middle, of half that side, holds for the next 2^(n-2) generations.
// That middle is its result. A result is made from the results of thirteen squares of half the side, and
// the kernel works out those of 64x64 cells directly. Equal squares are one node, by hash-consing (store.h),
// and each node memoizes its result. So that is worked out once, however often its square recurs in space or
// time.
//
// results.c is that recursion, and streams.c its variant for spaceships that stream past each other.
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
    int64_t evidence;  // rises with each sample that has opposed spaceships, and falls with any other
    bool is_two_way;   // the verdict: step in layers
    bool has_crossed;  // in the present step; if no opposed streams do, the layers are given up
} traffic_detector;

typedef struct {
    node_store store;
    tree cells;  // always trimmed
    int ramp;    // the next step may be of up to 2^ramp generations
    traffic_detector detector;
} hashlife;

// ---- tree.c: making trees, with room round the cells and room in the store ----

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
// The directions in which all that decides the square's result travels. An empty square has them all.
unsigned traffic_directions(node_store *store, uint32_t number, int level);
// The lanes that come within a cell of it meanwhile. It must travel along the axis.
uint32_t traffic_lanes(node_store *store, uint32_t number, int level, int axis);

enum { MISSES_PER_SAMPLE = 4096 };

// Once the evidence is for layers, it halts the store, so that the step starts again in streams.c.
void traffic_sample(traffic_detector *detector, node_store *store, uint32_t number, int level);

// ---- results.c: Gosper's recursion ----

enum { SQUARES_PER_RESULT = 13 };

// One try at a step.
typedef struct {
    node_store *store;
    run *progress;
    int step;   // of 2^step generations
    int phase;  // that it starts in, as do all its parts: only an even length is ever split
    traffic_detector *detector;
    // The nodes that the recursion is working on. If it halts, keeping them lets the next try go on from
    // there.
    uint32_t *in_flight;
    size_t in_flight_count;
    size_t in_flight_spare;  // the room there, less what one square at each level needs
} stepper;

// A small square cannot see as far ahead as the whole step.
static inline int step_at(const stepper *task, int level) {
    return task->step < level - 2 ? task->step : level - 2;
}

static inline bool step_is_whole(const stepper *task, int level) { return task->step >= level - 2; }

// The result_key with which a memoized result serves this step.
static inline int key_at(const stepper *task, int level) {
    return 2 * step_at(task, level) + task->phase + 1;
}

// Unless the store halts, each of the squares then has its result.
void result_find_all(stepper *task, const uint32_t *squares, int count, int level);

static inline uint32_t result_of(stepper *task, uint32_t number, int level) {
    const node *known = node_at(task->store, number);
    bool ready = (number == 0) | (known->result_key == key_at(task, level));
    if (!ready) {
        result_find_all(task, &number, 1, level);
    }
    return task->store->halt == HALT_NONE ? known->result : 0;
}

// These three take up to MOST_AT_ONCE at once.
//
// The middles of each square's nine squares, as they are now.
void result_nine_middles(node_store *store, const uint32_t *squares, int count, int level, uint32_t *middles);
// Joins each nine squares of a level, row by row, into the four overlapping ones of the next.
void result_four_of_nine(node_store *store, const uint32_t *nines, int count, int level, uint32_t *fours);
// Memoizes results that have just been worked out. If the store halted meanwhile, the squares are left with
// none.
void result_memoize_all(stepper *task, const uint32_t *squares, const uint32_t *results, int count, int key);

// ---- streams.c ----

enum { STREAMS_IN_FLIGHT_PER_LEVEL = 3 * SQUARES_PER_RESULT };

// The same square as result_of gives. The layers part in the first generations, and are merged at the end.
uint32_t streams_result(stepper *task, uint32_t number, int level);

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
