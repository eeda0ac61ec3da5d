#include "rules/files/compiler.h"

#include <string.h>

#include "base/integer.h"
#include "rules/files/shortlists.h"

enum { EFFORT_PER_TREE_ENTRY = 3 };

// The tree's builder asks about one lineup for every state in turn, so all the answers are found at once.
typedef struct {
    bool is_used;
    state_groups groups;
    uint64_t lineup_plus_one;
    int answers[LIFE_MAX_STATES];  // for each group, the next lineup; at the cell itself, the result or -1
} place_memory;

typedef struct {
    allowance left;
    shortlists lists;
    int width;                              // how many shortlists make a lineup
    list lineups;                           // of shortlists' numbers
    list drafts;                            // likewise: room for a lineup for each state
    key_map known;                          // by hash and by try, since two lineups may have one hash
    uint64_t multipliers[LIFE_MAX_STATES];  // for the hash
    place_memory places[PLACES];
} compiler;

static const uint32_t *lineup_at(const compiler *work, uint64_t number) {
    return (const uint32_t *)work->lineups.items + number * (uint64_t)work->width;
}

static key_entry key_of(const compiler *work, const uint32_t *lineup) {
    key_entry key = {0};
    for (int n = 0; n < work->width; n++) {
        key.first += lineup[n] * work->multipliers[n];
    }
    return key;
}

static int number_for(compiler *work, const uint32_t *lineup, key_entry key) {
    size_t size = (size_t)work->width * sizeof *lineup;
    uint32_t known = key_map_get(&work->known, key);
    while (known != 0 && memcmp(lineup_at(work, known - 1), lineup, size) != 0) {
        key.second++;
        known = key_map_get(&work->known, key);
    }
    allowance_spend(&work->left, known == 0 ? BYTES_PER_KEY : 0, EFFORT_PER_LOOKUP + work->width);
    uint32_t *added = known == 0 ? allowance_extend(&work->left, &work->lineups, (size_t)work->width) : NULL;
    if (added != NULL) {
        memcpy(added, lineup, size);
        known = (uint32_t)work->known.count + 1;
        key_map_put(&work->known, key, known);
        work->left.status = work->known.failed ? LIFE_NO_MEMORY : work->left.status;
    }
    return (int)known - 1;
}

static void find_next_lineups(compiler *work, uint64_t seen, place_memory *memory) {
    uint32_t *drafts = work->drafts.items;
    int width = work->width;
    int groups = memory->groups.count;
    for (int n = 0; n < width; n++) {
        const uint32_t *successors =
            shortlist_successors(&work->lists, lineup_at(work, seen)[n], &memory->groups);
        for (int group = 0; group < groups; group++) {
            drafts[group * width + n] = successors[group];
        }
    }
    key_entry keys[LIFE_MAX_STATES];
    for (int group = 0; group < groups; group++) {
        keys[group] = key_of(work, drafts + group * width);
    }
    // A pass of its own lets the waits for memory overlap.
    for (int group = 0; group < groups; group++) {
        uint32_t known = key_map_get(&work->known, keys[group]);
        __builtin_prefetch(lineup_at(work, known - (known != 0)));
    }
    for (int group = 0; group < groups && work->left.status == LIFE_OK; group++) {
        memory->answers[group] = number_for(work, drafts + group * width, keys[group]);
    }
}

// Pays for the builder's next node, with a key in each of its two maps, and answers for it.
static void open_node(compiler *work, uint64_t seen, int place) {
    place_memory *memory = &work->places[place];
    int64_t states = work->lists.store->states;
    memory->lineup_plus_one = seen + 1;
    allowance_spend(&work->left, states * (int64_t)sizeof(uint32_t) + 2 * BYTES_PER_KEY,
                    states * EFFORT_PER_TREE_ENTRY + (4 + memory->groups.count / 2) * EFFORT_PER_LOOKUP);
    if (work->left.status == LIFE_OK && place == MIDDLE_PLACE) {
        for (int n = 0; n < work->width; n++) {
            memory->answers[n] = shortlist_result(&work->lists, lineup_at(work, seen)[n]);
        }
    } else if (work->left.status == LIFE_OK && memory->is_used) {
        find_next_lineups(work, seen, memory);
    } else {
        memory->answers[0] = (int)seen;
    }
}

// After a failure everything leads to lineup 0, which brings the building to a quick end.
static inline int answer(compiler *work, uint64_t seen, int place, int state) {
    const place_memory *memory = &work->places[place];
    if (memory->lineup_plus_one != seen + 1) {
        open_node(work, seen, place);
    }
    return work->left.status == LIFE_OK ? memory->answers[memory->groups.of_state[state]] : 0;
}

static uint64_t see(void *context, uint64_t seen, int place, int state) {
    return (uint64_t)answer(context, seen, place, state);
}

static int decide(void *context, uint64_t seen, int cell) {
    int result = answer(context, seen, MIDDLE_PLACE, cell);
    return result < 0 ? cell : result;
}

static void group_states(compiler *work, const clause_store *store,
                         const table_neighbourhood *neighbourhood) {
    int neighbours_left = neighbourhood->neighbours;
    for (int depth = 0; depth < MOST_NEIGHBOURS; depth++) {
        place_memory *memory = &work->places[TREE_PLACES[depth]];
        memory->is_used = position_in_ring(neighbourhood, TREE_PLACES[depth]) >= 0;
        if (memory->is_used) {
            memory->groups = group_neighbours(store, --neighbours_left);
        }
    }
    work->places[MIDDLE_PLACE].groups = group_cells(store);
    work->width = work->places[MIDDLE_PLACE].groups.count;
}

static void make_first_lineup(compiler *work, int states) {
    uint32_t *lineup = allowance_extend(&work->left, &work->drafts, (size_t)states * (size_t)work->width);
    if (lineup != NULL) {
        for (int n = 0; n < work->width; n++) {
            work->multipliers[n] = split_mix(0, (uint64_t)n) | 1;
            lineup[n] = shortlist_for_cell(&work->lists, work->places[MIDDLE_PLACE].groups.member[n]);
        }
        number_for(work, lineup, key_of(work, lineup));
    }
}

life_status compile_clauses(const clause_store *store, const table_neighbourhood *neighbourhood,
                            state_tree *out) {
    const life_allocator *allocator = store->clauses.allocator;
    compiler work = {.left = {MOST_COMPILING_BYTES, MOST_COMPILING_EFFORT, LIFE_OK},
                     .lineups = list_of(allocator, sizeof(uint32_t)),
                     .drafts = list_of(allocator, sizeof(uint32_t)),
                     .known.allocator = allocator};
    size_t held = store->clauses.count * sizeof(clause) + store->steps.count * sizeof(clause_step) +
                  store->table.count * sizeof(whole_transition);
    allowance_spend(&work.left, (int64_t)held,
                    (int64_t)(store->steps.count + store->table.count) * 2 * EFFORT_PER_LOOKUP);
    work.lists = shortlists_of(store, &work.left);
    group_states(&work, store, neighbourhood);
    make_first_lineup(&work, store->states);
    tree_logic logic = {store->states, neighbourhood->tree_neighbours, see, decide, &work};
    life_status status = state_tree_build(&logic, allocator, out) ? LIFE_OK : LIFE_NO_MEMORY;
    shortlists_free(&work.lists);
    list_free(&work.lineups);
    list_free(&work.drafts);
    key_map_free(&work.known);
    return work.left.status != LIFE_OK ? work.left.status : status;
}
