#include "search/branch.h"

#include <string.h>

enum {
    NODES_PER_TURN = 1 << 15,
    EFFORT_BETWEEN_REPORTS = 20000,
    MOST_CACHE_BITS = 16,  // a larger one would save less than its waits for memory cost
};

// ---- A walker's memory ----

size_t walker_least_bytes(void) {
    return sizeof(branch_walker) + CACHES * list_cache_bytes(LEAST_CACHE_BITS);
}

branch_walker *walker_create(const row_order *order, const row_tables *tables, bool skips_mirror_images,
                             const life_allocator *allocator) {
    branch_walker *walker = memory_allocate(allocator, 1, sizeof *walker);
    for (int index = 0; walker != NULL && index < CACHES; index++) {
        if (!list_cache_resize(&walker->solver.caches[index], LEAST_CACHE_BITS, allocator)) {
            walker_free(walker, allocator);
            walker = NULL;
        }
    }
    if (walker != NULL) {
        walker->solver.order = order;
        walker->solver.tables = tables;
        walker->skips_mirror_images = skips_mirror_images;
    }
    return walker;
}

void walker_grow_caches(branch_walker *walker, size_t most_bytes, const life_allocator *allocator) {
    for (int index = 0; index < CACHES; index++) {
        list_cache *cache = &walker->solver.caches[index];
        int bits = cache->bits + 2;
        if (cache->written > cache->ring_size && bits <= MOST_CACHE_BITS &&
            list_cache_bytes(bits) <= most_bytes / CACHES) {
            list_cache_resize(cache, bits, allocator);
        }
    }
}

void walker_free(branch_walker *walker, const life_allocator *allocator) {
    for (int index = 0; index < CACHES; index++) {
        list_cache_free(&walker->solver.caches[index], allocator);
    }
    memory_release(allocator, walker, 1, sizeof *walker);
}

// ---- Depth first ----

static bool is_symmetric(const row_tables *tables, const ship_row *path, int32_t length) {
    int32_t index = 0;
    while (index < length && tables->mirrored[path[index]] == path[index]) {
        index++;
    }
    return index == length;
}

// At the speed of light, the last row of a level is what the row above its first evolves into.
static bool completes_level(const row_solver *solver, const ship_row *path, int32_t last) {
    const row_tables *tables = solver->tables;
    const row_link *links = solver->order->links[0];
    const ship_row *first = path + last - links[ABOVE_LATER].offset;
    return row_evolves_into(tables, linked_row(tables, first, links[TWO_ABOVE]),
                            linked_row(tables, first, links[ABOVE]), *first,
                            linked_row(tables, first, links[ABOVE_LATER]));
}

// What find_successors leaves out of account. Any ship can be moved, in space and time, to start at once.
static inline bool is_allowed(const branch_walker *walker, const ship_row *path, int32_t last) {
    const row_order *order = walker->solver.order;
    const row_tables *tables = walker->solver.tables;
    bool is_mirror_image = walker->skips_mirror_images && is_symmetric(tables, path, last) &&
                           tables->mirrored[path[last]] < path[last];
    bool ends_level_of_light = order->is_light_speed && place_in_level(order, last + 1) == 0;
    return path[0] != 0 && !is_mirror_image &&
           (!ends_level_of_light || completes_level(&walker->solver, path, last));
}

static inline void find_untried(branch_walker *walker, const ship_row *path, int32_t place, unsigned from) {
    untried_rows *untried = &walker->untried[(uint32_t)place % PLACES_IN_HAND];
    int count = find_successors(&walker->solver, path, place, from, walker->found, ROWS_IN_HAND);
    untried->taken = 0;
    untried->count = (uint8_t)count;
    untried->has_more = count == ROWS_IN_HAND;
    memcpy(untried->rows, walker->found, sizeof untried->rows);
}

// Puts the next untried row in this place or an earlier one, and gives the path's new length.
static inline int32_t try_next(branch_walker *walker, ship_row *path, int32_t place, int32_t fixed) {
    bool has_row = false;
    while (!has_row && place >= fixed) {
        untried_rows *untried = &walker->untried[(uint32_t)place % PLACES_IN_HAND];
        if (place < walker->first_in_hand) {
            find_untried(walker, path, place, path[place] + 1u);
            walker->first_in_hand = place;
        } else if (untried->taken < untried->count) {
            path[place] = untried->rows[untried->taken++];
            has_row = is_allowed(walker, path, place);
        } else if (untried->has_more) {
            find_untried(walker, path, place, path[place] + 1u);
        } else {
            place--;
        }
    }
    return has_row ? place + 1 : fixed - 1;
}

static bool has_full_period(const row_solver *solver, const ship_row *path, int32_t length) {
    return path_shorter_periods(solver->order, solver->tables->mirrored, path, length) == 0;
}

bool branch_is_at_ship(const branch_walker *walker, branch *part) {
    const row_order *order = walker->solver.order;
    const ship_row *path = path_of(order, part);
    return branch_is_open(part) && path_has_ended(order, path, part->length) &&
           has_full_period(&walker->solver, path, part->length);
}

// One test that is nearly always false spares the processor from guessing which of the last rows are empty.
static inline bool has_ended(const row_order *order, const ship_row *path, int32_t length) {
    unsigned cells = path[length - 1] | path[length - order->gap_size / 2] | path[length - order->gap_size];
    return cells == 0 && path_has_ended(order, path, length);
}

void branch_walk(branch_walker *walker, branch *part, int32_t limit, run *progress) {
    row_solver *solver = &walker->solver;
    ship_row *path = path_of(solver->order, part);
    int32_t length = part->length;
    int nodes = 0;
    bool goes_on = true;
    walker->first_in_hand = length;
    while (goes_on && length >= part->fixed && length < limit && nodes < NODES_PER_TURN) {
        if (has_ended(solver->order, path, length)) {
            goes_on = !has_full_period(solver, path, length);
            length = goes_on ? try_next(walker, path, length - 1, part->fixed) : length;
        } else {
            find_untried(walker, path, length, 0);
            walker->first_in_hand += length - walker->first_in_hand == PLACES_IN_HAND;
            length = try_next(walker, path, length, part->fixed);
            nodes++;
        }
        if (solver->effort > EFFORT_BETWEEN_REPORTS) {
            goes_on = run_goes_on(progress, solver->effort) && goes_on;
            solver->effort = 0;
        }
    }
    part->length = length;
    walker->nodes += (uint64_t)nodes;
}

void branch_skip(branch_walker *walker, branch *part) {
    walker->first_in_hand = part->length;
    part->length = try_next(walker, path_of(walker->solver.order, part), part->length - 1, part->fixed);
}
