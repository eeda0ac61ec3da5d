// Advancing a search, round by round. ship_search.h has the plan.
#include <string.h>

#include "search/ship_search.h"

enum {
    LEAST_BRANCHES = 64,
    NODES_PER_BRANCH = 1 << 14,
    MOST_EARNED_BRANCHES = 1 << 16,  // more would only make checkpoints slow
    LIMIT_STEP = 8,
    NODES_BEFORE_THREADS = 20000,
    NANOSECONDS_PER_BRANCH = 200,
    MEMORY_SHARES = 4,  // one each for the branches, the states and the caches, and one for growing those
    // Beyond these, growing would keep the monitor waiting.
    MOST_STATE_BYTES = 128 << 20,
    MOST_BRANCH_BYTES = 256 << 20,
};

static size_t memory_share(const life_ship_search *search, size_t most) {
    size_t share = search->budget.limit / MEMORY_SHARES;
    return share < most ? share : most;
}

static void remove_closed(life_ship_search *search) {
    list *branches = &search->branches;
    size_t index = 0;
    while (index < branches->count) {
        if (branch_is_open(branch_at(search, index))) {
            index++;
        } else {
            branches->count--;
            memmove(branch_at(search, index), branch_at(search, branches->count), branches->item_size);
        }
    }
}

// ---- Splitting ----

// Whether the branch can be dropped. When the set is full it forgets, which only drops fewer.
static bool has_known_state(life_ship_search *search, branch *part) {
    const ship_row *path = path_of(&search->order, part);
    bool is_kept = path_has_ended(&search->order, path, part->fixed) ||
                   state_set_has(&search->ship_states, path, part->fixed);
    bool has_room = state_set_make_room(&search->fixed_states, memory_share(search, MOST_STATE_BYTES));
    if (!has_room) {
        state_set_free(&search->fixed_states);
    }
    return !is_kept && has_room && !state_set_add(&search->fixed_states, path, part->fixed);
}

// Fixes one more row of a branch. The rows that were still to be tried in that place go to a new one.
static bool split(life_ship_search *search, size_t index) {
    branch *rest = search_add_branch(search);
    if (rest != NULL) {
        branch *part = branch_at(search, index);
        rest->fixed = part->fixed++;
        rest->length = part->fixed;
        memcpy(path_of(&search->order, rest), path_of(&search->order, part),
               (size_t)rest->length * sizeof(ship_row));
        branch_skip(search->walkers[0], rest);
        search->branches.count -= !branch_is_open(rest);
        if (has_known_state(search, part)) {
            part->length = part->fixed - 1;
            search->counts.dropped++;
        }
    }
    return rest != NULL;
}

static int32_t fewest_fixed(const life_ship_search *search) {
    int32_t fewest = INT32_MAX;
    for (size_t index = 0; index < search->branches.count; index++) {
        int32_t fixed = branch_at(search, index)->fixed;
        fewest = fixed < fewest ? fixed : fewest;
    }
    return fewest;
}

// Whether it split any. Without memory it leaves fewer branches, which search just the same.
static bool split_nearest_front(life_ship_search *search, size_t wanted, run *progress) {
    int32_t fewest = fewest_fixed(search);
    bool has_split = false;
    bool goes_on = (uint64_t)fewest < search->counts.limit;
    size_t closed = 0;
    for (size_t index = 0; goes_on && index < search->branches.count; index++) {
        branch *part = branch_at(search, index);
        if (part->fixed == fewest) {
            branch_walk(search->walkers[0], part, fewest + 1, progress);
            bool is_split = part->length > fewest && split(search, index);
            has_split = has_split || is_split;
            closed += !branch_is_open(branch_at(search, index));
            goes_on =
                run_goes_on(progress, NANOSECONDS_PER_BRANCH) && search->branches.count - closed < wanted;
        }
    }
    remove_closed(search);
    return has_split;
}

// ---- One round ----

static void add_walkers(life_ship_search *search) {
    size_t share = memory_share(search, SIZE_MAX);
    int wanted = search->counts.nodes < NODES_BEFORE_THREADS ? 1 : search->threads;
    bool has_memory = true;
    while (has_memory && search->walker_count < wanted) {
        bool fits =
            search->walker_count == 0 || share / (size_t)(search->walker_count + 1) >= walker_least_bytes();
        branch_walker *added = fits ? walker_create(&search->order, &search->tables,
                                                    search->skips_mirror_images, &search->allocator)
                                    : NULL;
        search->walkers[search->walker_count] = added;
        has_memory = added != NULL;
        search->walker_count += has_memory;
    }
    for (int index = 0; index < search->walker_count; index++) {
        walker_grow_caches(search->walkers[index], share / (size_t)search->threads, &search->allocator);
    }
}

static size_t branches_to_have(const life_ship_search *search) {
    const search_counts *counts = &search->counts;
    uint64_t earned = counts->nodes / NODES_PER_BRANCH;
    uint64_t usual = LEAST_BRANCHES * (uint64_t)search->walker_count +
                     (earned < MOST_EARNED_BRANCHES ? earned : MOST_EARNED_BRANCHES);
    uint64_t wanted = usual > counts->wanted_branches ? usual : counts->wanted_branches;
    size_t most = memory_share(search, MOST_BRANCH_BYTES) / search->branches.item_size + 1;
    return wanted < most ? (size_t)wanted : most;
}

static bool start_round(life_ship_search *search, run *progress) {
    search_counts *counts = &search->counts;
    size_t before = search->branches.count;
    remove_closed(search);
    size_t open = search->branches.count;
    size_t lagging = 0;
    for (size_t index = 0; index < open; index++) {
        lagging += (uint64_t)branch_at(search, index)->length < counts->limit;
    }
    // If none closed, they may all be endless, and only splitting them will show it.
    if (open == before && lagging == 0 && open >= counts->wanted_branches) {
        counts->wanted_branches = open + open / 2 + 1;
    }
    add_walkers(search);
    bool has_memory = search->walker_count > 0 &&
                      search_set_limit(search, counts->limit + (lagging <= open / 8 ? LIMIT_STEP : 0));
    size_t allowed = branches_to_have(search);
    bool has_split = has_memory;
    while (has_split && search->branches.count < allowed && !progress->stopped) {
        has_split = split_nearest_front(search, allowed, progress);
    }
    atomic_store(&search->next_branch, 0);
    search->is_in_round = has_memory;
    return has_memory;
}

static life_status walk_branches(void *context, run *progress, life_report *report) {
    life_ship_search *search = context;
    branch_walker *walker = search->walkers[atomic_fetch_add(&search->next_walker, 1)];
    bool has_branch = true;
    (void)report;
    while (has_branch && !atomic_load(&search->has_ship) && run_goes_on(progress, NANOSECONDS_PER_BRANCH)) {
        size_t index = atomic_fetch_add(&search->next_branch, 1);
        has_branch = index < search->branches.count;
        if (has_branch) {
            branch *part = branch_at(search, index);
            branch_walk(walker, part, (int32_t)search->counts.limit, progress);
            if (branch_is_at_ship(walker, part)) {
                atomic_store(&search->has_ship, true);
            }
        }
    }
    return progress->stopped ? LIFE_STOPPED : LIFE_OK;
}

// From the branches that have had their turn since `first`. One that is missed is still there in the next
// round.
static bool collect_ships(life_ship_search *search, size_t first) {
    size_t end = atomic_load(&search->next_branch);
    bool has_memory = true;
    for (size_t index = first; has_memory && index < end && index < search->branches.count; index++) {
        branch *part = branch_at(search, index);
        if (branch_is_at_ship(search->walkers[0], part)) {
            ship_row *path = search_add_ship(search, part->length);
            has_memory = path != NULL;
            if (has_memory) {
                memcpy(path, path_of(&search->order, part), (size_t)part->length * sizeof *path);
                branch_skip(search->walkers[0], part);
            }
        }
    }
    return has_memory;
}

static life_status continue_round(life_ship_search *search, const life_monitor *monitor,
                                  life_report *report) {
    size_t first = atomic_load(&search->next_branch);
    atomic_store(&search->next_walker, 0);
    atomic_store(&search->has_ship, false);
    life_status status = parallel_job(search->walker_count, walk_branches, search, monitor, report);
    for (int index = 0; index < search->walker_count; index++) {
        search->counts.nodes += search->walkers[index]->nodes;
        search->walkers[index]->nodes = 0;
    }
    search->is_in_round = atomic_load(&search->next_branch) < search->branches.count;
    bool has_memory = !atomic_load(&search->has_ship) || collect_ships(search, first);
    return has_memory ? status : budget_explain(&search->budget, report);
}

// ---- Passes ----

// Puts the states of so many ships in their set. False without memory.
static bool learn_ships(life_ship_search *search, size_t ships) {
    bool has_memory = true;
    while (has_memory && search->ships_with_states < ships) {
        int32_t length = 0;
        const ship_row *path = ship_path(search, search->ships_with_states, &length);
        for (int32_t part = 1; has_memory && part <= length; part++) {
            has_memory = state_set_make_room(&search->ship_states, SIZE_MAX);
            if (has_memory) {
                state_set_add(&search->ship_states, path, part);
            }
        }
        search->ships_with_states += has_memory;
    }
    return has_memory;
}

static bool has_found_new_state(const life_ship_search *search) {
    bool is_new = false;
    for (size_t ship = search->ships_with_states; !is_new && ship < search->ship_ends.count; ship++) {
        int32_t length = 0;
        const ship_row *path = ship_path(search, ship, &length);
        for (int32_t part = 1; !is_new && part <= length; part++) {
            is_new = !state_set_has(&search->ship_states, path, part);
        }
    }
    return is_new;
}

static bool end_pass(life_ship_search *search) {
    search->is_exhausted = search->counts.dropped == 0 || !has_found_new_state(search);
    bool has_memory = search->is_exhausted || search_add_branch(search) != NULL;
    if (has_memory && !search->is_exhausted) {
        search->counts = (search_counts){search->counts.nodes, .earlier_ships = search->ship_ends.count};
        state_set_free(&search->fixed_states);
    }
    return has_memory;
}

life_status life_ships_advance(life_ship_search *search, const life_monitor *monitor, life_report *report) {
    run progress = run_of(monitor, &system_clock);
    size_t ships = search->ship_ends.count;
    life_status status = LIFE_OK;
    while (status == LIFE_OK && search->ship_ends.count == ships && !search->is_exhausted) {
        if (search->is_in_round) {
            status = continue_round(search, monitor, report);
        } else {
            bool has_memory =
                learn_ships(search, (size_t)search->counts.earlier_ships) &&
                (search->branches.count > 0 ? start_round(search, &progress) : end_pass(search));
            status = has_memory ? run_status_after(&progress, NANOSECONDS_BETWEEN_CLOCKS)
                                : budget_explain(&search->budget, report);
        }
    }
    return status;
}
