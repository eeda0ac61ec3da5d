// The search for orthogonal spaceships. row_order.h makes a ship a path, successors.h finds the rows that may
// come next, and branch.h searches a part of the tree depth first.
//
// Alone, such a search could follow one endless path for ever. So there are many branches, and they take
// turns: in each round, each goes on until its path is as long as a limit, which then rises. Threads share a
// round. Between rounds, closed branches are replaced by splitting those with the fewest fixed rows, so the
// fixed rows advance breadth first. There are more branches the longer the search has run, as memory allows.
//
// A branch is dropped only if its fixed rows end in a state that another's did, which is what ends a path
// that goes in circles. If any ship comes after that state, the other branch finds it, so to find none is a
// proof. But the same tail behind the dropped front would be a second ship. So a search that has found ships
// and has dropped branches starts again, and keeps all branches whose states are in a known ship. It is
// exhausted once such a pass has found no more of those states.
#ifndef CSRC_SEARCH_SHIP_SEARCH_H_
#define CSRC_SEARCH_SHIP_SEARCH_H_

#include "base/list.h"
#include "base/worker_pool.h"
#include "search/branch.h"
#include "search/state_set.h"

// All that a checkpoint holds besides paths.
typedef struct {
    uint64_t nodes;
    uint64_t limit;
    uint64_t wanted_branches;
    uint64_t earlier_ships;  // that passes before this one found
    uint64_t dropped;        // branches, in this pass
} search_counts;

struct life_ship_search {
    memory_budget budget;
    life_allocator allocator;
    rule_table rule;
    row_order order;
    row_tables tables;
    bool skips_mirror_images;
    int threads;
    search_counts counts;
    bool is_exhausted;

    list branches;           // whose items all have room for the limit
    list ship_rows;          // the paths, each after the order's `reach` of empty rows
    list ship_ends;          // in those rows, as size_t
    state_set fixed_states;  // which is emptied when it is full
    state_set ship_states;
    size_t ships_with_states;

    int walker_count;
    branch_walker *walkers[MOST_THREADS];
    atomic_int next_walker;
    atomic_size_t next_branch;  // of this round
    atomic_bool has_ship;
    bool is_in_round;
};

// With no branch yet.
life_status search_create(const life_rule *rule, const life_ship_request *request,
                          const life_options *options, life_ship_search **out, life_report *report);
// These three give false or NULL without memory, and change nothing.
bool search_set_limit(life_ship_search *search, uint64_t limit);
branch *search_add_branch(life_ship_search *search);                  // the whole tree
ship_row *search_add_ship(life_ship_search *search, int32_t length);  // gives its path, to be filled

static inline branch *branch_at(const life_ship_search *search, size_t index) {
    return (void *)((char *)search->branches.items + index * search->branches.item_size);
}

const ship_row *ship_path(const life_ship_search *search, size_t ship, int32_t *length);

#endif  // CSRC_SEARCH_SHIP_SEARCH_H_
