#include "rules/files/clauses.h"

#include <string.h>

static void append(clause_store *store, list *array, const void *items, size_t count) {
    if (store->status == LIFE_OK && !list_append(array, items, count)) {
        store->status = LIFE_NO_MEMORY;
    }
}

static void remember(clause_store *store, key_map *map, key_entry key, size_t value) {
    key_map_put(map, key, (uint32_t)value);
    store->status = map->failed ? LIFE_NO_MEMORY : store->status;
}

// A key holds half of a set. So the lower half gets a number, which joins the key of the upper half.
set_number clause_store_number(clause_store *store, const state_set *set) {
    key_entry lower = {.first = set->words[0], .second = set->words[1]};
    if (key_map_get(&store->known_sets, lower) == 0) {
        remember(store, &store->known_sets, lower, store->known_sets.count + 1);
    }
    key_entry upper = {set->words[2], set->words[3], key_map_get(&store->known_sets, lower), 0};
    if (key_map_get(&store->known_sets, upper) == 0) {
        remember(store, &store->known_sets, upper, store->sets.count + 1);
        append(store, &store->sets, set, 1);
    }
    return (set_number)(store->status == LIFE_OK ? key_map_get(&store->known_sets, upper) - 1 : 0);
}

clause_store clause_store_of(int states, bool permutes, const life_allocator *allocator) {
    clause_store store = {.states = states,
                          .permutes = permutes,
                          .sets = list_of(allocator, sizeof(state_set)),
                          .clauses = list_of(allocator, sizeof(clause)),
                          .steps = list_of(allocator, sizeof(clause_step)),
                          .table = list_of(allocator, sizeof(whole_transition)),
                          .known_sets.allocator = allocator,
                          .known_clauses.allocator = allocator};
    for (int state = 0; state < LIFE_MAX_STATES; state++) {
        state_set alone = {{0}};
        state_set_add(&alone, state);
        clause_store_number(&store, &alone);
    }
    for (int state = 0; state < states; state++) {
        state_set_add(&store.every_state, state);
    }
    return store;
}

void clause_store_free(clause_store *store) {
    list_free(&store->sets);
    list_free(&store->clauses);
    list_free(&store->steps);
    list_free(&store->table);
    key_map_free(&store->known_sets);
    key_map_free(&store->known_clauses);
}

static key_entry key_of(const transition *rest) {
    uint64_t halves[2];
    _Static_assert(sizeof halves == sizeof rest->neighbours, "a key holds every neighbour's set");
    memcpy(halves, rest->neighbours, sizeof halves);
    uint32_t ending = (uint32_t)rest->result << 8 | (uint32_t)rest->count;
    key_entry key = {halves[0], halves[1], ending, 0};
    return key;
}

static transition without_neighbour(transition rest, int used) {
    rest.count--;
    for (int n = used; n < rest.count; n++) {
        rest.neighbours[n] = rest.neighbours[n + 1];
    }
    rest.neighbours[rest.count] = 0;
    return rest;
}

static uint32_t clause_for(clause_store *store, const transition *rest) {
    uint32_t known = key_map_get(&store->known_clauses, key_of(rest));
    if (known == 0 && store->status == LIFE_OK) {
        clause added = {.result = rest->result, .is_sure = true};
        clause_step steps[MOST_NEIGHBOURS] = {{0}};
        for (int n = 0; n < rest->count; n++) {
            set_number set = rest->neighbours[n];
            added.is_sure &= state_set_has_all(set_numbered(store, set), &store->every_state);
            if (n == 0 || (store->permutes && set != rest->neighbours[n - 1])) {
                transition shorter = without_neighbour(*rest, n);
                clause_step step = {clause_for(store, &shorter), set, (uint8_t)shorter.count};
                steps[added.step_count++] = step;
            }
        }
        added.first_step = (uint32_t)store->steps.count;
        append(store, &store->steps, steps, added.step_count);
        append(store, &store->clauses, &added, 1);
        known = (uint32_t)store->clauses.count;
        if (store->status == LIFE_OK) {
            store->status = known > MOST_CLAUSES ? LIFE_TOO_BIG : LIFE_OK;
            remember(store, &store->known_clauses, key_of(rest), known);
        }
    }
    return known - 1;
}

static void sort_neighbours(transition *unordered) {
    set_number *sets = unordered->neighbours;
    for (int sorted = 1; sorted < unordered->count; sorted++) {
        for (int n = sorted; n > 0 && sets[n - 1] > sets[n]; n--) {
            set_number moved = sets[n];
            sets[n] = sets[n - 1];
            sets[n - 1] = moved;
        }
    }
}

void clause_store_add(clause_store *store, transition added) {
    if (store->permutes) {
        sort_neighbours(&added);
    }
    whole_transition whole = {clause_for(store, &added), added.cell};
    append(store, &store->table, &whole, 1);
}
