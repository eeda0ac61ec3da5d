#include "rules/files/transitions.h"

#include <string.h>

// A key holds only half of a set. So the lower half gets a number, which joins the upper in the set's key.
set_number number_of_set(transition_store *store, const state_set *set) {
    key_map *halves = &store->lower_halves;
    key_entry lower = {.first = set->words[0], .second = set->words[1]};
    if (key_map_get(halves, lower) == 0) {
        key_map_put(halves, lower, (uint32_t)halves->count + 1);
    }
    key_entry key = {set->words[2], set->words[3], key_map_get(halves, lower), 0};
    uint32_t known = key_map_get(&store->sets.numbers, key);
    known = known != 0 ? known : keyed_list_add(&store->sets, key, set);
    check_memory(&store->status, !halves->failed && known != 0);
    return (set_number)(store->status == LIFE_OK ? known - 1 : 0);
}

transition_store transition_store_of(int states, bool permutes, const life_allocator *allocator) {
    transition_store store = {.states = states,
                              .permutes = permutes,
                              .sets = keyed_list_of(allocator, sizeof(state_set)),
                              .lower_halves.allocator = allocator,
                              .transitions = list_of(allocator, sizeof(transition)),
                              .partials = keyed_list_of(allocator, sizeof(partial)),
                              .steps = list_of(allocator, sizeof(partial_step)),
                              .table = list_of(allocator, sizeof(whole_transition))};
    for (int state = 0; state < LIFE_MAX_STATES; state++) {
        state_set alone = {{0}};
        state_set_add(&alone, state);
        number_of_set(&store, &alone);
    }
    for (int state = 0; state < states; state++) {
        state_set_add(&store.every_state, state);
    }
    return store;
}

void transition_store_free(transition_store *store) {
    keyed_list_free(&store->sets);
    key_map_free(&store->lower_halves);
    list_free(&store->transitions);
    keyed_list_free(&store->partials);
    list_free(&store->steps);
    list_free(&store->table);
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

// Gives its number, and stores it with all that follow from it.
static uint32_t partial_for(transition_store *store, const transition *rest) {
    uint32_t known = key_map_get(&store->partials.numbers, key_of(rest));
    if (known == 0 && store->status == LIFE_OK) {
        partial added = {.result = rest->result, .always_matches = true};
        partial_step steps[MOST_NEIGHBOURS] = {{0}};
        for (int n = 0; n < rest->count; n++) {
            set_number set = rest->neighbours[n];
            added.always_matches &= state_set_has_all(set_numbered(store, set), &store->every_state);
            if (n == 0 || (store->permutes && set != rest->neighbours[n - 1])) {
                transition shorter = without_neighbour(*rest, n);
                partial_step step = {partial_for(store, &shorter), set, (uint8_t)shorter.count};
                steps[added.step_count++] = step;
            }
        }
        added.first_step = (uint32_t)store->steps.count;
        known = keyed_list_add(&store->partials, key_of(rest), &added);
        store->status = known > store->most_partials ? LIFE_TOO_BIG : store->status;
        check_memory(&store->status, known != 0 && list_append(&store->steps, steps, added.step_count));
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

void transition_store_add(transition_store *store, transition added) {
    if (store->permutes) {
        sort_neighbours(&added);
    }
    check_memory(&store->status, list_append(&store->transitions, &added, 1));
}

void transition_store_split(transition_store *store, size_t most_partials) {
    const transition *transitions = store->transitions.items;
    store->most_partials = most_partials;
    for (size_t n = 0; store->status == LIFE_OK && n < store->transitions.count; n++) {
        whole_transition whole = {partial_for(store, &transitions[n]), transitions[n].cell};
        check_memory(&store->status, list_append(&store->table, &whole, 1));
    }
    key_map_free(&store->partials.numbers);  // to make room for the tree
}

// ---- Making a matcher ----

static set_number set_at(const transition *whole, int input) {
    return input < whole->count ? whole->neighbours[input] : whole->cell;
}

static void allow_set(matcher *made, int input, const state_set *set, size_t word, uint64_t transitions) {
    for (int n = 0; n < STATE_SET_WORDS; n++) {
        for (uint64_t rest = set->words[n]; rest != 0; rest &= rest - 1) {
            matcher_allow(made, input, n * STATES_PER_WORD + __builtin_ctzll(rest), word, transitions);
        }
    }
}

// Of 64 transitions, those that have one set are entered together.
static void fill_word(const transition_store *store, matcher *made, int input, size_t word) {
    const transition *first = (const transition *)store->transitions.items + 64 * word;
    size_t count = made->transitions - 64 * word;
    for (uint64_t left = count < 64 ? (UINT64_C(1) << count) - 1 : UINT64_MAX; left != 0;) {
        set_number set = set_at(first + __builtin_ctzll(left), input);
        uint64_t alike = 0;
        for (uint64_t rest = left; rest != 0; rest &= rest - 1) {
            alike |= set_at(first + __builtin_ctzll(rest), input) == set ? rest & -rest : 0;
        }
        allow_set(made, input, set_numbered(store, set), word, alike);
        left &= ~alike;
    }
}

matcher *transition_store_matcher(const transition_store *store, unsigned neighbours) {
    int places[MOST_NEIGHBOURS] = {0};
    int count = 0;
    for (int depth = 0; depth < MOST_NEIGHBOURS; depth++) {
        if ((neighbours & value_of_place(TREE_PLACES[depth])) != 0) {
            places[count++] = TREE_PLACES[depth];
        }
    }
    matcher *made = matcher_create(store->states, places, count, store->permutes, store->transitions.count,
                                   store->transitions.allocator);
    for (size_t n = 0; made != NULL && n < made->transitions; n++) {
        made->results[n] = ((const transition *)store->transitions.items)[n].result;
        for (int input = 0; n % 64 == 0 && input <= count; input++) {
            fill_word(store, made, input, n / 64);
        }
    }
    return made;
}

// ---- Equivalence classes ----

typedef struct {
    state_classes classes;
    uint8_t sets_met[(UINT16_MAX + 1) / 8];  // a bit for each set_number
} refinement;

// Partition refinement: splits each class into the states that are in the set, and those that are not.
static void split_classes(refinement *work, const transition_store *store, set_number number) {
    if (work->classes.count == store->states || (work->sets_met[number / 8] >> number % 8 & 1)) {
        return;
    }
    work->sets_met[number / 8] |= (uint8_t)(1 << number % 8);
    state_classes *classes = &work->classes;
    int parts[LIFE_MAX_STATES][2] = {{0}};  // one more than the new class
    classes->count = 0;
    for (int state = 0; state < store->states; state++) {
        int *part = &parts[classes->of_state[state]][state_set_has(set_numbered(store, number), state)];
        if (*part == 0) {
            classes->member[classes->count] = (uint8_t)state;
            *part = ++classes->count;
        }
        classes->of_state[state] = (uint8_t)(*part - 1);
    }
}

state_classes classes_of_neighbour(const transition_store *store, int neighbours_left) {
    refinement work = {.classes.count = 1};
    const partial_step *steps = store->steps.items;
    for (size_t n = 0; n < store->steps.count; n++) {
        if (steps[n].neighbours_left == neighbours_left) {
            split_classes(&work, store, steps[n].set);
        }
    }
    return work.classes;
}

state_classes classes_of_cell(const transition_store *store) {
    refinement work = {.classes.count = 1};
    const whole_transition *table = store->table.items;
    for (size_t n = 0; n < store->table.count; n++) {
        split_classes(&work, store, table[n].cell);
    }
    return work.classes;
}
