// Compiles a table's transitions into a tree, by the subset construction that turns an NFA into a DFA.
//
// For a cell in a given state, all that matters of the neighbours seen so far is the list of candidates: the
// partials that remain of the transitions that still match, in the table's order. Each different list gets a
// number, and three things keep them few. A partial is listed once. The list ends at one that always matches.
// And order counts for nothing within a run of partials that have the same result.
//
// A tree looks at the cell's own state last, so until then it must follow a list for each class of states
// that the cell could be in. Those lists together are a tuple, and each different tuple becomes a node.
#include "base/integer.h"
#include "rules/files/transitions.h"

// What is charged to the budget.
enum {
    BYTES_PER_KEY = 48,  // of a key_map that is half full
    EFFORT_PER_LOOKUP = 40,
    EFFORT_PER_TREE_ENTRY = 3,
    EFFORT_PER_PARTIAL = 12,
    CACHED_PARTIALS = 1000,  // a longer list leaves the processor's cache, and so costs twice as much
};

enum { NO_CANDIDATES = 0 };        // the number of the empty list, which is also what a failure gives
enum { STAYS = LIFE_MAX_STATES };  // in place of a result, if no transition matches

typedef struct {
    uint32_t first_partial;  // in `listed`
    uint32_t count;
    uint32_t first_successor;  // in `successors`; 0 if they are not yet found
} candidate_list;

// The tree's builder asks about one tuple for every state in turn, so all the answers are found at once.
typedef struct {
    bool is_used;
    state_classes classes;
    uint64_t tuple_plus_one;            // the tuple that the answers are for
    uint32_t answers[LIFE_MAX_STATES];  // for each class, the next tuple; at the cell, the result or STAYS
} place_cache;

typedef struct {
    const transition_store *store;
    compile_budget left;
    life_status status;

    list lists;  // of candidate_list
    key_map known_lists;
    list listed;      // of partials' numbers
    list successors;  // of lists' numbers. It opens with the empty list's, which are itself.
    list runs;        // for each partial, the number of the latest run that it was put in
    uint32_t latest_run;

    int width;    // how many lists make a tuple
    list tuples;  // of lists' numbers. A tuple is known by where it starts.
    key_map known_tuples;
    list next_tuples;                       // room for one for each state
    uint64_t multipliers[LIFE_MAX_STATES];  // for a tuple's hash
    place_cache places[PLACES];
} compiler;

// ---- The budget ----

static inline void spend(compiler *work, int64_t bytes, int64_t effort) {
    work->left.bytes -= bytes;
    work->left.effort -= effort;
    if ((work->left.bytes < 0 || work->left.effort < 0) && work->status == LIFE_OK) {
        work->status = LIFE_TOO_BIG;
    }
}

// Like list_extend, but it is paid for, and gives NULL after any failure.
static void *extend(compiler *work, list *array, size_t added) {
    spend(work, (int64_t)(added * array->item_size), 0);
    void *room = work->status == LIFE_OK ? list_extend(array, added) : NULL;
    check_memory(&work->status, room != NULL);
    return room;
}

// ---- Lists of candidates ----

// The list that is being made, in the room at the end of `listed`. Runs are numbered across all drafts, so
// that `runs` never needs clearing: a partial is in this draft if its run is `first_run` or later.
typedef struct {
    uint32_t *partials;
    uint32_t count;
    uint32_t first_run;
    uint32_t run_start;  // where the latest run begins in `partials`
    int run_result;
    bool is_complete;
} draft;

static const partial *partial_at(const compiler *work, uint32_t number) {
    return (const partial *)work->store->partials.items.items + number;
}

static candidate_list *list_at(const compiler *work, uint32_t number) {
    return (candidate_list *)work->lists.items + number;
}

static const uint32_t *candidates_in(const compiler *work, uint32_t number) {
    return (const uint32_t *)work->listed.items + list_at(work, number)->first_partial;
}

static draft start_draft(compiler *work, size_t room) {
    draft made = {.first_run = work->latest_run + 1, .run_result = -1};
    made.partials = work->status == LIFE_OK ? list_extend(&work->listed, room) : NULL;
    made.is_complete = made.partials == NULL;
    work->listed.count -= made.partials != NULL ? room : 0;
    check_memory(&work->status, made.partials != NULL);
    return made;
}

// Adds a partial, unless the draft has it or is complete.
static inline void add_candidate(compiler *work, draft *made, uint32_t number) {
    uint32_t *runs = work->runs.items;
    const partial *offered = partial_at(work, number);
    if (runs[number] < made->first_run && !made->is_complete) {
        if (offered->result != made->run_result) {
            work->latest_run++;
            made->run_result = offered->result;
            made->run_start = made->count;
        }
        made->is_complete = offered->always_matches;
        if (offered->always_matches) {  // so the rest of its run adds nothing
            made->count = made->run_start;
        }
        runs[number] = work->latest_run;
        made->partials[made->count++] = number;
    }
}

// Whether an old list equals the draft, but for the order within its runs: at each position, the two partials
// must be in one run of the draft. One that was dropped for a partial that always matches still has its run,
// so a complete draft's last must be the very same.
static bool is_like_draft(const compiler *work, uint32_t old, const draft *made) {
    const uint32_t *runs = work->runs.items;
    const uint32_t *partials = candidates_in(work, old);
    bool is_like = list_at(work, old)->count == made->count;
    for (uint32_t n = 0; is_like && n < made->count; n++) {
        is_like = runs[partials[n]] == runs[made->partials[n]];
    }
    return is_like && (!made->is_complete || partials[made->count - 1] == made->partials[made->count - 1]);
}

static uint32_t number_of_list(compiler *work, const draft *made) {
    if (made->count == 0) {
        return NO_CANDIDATES;
    }
    const uint32_t *runs = work->runs.items;
    key_entry key = {0};
    for (uint32_t n = 0; n < made->count; n++) {
        key.first += split_mix(made->partials[n], runs[made->partials[n]] - made->first_run);
    }
    uint32_t known = key_map_get(&work->known_lists, key);
    while (known != 0 && !is_like_draft(work, known, made)) {
        key.second++;  // another list has the same hash
        known = key_map_get(&work->known_lists, key);
    }
    spend(work, known == 0 ? BYTES_PER_KEY + made->count * (int64_t)sizeof(uint32_t) : 0,
          EFFORT_PER_LOOKUP + EFFORT_PER_PARTIAL * (int64_t)made->count);
    candidate_list *added = known == 0 ? extend(work, &work->lists, 1) : NULL;
    if (added != NULL) {
        *added = (candidate_list){(uint32_t)work->listed.count, made->count, 0};
        work->listed.count += made->count;
        known = (uint32_t)work->lists.count - 1;
        key_map_put(&work->known_lists, key, known);
        check_memory(&work->status, !work->known_lists.failed);
    }
    return known;
}

// Before any neighbour is seen.
static uint32_t candidates_for_cell(compiler *work, int cell) {
    const transition_store *store = work->store;
    const whole_transition *table = store->table.items;
    spend(work, 0, 2 * (int64_t)store->table.count);
    draft made = start_draft(work, store->table.count);
    for (size_t n = 0; n < store->table.count && !made.is_complete; n++) {
        if (state_set_has(set_numbered(store, table[n].cell), cell)) {
            add_candidate(work, &made, table[n].partial);
        }
    }
    return number_of_list(work, &made);
}

static uint32_t candidates_after(compiler *work, uint32_t before, int state) {
    const transition_store *store = work->store;
    uint32_t count = list_at(work, before)->count;
    draft made = start_draft(work, (size_t)count * (store->permutes ? MOST_NEIGHBOURS : 1));
    const uint32_t *partials = candidates_in(work, before);
    int64_t steps_tried = 0;
    for (uint32_t n = 0; n < count && !made.is_complete; n++) {
        const partial *from = partial_at(work, partials[n]);
        const partial_step *steps = (const partial_step *)store->steps.items + from->first_step;
        steps_tried += from->step_count;
        for (int step = 0; step < from->step_count; step++) {
            if (state_set_has(set_numbered(store, steps[step].set), state)) {
                add_candidate(work, &made, steps[step].next);
            }
        }
    }
    spend(work, 0, EFFORT_PER_PARTIAL * steps_tried * (count > CACHED_PARTIALS ? 2 : 1));
    return number_of_list(work, &made);
}

// What a list becomes for each class of the next neighbour's states. It is valid until the next call.
static const uint32_t *successors_of(compiler *work, uint32_t number, const state_classes *next) {
    if (number != NO_CANDIDATES && list_at(work, number)->first_successor == 0) {
        uint32_t *found = extend(work, &work->successors, (size_t)next->count);
        for (int n = 0; found != NULL && n < next->count; n++) {
            found[n] = candidates_after(work, number, next->member[n]);
        }
        list_at(work, number)->first_successor =
            found != NULL ? (uint32_t)(found - (uint32_t *)work->successors.items) : 0;
    }
    return (const uint32_t *)work->successors.items + list_at(work, number)->first_successor;
}

// ---- Tuples ----

static const uint32_t *tuple_at(const compiler *work, uint64_t start) {
    return (const uint32_t *)work->tuples.items + start;
}

static key_entry key_of(const compiler *work, const uint32_t *tuple) {
    key_entry key = {0};
    for (int n = 0; n < work->width; n++) {
        key.first += tuple[n] * work->multipliers[n];
    }
    return key;
}

static uint32_t intern_tuple(compiler *work, const uint32_t *tuple, key_entry key) {
    size_t end = work->tuples.count;
    uint32_t start = intern_row(&work->tuples, &work->known_tuples, tuple, work->width, key);
    check_memory(&work->status, !work->known_tuples.failed);
    spend(work, start == end ? BYTES_PER_KEY + work->width * (int64_t)sizeof *tuple : 0,
          EFFORT_PER_LOOKUP + work->width);
    return start;
}

static void find_next_tuples(compiler *work, uint64_t seen, place_cache *cache) {
    uint32_t *next = work->next_tuples.items;
    int width = work->width;
    int count = cache->classes.count;
    for (int column = 0; column < width; column++) {
        const uint32_t *successors = successors_of(work, tuple_at(work, seen)[column], &cache->classes);
        for (int n = 0; n < count; n++) {
            next[n * width + column] = successors[n];
        }
    }
    key_entry keys[LIFE_MAX_STATES];
    for (int n = 0; n < count; n++) {
        keys[n] = key_of(work, next + n * width);
    }
    // A pass of its own lets the waits for memory overlap.
    for (int n = 0; n < count; n++) {
        uint32_t known = key_map_get(&work->known_tuples, keys[n]);
        __builtin_prefetch(tuple_at(work, known - (known != 0)));
    }
    for (int n = 0; n < count && work->status == LIFE_OK; n++) {
        cache->answers[n] = intern_tuple(work, next + n * width, keys[n]);
    }
}

// Pays for the builder's next node, with a key in each of its two maps, and fills the cache for it.
static void open_node(compiler *work, uint64_t seen, int place) {
    place_cache *cache = &work->places[place];
    int64_t states = work->store->states;
    cache->tuple_plus_one = seen + 1;
    spend(work, states * (int64_t)sizeof(uint32_t) + 2 * BYTES_PER_KEY,
          states * EFFORT_PER_TREE_ENTRY + (4 + cache->classes.count / 2) * EFFORT_PER_LOOKUP);
    if (work->status == LIFE_OK && place == MIDDLE_PLACE) {
        for (int n = 0; n < work->width; n++) {
            uint32_t matches = tuple_at(work, seen)[n];
            cache->answers[n] =
                matches != NO_CANDIDATES ? partial_at(work, candidates_in(work, matches)[0])->result : STAYS;
        }
    } else if (work->status == LIFE_OK && cache->is_used) {
        find_next_tuples(work, seen, cache);
    } else {
        cache->answers[0] = (uint32_t)seen;
    }
}

// After a failure everything leads to tuple 0, which brings the building to a quick end.
static inline uint64_t see(void *context, uint64_t seen, int place, int state) {
    compiler *work = context;
    const place_cache *cache = &work->places[place];
    if (cache->tuple_plus_one != seen + 1) {
        open_node(work, seen, place);
    }
    return work->status == LIFE_OK ? cache->answers[cache->classes.of_state[state]] : 0;
}

static int decide(void *context, uint64_t seen, int cell) {
    uint64_t result = see(context, seen, MIDDLE_PLACE, cell);
    return result != STAYS ? (int)result : cell;
}

// ---- The whole ----

static void find_classes(compiler *work, unsigned neighbours) {
    int neighbours_left = count_places(neighbours);
    for (int depth = 0; depth < MOST_NEIGHBOURS; depth++) {
        place_cache *cache = &work->places[TREE_PLACES[depth]];
        cache->is_used = (neighbours & value_of_place(TREE_PLACES[depth])) != 0;
        if (cache->is_used) {
            cache->classes = classes_of_neighbour(work->store, --neighbours_left);
        }
    }
    work->places[MIDDLE_PLACE].classes = classes_of_cell(work->store);
    work->width = work->places[MIDDLE_PLACE].classes.count;
}

static void make_first_tuple(compiler *work) {
    extend(work, &work->lists, 1);
    extend(work, &work->successors, LIFE_MAX_STATES);
    extend(work, &work->runs, work->store->partials.items.count);
    uint32_t *tuple = extend(work, &work->next_tuples, (size_t)work->store->states * (size_t)work->width);
    if (tuple != NULL) {
        for (int n = 0; n < work->width; n++) {
            work->multipliers[n] = split_mix(0, (uint64_t)n) | 1;
            tuple[n] = candidates_for_cell(work, work->places[MIDDLE_PLACE].classes.member[n]);
        }
        intern_tuple(work, tuple, key_of(work, tuple));
    }
}

life_status compile_transitions(const transition_store *store, unsigned neighbours, compile_budget budget,
                                state_tree *out) {
    const life_allocator *allocator = store->table.allocator;
    compiler work = {.store = store, .left = budget, .lists = list_of(allocator, sizeof(candidate_list))};
    work.listed = work.successors = work.runs = list_of(allocator, sizeof(uint32_t));
    work.tuples = work.next_tuples = list_of(allocator, sizeof(uint32_t));
    work.known_lists.allocator = work.known_tuples.allocator = allocator;
    size_t held = store->partials.items.count * sizeof(partial) + store->steps.count * sizeof(partial_step) +
                  store->table.count * sizeof(whole_transition);
    spend(&work, (int64_t)held, (int64_t)(store->steps.count + store->table.count) * 2 * EFFORT_PER_LOOKUP);
    find_classes(&work, neighbours);
    make_first_tuple(&work);
    tree_logic logic = {store->states, tree_neighbours_for(neighbours), see, decide, &work, 0};
    check_memory(&work.status, state_tree_build(&logic, allocator, out));
    list_free(&work.lists);
    list_free(&work.listed);
    list_free(&work.successors);
    list_free(&work.runs);
    list_free(&work.tuples);
    list_free(&work.next_tuples);
    key_map_free(&work.known_lists);
    key_map_free(&work.known_tuples);
    return work.status;
}
