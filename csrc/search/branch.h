// A branch is a part of the search's tree, and a depth-first search of it that can pause.
//
// Its path leads to the node that is to be extended next. The first rows of the path are fixed. In each later
// place, the rows that are greater than the path's are still to be tried. So a path and a count are all that
// a branch is, in memory and in a checkpoint.
#ifndef CSRC_SEARCH_BRANCH_H_
#define CSRC_SEARCH_BRANCH_H_

#include "base/run.h"
#include "search/successors.h"

typedef struct {
    int32_t fixed;
    int32_t length;   // less than `fixed` once nothing is left
    ship_row rows[];  // the order's `reach` of empty ones, and then the path
} branch;

enum { ROWS_IN_HAND = 14, PLACES_IN_HAND = 256 };

// The next rows to try in one place of the path.
typedef struct {
    uint8_t taken;
    uint8_t count;
    bool has_more;
    ship_row rows[ROWS_IN_HAND];
} untried_rows;

// What a thread needs to search any branch.
typedef struct {
    _Alignas(64) row_solver solver;
    bool skips_mirror_images;
    uint64_t nodes;
    int32_t first_in_hand;  // the untried rows of earlier places must be found again
    untried_rows untried[PLACES_IN_HAND];
    ship_row found[ROWS_IN_HAND + MOST_HALF_ROWS];
} branch_walker;

size_t walker_least_bytes(void);
branch_walker *walker_create(const row_order *order, const row_tables *tables, bool skips_mirror_images,
                             const life_allocator *allocator);  // NULL without memory
// Enlarges the caches that have been filled, if there is memory.
void walker_grow_caches(branch_walker *walker, size_t most_bytes, const life_allocator *allocator);
void walker_free(branch_walker *walker, const life_allocator *allocator);

static inline ship_row *path_of(const row_order *order, branch *part) { return part->rows + order->reach; }
static inline bool branch_is_open(const branch *part) { return part->length >= part->fixed; }

// Whether its path is a whole ship, of the full period.
bool branch_is_at_ship(const branch_walker *walker, branch *part);
// Searches until the path is a ship or is `limit` long, or nothing is left, or its turn or the run is over.
void branch_walk(branch_walker *walker, branch *part, int32_t limit, run *progress);
// Moves on, and leaves out all that starts with the path.
void branch_skip(branch_walker *walker, branch *part);

#endif  // CSRC_SEARCH_BRANCH_H_
