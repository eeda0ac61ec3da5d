// A matcher gives what trying every transition in turn does, and so does the tree, where one can be built.
#include "base/integer.h"
#include "rules/files/transitions.h"
#include "support.h"

typedef struct {
    int states;
    unsigned neighbours;
    bool permutes;
    int transitions;
    bool has_tree;
} table_shape;

static int random_below(uint64_t *random, int limit) {
    *random = split_mix(*random, 0);
    return (int)(*random % (uint64_t)limit);
}

// All the states, a few, or one.
static set_number random_set(transition_store *store, uint64_t *random) {
    int kind = random_below(random, 4);
    state_set set = {{0}};
    set = kind == 0 ? store->every_state : set;
    for (int n = 0; n < (kind == 1 ? 3 : 1); n++) {
        state_set_add(&set, random_below(random, store->states));
    }
    return number_of_set(store, &set);
}

static void add_random_transition(transition_store *store, int neighbours, uint64_t *random) {
    transition added = {.count = neighbours, .cell = random_set(store, random)};
    added.result = (uint8_t)random_below(random, store->states);
    for (int n = 0; n < neighbours; n++) {
        added.neighbours[n] = random_set(store, random);
    }
    transition_store_add(store, added);
}

// Whether the inputs from `input` on allow the neighbours that are not yet `used`.
static bool allows(const transition_store *store, const transition *one, const int *ring, int input,
                   unsigned used) {
    bool found = input == one->count;
    for (int n = 0; !found && n < one->count; n++) {
        found = (store->permutes ? (used >> n & 1) == 0 : n == input) &&
                state_set_has(set_numbered(store, one->neighbours[input]), ring[n]) &&
                allows(store, one, ring, input + 1, used | 1u << n);
    }
    return found;
}

static int by_reference(const transition_store *store, const int *ring, int cell) {
    const transition *one = store->transitions.items;
    const transition *end = one + store->transitions.count;
    while (one < end &&
           !(state_set_has(set_numbered(store, one->cell), cell) && allows(store, one, ring, 0, 0))) {
        one++;
    }
    return one < end ? one->result : cell;
}

static int random_member(const transition_store *store, set_number set, uint64_t *random) {
    int state = random_below(random, store->states);
    while (!state_set_has(set_numbered(store, set), state)) {
        state = (state + 1) % store->states;
    }
    return state;
}

// Fills a neighbourhood that some transition allows, or nearly, and gives its next state.
static int make_case(const transition_store *store, unsigned neighbours, uint64_t *random,
                     uint8_t cells[PLACES]) {
    const transition *one =
        (const transition *)store->transitions.items + random_below(random, (int)store->transitions.count);
    int turn = store->permutes ? random_below(random, one->count) : 0;
    int ring[MOST_NEIGHBOURS] = {0};
    int count = 0;
    for (int depth = 0; depth < MOST_NEIGHBOURS; depth++) {
        int state = random_below(random, store->states);
        if ((neighbours & value_of_place(TREE_PLACES[depth])) != 0) {
            set_number set = one->neighbours[(count + turn) % one->count];
            state = random_below(random, 16) == 0 ? state : random_member(store, set, random);
            ring[count++] = state;
        }
        cells[TREE_PLACES[depth]] = (uint8_t)state;
    }
    cells[MIDDLE_PLACE] = (uint8_t)random_member(store, one->cell, random);
    return by_reference(store, ring, cells[MIDDLE_PLACE]);
}

static void test_shape(test_tally *tally, table_shape shape) {
    life_allocator allocator = allocator_of(NULL);
    transition_store store = transition_store_of(shape.states, shape.permutes, &allocator);
    uint64_t random = (uint64_t)shape.transitions;
    for (int n = 0; n < shape.transitions; n++) {
        add_random_transition(&store, count_places(shape.neighbours), &random);
    }
    state_tree tree = {0};
    if (shape.has_tree) {
        transition_store_split(&store, SIZE_MAX);
        EXPECT(tally, compile_transitions(&store, shape.neighbours, (compile_budget){INT32_MAX, INT32_MAX},
                                          &tree) == LIFE_OK);
    }
    state_tree matched = {.unbuilt = transition_store_matcher(&store, shape.neighbours)};
    for (int n = 0; n < 200; n++) {
        uint8_t cells[PLACES];
        int expected = make_case(&store, shape.neighbours, &random, cells);
        EXPECT(tally, state_tree_next(&matched, cells) == expected);
        EXPECT(tally, state_tree_next(&matched, cells) == expected);  // from the memo
        EXPECT(tally, !shape.has_tree || state_tree_next(&tree, cells) == expected);
    }
    matcher_free(matched.unbuilt, &allocator);
    list_free(&tree.entries);
    transition_store_free(&store);
}

static void test_each_allocation_failing(test_tally *tally) {
    bool was_refused = true;
    for (size_t call = 1; was_refused; call++) {
        test_heap heap = {0};
        life_allocator allocator = test_heap_allocator(&heap);
        transition_store store = transition_store_of(2, false, &allocator);
        transition_store_add(&store, (transition){.count = 4, .result = 1});
        heap.fail_at = heap.calls + call;
        matcher *made = transition_store_matcher(&store, VON_NEUMANN_NEIGHBOURS);
        was_refused = heap.refusals > 0;
        EXPECT(tally, was_refused ? made == NULL : call > 1 && matcher_search(made, 0, 0) == 1);
        matcher_free(made, &allocator);
        transition_store_free(&store);
        EXPECT(tally, test_heap_is_clean(&heap));
    }
}

int main(void) {
    // Their lengths lie about those of a word, a group, and a word of the summary.
    const table_shape shapes[] = {
        {3, MOORE_NEIGHBOURS, false, 1, true},         {4, MOORE_NEIGHBOURS, true, 12, true},
        {5, VON_NEUMANN_NEIGHBOURS, false, 64, true},  {7, VON_NEUMANN_NEIGHBOURS, true, 65, true},
        {30, HEXAGONAL_NEIGHBOURS, false, 448, false}, {256, MOORE_NEIGHBOURS, false, 513, false},
        {20, MOORE_NEIGHBOURS, true, 200, false},      {24, MOORE_NEIGHBOURS, false, 40000, false},
    };
    test_tally tally = {0};
    for (size_t n = 0; n < sizeof shapes / sizeof *shapes; n++) {
        test_shape(&tally, shapes[n]);
    }
    test_each_allocation_failing(&tally);
    return test_summary(&tally, "matcher");
}
