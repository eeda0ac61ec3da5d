// Remembering which neighbours are alive would multiply the work of building a tree by 256. So the base rule
// first becomes two small trees, one of births and one of survivals, and all that is remembered is the node
// reached in each. For Life, that comes to a count which stops at four.
#include "rules/families/marks.h"

#include "rules/families/marking.h"

// What is seen is two nodes and the notes. A two-state tree has fewer than 2 * NEIGHBOURHOODS entries.
enum { SURVIVALS_SHIFT = 16, NOTES_SHIFT = 32 };

typedef struct {
    const marking *marks;
    unsigned neighbours;
    state_tree births;
    state_tree survivals;
} marked_rule;

static const marking *marking_of(marks_kind kind) {
    static const marking *const MARKINGS[] = {&NO_MARKING, &HISTORY_MARKING, &SUPER_MARKING,
                                              &INVESTIGATOR_MARKING};
    return MARKINGS[kind];
}

static uint64_t see_alive(void *context, uint64_t seen, int place, int state) {
    (void)context;
    return state != 0 ? seen | value_of_place(place) : seen;
}

// The half of a table that is for dead cells, or for live ones.
typedef struct {
    const rule_table *table;
    unsigned cell;  // 0 or THE_CELL
} half_table;

static int look_up(void *context, uint64_t seen, int cell) {
    const half_table *half = context;
    (void)cell;
    return half->table->next[seen | half->cell];
}

static life_status build_half(const rule_table *table, unsigned cell, int neighbour_count,
                              const life_allocator *allocator, state_tree *out) {
    half_table half = {table, cell};
    tree_logic logic = {2, neighbour_count, see_alive, look_up, &half};
    return state_tree_build(&logic, INT64_MAX, allocator, out);
}

// Nodes are kept as their difference from the root, because what is seen starts as 0.
static uint32_t entry_of(const state_tree *tree, uint16_t from_root, bool is_alive) {
    const uint32_t *entries = tree->entries.items;
    return entries[tree->root - from_root + is_alive];
}

static uint64_t descend(const state_tree *tree, uint16_t from_root, bool is_alive) {
    return tree->root - entry_of(tree, from_root, is_alive);
}

static uint64_t see(void *context, uint64_t seen, int place, int state) {
    const marked_rule *rule = context;
    const marking *marks = rule->marks;
    int neighbour = (rule->neighbours & value_of_place(place)) != 0 ? state : 0;
    uint64_t births = descend(&rule->births, (uint16_t)seen, is_among(neighbour, marks->alive_for_births));
    uint64_t survivals = descend(&rule->survivals, (uint16_t)(seen >> SURVIVALS_SHIFT),
                                 is_among(neighbour, marks->alive_for_survival));
    uint64_t notes = marks->note((uint32_t)(seen >> NOTES_SHIFT), neighbour);
    return births | survivals << SURVIVALS_SHIFT | notes << NOTES_SHIFT;
}

static int decide(void *context, uint64_t seen, int cell) {
    const marked_rule *rule = context;
    surroundings around = {
        .is_born = entry_of(&rule->births, (uint16_t)seen, false),
        .survives = entry_of(&rule->survivals, (uint16_t)(seen >> SURVIVALS_SHIFT), true),
        .notes = (uint32_t)(seen >> NOTES_SHIFT),
    };
    return rule->marks->next(cell, around);
}

life_status marks_build(marks_kind kind, const rule_table *base, unsigned neighbours,
                        const life_allocator *allocator, state_tree *out) {
    int count = neighbours == VON_NEUMANN_NEIGHBOURS ? count_places(neighbours) : MOST_NEIGHBOURS;
    *out = (state_tree){.entries = list_of(allocator, sizeof(uint32_t))};
    marked_rule rule = {marking_of(kind), neighbours, *out, *out};
    tree_logic logic = {rule.marks->states, count, see, decide, &rule};
    life_status status = build_half(base, 0, count, allocator, &rule.births);
    status = status == LIFE_OK ? build_half(base, THE_CELL, count, allocator, &rule.survivals) : status;
    status = status == LIFE_OK ? state_tree_build(&logic, INT64_MAX, allocator, out) : status;
    list_free(&rule.births.entries);
    list_free(&rule.survivals.entries);
    return status;
}

int marks_states(marks_kind kind) { return marking_of(kind)->states; }

uint32_t marks_colour(marks_kind kind, int state) { return marking_of(kind)->looks[state].colour; }

const char *marks_state_name(marks_kind kind, int state) { return marking_of(kind)->looks[state].name; }
