#include "rules/files/shortlists.h"

#include <string.h>

#include "base/split_mix.h"

// These hold a hostile table to about a second and 400 MB. Effort is counted in looks at one clause.
enum {
    MOST_TREE_ENTRIES = 48000000,
    MOST_SHORTLISTS = 1000000,
    MOST_LISTED_CLAUSES = 24000000,
    MOST_EFFORT = 150000000,
    EFFORT_PER_LOOKUP = 24,
};

typedef struct {
    uint32_t first;  // in `listed`
    uint32_t count;
} shortlist;

// The shortlist that is being made, in the room at the end of `listed`.
typedef struct {
    uint32_t *clauses;
    uint32_t count;
    uint32_t first_run;
    int last_result;
    uint64_t hash;
    state_set settled;  // the cells for which some clause so far is sure to match
} draft;

// What follows the latest shortlist at one place: for each state, the next shortlist, or at last the result.
typedef struct {
    bool is_used;
    uint8_t first_alike[MOST_STATES];  // the lowest state that no clause tells from this one, at this place
    uint64_t shortlist_plus_one;
    uint32_t answers[MOST_STATES];
} place_memory;

typedef struct {
    const clause_store *store;
    list shortlists;
    list listed;     // of uint32_t
    key_map known;   // by hash and by try, since two shortlists may have one hash
    uint32_t *runs;  // for each clause, the latest run that it was put in
    uint32_t latest_run;
    int64_t effort;
    life_status status;
    place_memory places[PLACES];
} compiler;

static const clause *clause_at(const compiler *work, uint32_t number) {
    return (const clause *)work->store->clauses.items + number;
}

static const clause_step *steps_of(const compiler *work, const clause *from) {
    return (const clause_step *)work->store->steps.items + from->first_step;
}

static shortlist shortlist_at(const compiler *work, uint64_t number) {
    return ((const shortlist *)work->shortlists.items)[number];
}

static const uint32_t *clauses_in(const compiler *work, shortlist which) {
    return (const uint32_t *)work->listed.items + which.first;
}

static draft start_draft(compiler *work, size_t room) {
    draft made = {
        .clauses = list_extend(&work->listed, room), .first_run = work->latest_run + 1, .last_result = -1};
    if (made.clauses != NULL) {
        work->listed.count -= room;
    } else {
        work->status = LIFE_NO_MEMORY;
    }
    return made;
}

static inline void offer(compiler *work, draft *made, uint32_t number) {
    const clause *offered = clause_at(work, number);
    const state_set *cells = set_numbered(work->store, offered->cell);
    if (work->runs[number] < made->first_run && !state_set_has_all(&made->settled, cells)) {
        work->latest_run += offered->result != made->last_result;
        work->runs[number] = work->latest_run;
        made->last_result = offered->result;
        made->clauses[made->count++] = number;
        made->hash += split_mix(number, work->latest_run - made->first_run);
        if (offered->takes_any_neighbours) {
            state_set_add_all(&made->settled, cells);
        }
    }
}

// It is, if each of its clauses is in the draft's run at the same position.
static bool is_like_draft(const compiler *work, shortlist old, const draft *made) {
    const uint32_t *clauses = clauses_in(work, old);
    bool is_like = old.count == made->count;
    for (uint32_t n = 0; is_like && n < old.count; n++) {
        is_like = work->runs[clauses[n]] == work->runs[made->clauses[n]];
    }
    return is_like;
}

static uint32_t number_for(compiler *work, const draft *made) {
    key_entry key = {.first = made->hash};
    uint32_t known = key_map_get(&work->known, key);
    while (known != 0 && !is_like_draft(work, shortlist_at(work, known - 1), made)) {
        key.second++;
        known = key_map_get(&work->known, key);
    }
    shortlist *added = known == 0 ? list_extend(&work->shortlists, 1) : NULL;
    if (added != NULL) {
        *added = (shortlist){(uint32_t)work->listed.count, made->count};
        work->listed.count += made->count;
        known = (uint32_t)work->shortlists.count;
        key_map_put(&work->known, key, known);
    }
    work->effort += EFFORT_PER_LOOKUP + made->count;
    if (known == 0 || work->known.failed) {
        work->status = LIFE_NO_MEMORY;
    } else if (known > MOST_SHORTLISTS || work->listed.count > MOST_LISTED_CLAUSES ||
               work->effort > MOST_EFFORT) {
        work->status = LIFE_TOO_BIG;
    }
    return known - 1;
}

static uint32_t shortlist_after(compiler *work, shortlist before, int state) {
    draft made = start_draft(work, (size_t)before.count * (work->store->permutes ? MOST_NEIGHBOURS : 1));
    const uint32_t *clauses = clauses_in(work, before);
    for (uint32_t n = 0; made.clauses != NULL && n < before.count; n++) {
        const clause *from = clause_at(work, clauses[n]);
        const clause_step *steps = steps_of(work, from);
        work->effort += from->step_count;
        for (int step = 0; step < from->step_count; step++) {
            if (state_set_has(set_numbered(work->store, steps[step].set), state)) {
                offer(work, &made, steps[step].next);
            }
        }
    }
    return made.clauses != NULL ? number_for(work, &made) : 0;
}

// After a failure everything leads to shortlist 0, which brings the building to a quick end.
static uint64_t see(void *context, uint64_t seen, int place, int state) {
    compiler *work = context;
    place_memory *memory = &work->places[place];
    if (memory->is_used && memory->shortlist_plus_one != seen + 1) {
        memory->shortlist_plus_one = seen + 1;
        for (int n = 0; n < work->store->states && work->status == LIFE_OK; n++) {
            int alike = memory->first_alike[n];
            memory->answers[n] =
                alike < n ? memory->answers[alike] : shortlist_after(work, shortlist_at(work, seen), n);
        }
    }
    return work->status != LIFE_OK ? 0 : memory->is_used ? memory->answers[state] : seen;
}

// The first clause that has a cell gives its result. With none, the cell stays as it is.
static void list_results(compiler *work, shortlist last, uint32_t results[MOST_STATES]) {
    state_set settled = {{0}};
    for (int state = 0; state < work->store->states; state++) {
        results[state] = (uint32_t)state;
    }
    for (uint32_t n = 0; n < last.count; n++) {
        const clause *matched = clause_at(work, clauses_in(work, last)[n]);
        const state_set *cells = set_numbered(work->store, matched->cell);
        for (int word = 0; word < STATE_SET_WORDS; word++) {
            for (uint64_t bits = cells->words[word] & ~settled.words[word]; bits != 0; bits &= bits - 1) {
                results[word * STATES_PER_WORD + __builtin_ctzll(bits)] = matched->result;
            }
        }
        state_set_add_all(&settled, cells);
    }
}

static int decide(void *context, uint64_t seen, int cell) {
    compiler *work = context;
    place_memory *memory = &work->places[MIDDLE_PLACE];
    if (memory->shortlist_plus_one != seen + 1 && work->status == LIFE_OK) {
        memory->shortlist_plus_one = seen + 1;
        list_results(work, shortlist_at(work, seen), memory->answers);
    }
    return (int)memory->answers[cell];
}

// Parts each group of alike states into those that are in the set, and those that are not.
static void tell_apart(place_memory *memory, const state_set *set, int states) {
    int first_plus_one[MOST_STATES][2] = {{0}};
    for (int state = 0; state < states; state++) {
        int *first = &first_plus_one[memory->first_alike[state]][state_set_has(set, state)];
        *first = *first == 0 ? state + 1 : *first;
        memory->first_alike[state] = (uint8_t)(*first - 1);
    }
}

// Finds the states that are alike at each place, so that only one of them need be followed.
static void group_states(compiler *work, const table_neighbourhood *neighbourhood, bool *is_met) {
    const clause_store *store = work->store;
    int remaining = neighbourhood->neighbours;
    for (int depth = 0; depth < MOST_NEIGHBOURS; depth++) {
        place_memory *memory = &work->places[TREE_PLACES[depth]];
        memory->is_used = position_in_ring(neighbourhood, TREE_PLACES[depth]) >= 0;
        memset(is_met, 0, store->sets.count * sizeof *is_met);
        for (size_t n = 0; memory->is_used && n < store->steps.count; n++) {
            const clause_step *step = (const clause_step *)store->steps.items + n;
            if (step->neighbours_left == remaining - 1 && !is_met[step->set]) {
                is_met[step->set] = true;
                tell_apart(memory, set_numbered(store, step->set), store->states);
            }
        }
        remaining -= memory->is_used;
    }
}

static void list_whole_table(compiler *work) {
    const list *whole = &work->store->whole;
    draft made = start_draft(work, whole->count);
    if (made.clauses != NULL) {
        for (size_t n = 0; n < whole->count; n++) {
            offer(work, &made, ((const uint32_t *)whole->items)[n]);
        }
        number_for(work, &made);
    }
}

life_status compile_clauses(const clause_store *store, const table_neighbourhood *neighbourhood,
                            state_tree *out) {
    const life_allocator *allocator = out->entries.allocator;
    compiler work = {.store = store,
                     .shortlists = list_of(allocator, sizeof(shortlist)),
                     .listed = list_of(allocator, sizeof(uint32_t)),
                     .known.allocator = allocator,
                     .runs = memory_allocate(allocator, store->clauses.count, sizeof(uint32_t))};
    bool *is_met = memory_allocate(allocator, store->sets.count, sizeof *is_met);
    life_status status = LIFE_NO_MEMORY;
    if (work.runs != NULL && is_met != NULL) {
        group_states(&work, neighbourhood, is_met);
        list_whole_table(&work);
        tree_logic logic = {store->states, neighbourhood->tree_neighbours, see, decide, &work};
        status = state_tree_build(&logic, MOST_TREE_ENTRIES, allocator, out);
    }
    memory_release(allocator, is_met, store->sets.count, sizeof *is_met);
    memory_release(allocator, work.runs, store->clauses.count, sizeof *work.runs);
    list_free(&work.shortlists);
    list_free(&work.listed);
    key_map_free(&work.known);
    return work.status != LIFE_OK ? work.status : status;
}
