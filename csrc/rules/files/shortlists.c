#include "rules/files/shortlists.h"

#include "base/integer.h"

// Looking at a clause is slower in a list so long that it leaves the processor's cache.
enum { EFFORT_PER_CLAUSE = 12, CACHED_CLAUSES = 1000 };

// The shortlist that is being made, in the room at the end of `listed`.
typedef struct {
    uint32_t *clauses;
    uint32_t count;
    uint32_t first_run;
    uint32_t run_start;  // where the latest run begins in `clauses`
    int run_result;
    bool is_complete;
} draft;

static const clause *clause_at(const shortlists *lists, uint32_t number) {
    return (const clause *)lists->store->clauses.items + number;
}

static shortlist *shortlist_at(const shortlists *lists, uint32_t number) {
    return (shortlist *)lists->all.items + number;
}

static const uint32_t *clauses_in(const shortlists *lists, uint32_t number) {
    return (const uint32_t *)lists->listed.items + shortlist_at(lists, number)->first_clause;
}

static draft start_draft(shortlists *lists, size_t room) {
    draft made = {.first_run = lists->latest_run + 1, .run_result = -1};
    made.clauses = lists->left->status == LIFE_OK ? list_extend(&lists->listed, room) : NULL;
    made.is_complete = made.clauses == NULL;
    if (made.clauses != NULL) {
        lists->listed.count -= room;
    } else if (lists->left->status == LIFE_OK) {
        lists->left->status = LIFE_NO_MEMORY;
    }
    return made;
}

static inline void offer(shortlists *lists, draft *made, uint32_t number) {
    uint32_t *runs = lists->runs.items;
    const clause *offered = clause_at(lists, number);
    if (runs[number] < made->first_run && !made->is_complete) {
        if (offered->result != made->run_result) {
            lists->latest_run++;
            made->run_result = offered->result;
            made->run_start = made->count;
        }
        made->is_complete = offered->is_sure;
        if (offered->is_sure) {  // so the rest of its run adds nothing
            made->count = made->run_start;
        }
        runs[number] = lists->latest_run;
        made->clauses[made->count++] = number;
    }
}

// They are alike if each old clause is in the draft, in the run that has the same position there. A clause
// that gave way to a sure one keeps its run, so the last must be the very same if it is sure.
static bool is_like_draft(const shortlists *lists, uint32_t old, const draft *made) {
    const uint32_t *runs = lists->runs.items;
    const uint32_t *clauses = clauses_in(lists, old);
    bool is_like = shortlist_at(lists, old)->count == made->count;
    for (uint32_t n = 0; is_like && n < made->count; n++) {
        is_like = runs[clauses[n]] == runs[made->clauses[n]];
    }
    return is_like && (!made->is_complete || clauses[made->count - 1] == made->clauses[made->count - 1]);
}

static uint32_t number_for(shortlists *lists, const draft *made) {
    if (made->count == 0) {
        return EMPTY_SHORTLIST;
    }
    const uint32_t *runs = lists->runs.items;
    key_entry key = {0};
    for (uint32_t n = 0; n < made->count; n++) {
        key.first += split_mix(made->clauses[n], runs[made->clauses[n]] - made->first_run);
    }
    uint32_t known = key_map_get(&lists->known, key);
    while (known != 0 && !is_like_draft(lists, known, made)) {
        key.second++;
        known = key_map_get(&lists->known, key);
    }
    allowance_spend(lists->left, known == 0 ? BYTES_PER_KEY + made->count * (int64_t)sizeof(uint32_t) : 0,
                    EFFORT_PER_LOOKUP + EFFORT_PER_CLAUSE * (int64_t)made->count);
    shortlist *added = known == 0 ? allowance_extend(lists->left, &lists->all, 1) : NULL;
    if (added != NULL) {
        *added = (shortlist){(uint32_t)lists->listed.count, made->count, 0};
        lists->listed.count += made->count;
        known = (uint32_t)lists->all.count - 1;
        key_map_put(&lists->known, key, known);
        lists->left->status = lists->known.failed ? LIFE_NO_MEMORY : lists->left->status;
    }
    return known;
}

shortlists shortlists_of(const clause_store *store, allowance *left) {
    const life_allocator *allocator = store->clauses.allocator;
    list numbers = list_of(allocator, sizeof(uint32_t));
    shortlists lists = {store, left, list_of(allocator, sizeof(shortlist)), numbers, numbers, numbers,
                        0,     {0}};
    lists.known.allocator = allocator;
    allowance_extend(left, &lists.all, 1);
    allowance_extend(left, &lists.successors, LIFE_MAX_STATES);
    allowance_extend(left, &lists.runs, store->clauses.count);
    return lists;
}

void shortlists_free(shortlists *lists) {
    list_free(&lists->all);
    list_free(&lists->listed);
    list_free(&lists->successors);
    list_free(&lists->runs);
    key_map_free(&lists->known);
}

uint32_t shortlist_for_cell(shortlists *lists, int cell) {
    const clause_store *store = lists->store;
    const whole_transition *table = store->table.items;
    allowance_spend(lists->left, 0, 2 * (int64_t)store->table.count);
    draft made = start_draft(lists, store->table.count);
    for (size_t n = 0; n < store->table.count && !made.is_complete; n++) {
        if (state_set_has(set_numbered(store, table[n].cell), cell)) {
            offer(lists, &made, table[n].clause);
        }
    }
    return number_for(lists, &made);
}

static uint32_t shortlist_after(shortlists *lists, uint32_t before, int state) {
    const clause_store *store = lists->store;
    uint32_t count = shortlist_at(lists, before)->count;
    draft made = start_draft(lists, (size_t)count * (store->permutes ? MOST_NEIGHBOURS : 1));
    const uint32_t *clauses = clauses_in(lists, before);
    int64_t steps_tried = 0;
    for (uint32_t n = 0; n < count && !made.is_complete; n++) {
        const clause *from = clause_at(lists, clauses[n]);
        const clause_step *steps = (const clause_step *)store->steps.items + from->first_step;
        steps_tried += from->step_count;
        for (int step = 0; step < from->step_count; step++) {
            if (state_set_has(set_numbered(store, steps[step].set), state)) {
                offer(lists, &made, steps[step].next);
            }
        }
    }
    allowance_spend(lists->left, 0, EFFORT_PER_CLAUSE * steps_tried * (count > CACHED_CLAUSES ? 2 : 1));
    return number_for(lists, &made);
}

const uint32_t *shortlist_successors(shortlists *lists, uint32_t number, const state_groups *next) {
    if (number != EMPTY_SHORTLIST && shortlist_at(lists, number)->first_successor == 0) {
        uint32_t *found = allowance_extend(lists->left, &lists->successors, (size_t)next->count);
        for (int group = 0; found != NULL && group < next->count; group++) {
            found[group] = shortlist_after(lists, number, next->member[group]);
        }
        shortlist_at(lists, number)->first_successor =
            found != NULL ? (uint32_t)(found - (uint32_t *)lists->successors.items) : 0;
    }
    return (const uint32_t *)lists->successors.items + shortlist_at(lists, number)->first_successor;
}

int shortlist_result(const shortlists *lists, uint32_t number) {
    return number == EMPTY_SHORTLIST ? -1 : clause_at(lists, clauses_in(lists, number)[0])->result;
}
