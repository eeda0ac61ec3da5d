// Builds an overlay's tree. Summing up the neighbours by which of them are alive would multiply the work by
// 256. So the base rule first becomes two small trees, one of births and one of survivals, and the summary
// has only the node reached in each. For Life, that amounts to a count which stops at four.
#include "rules/families/overlay.h"

// A summary holds the two nodes and the notes. A two-state tree has fewer than 2 * NEIGHBOURHOODS entries.
enum { SURVIVALS_SHIFT = 16, NOTES_SHIFT = 32 };

typedef struct {
    const rule_overlay *overlay;
    unsigned neighbours;
    state_tree births;
    state_tree survivals;
} overlaid_rule;

static uint64_t see_alive(void *context, uint64_t seen, int place, int state) {
    (void)context;
    return state != 0 ? seen | value_of_place(place) : seen;
}

// `context` is a table's entries for a dead cell, or those for a live one.
static int look_up(void *context, uint64_t seen, int cell) {
    (void)cell;
    return ((const bool *)context)[seen];
}

static uint64_t entry_of(const state_tree *tree, uint16_t node, bool is_alive) {
    return ((const uint32_t *)tree->entries.items)[node + is_alive];
}

static uint64_t see(void *context, uint64_t seen, int place, int state) {
    const overlaid_rule *rule = context;
    const rule_overlay *overlay = rule->overlay;
    int neighbour = (rule->neighbours & value_of_place(place)) != 0 ? state : 0;
    uint64_t births =
        entry_of(&rule->births, (uint16_t)seen, has_state_bit(overlay->alive_for_births, neighbour));
    uint64_t survivals = entry_of(&rule->survivals, (uint16_t)(seen >> SURVIVALS_SHIFT),
                                  has_state_bit(overlay->alive_for_survival, neighbour));
    uint64_t notes = overlay->note((uint32_t)(seen >> NOTES_SHIFT), neighbour);
    return births | survivals << SURVIVALS_SHIFT | notes << NOTES_SHIFT;
}

static int decide(void *context, uint64_t seen, int cell) {
    const overlaid_rule *rule = context;
    surroundings around = {
        .is_born = entry_of(&rule->births, (uint16_t)seen, false),
        .survives = entry_of(&rule->survivals, (uint16_t)(seen >> SURVIVALS_SHIFT), true),
        .notes = (uint32_t)(seen >> NOTES_SHIFT),
    };
    return rule->overlay->next(cell, around);
}

// Under B0, the overlay is on the cells that differ from the background.
static bool build(const rule_overlay *overlay, const life_allocator *allocator, rule_definition *rule) {
    rule_table base = table_of_differences(&rule->table, 0);
    int count = tree_neighbours_for(rule->neighbours);
    overlaid_rule parts = {.overlay = overlay, .neighbours = rule->neighbours};
    tree_logic births = {LIFE_STATES, count, see_alive, look_up, base.next, 0};
    tree_logic survivals = {LIFE_STATES, count, see_alive, look_up, base.next + THE_CELL, 0};
    bool fits = state_tree_build(&births, allocator, &parts.births) &&
                state_tree_build(&survivals, allocator, &parts.survivals);
    uint64_t roots = parts.births.root | (uint64_t)parts.survivals.root << SURVIVALS_SHIFT;
    tree_logic whole = {overlay->states, count, see, decide, &parts, roots};
    fits = fits && rule_add_tree(rule, &whole, overlay->styles, allocator);
    list_free(&parts.births.entries);
    list_free(&parts.survivals.entries);
    return fits;
}

void overlay_add(const rule_overlay *overlay, rule_reader *reader, rule_definition *rule) {
    const rule_definition base = *rule;
    if (rule_needs_bytes(&base) || starts_with_numbered(span_of(base.text), "W")) {
        reader_refuse(reader, "%s goes only with a rule of two states that is not Wolfram's", overlay->name);
    } else if (table_background(&base.table) == BACKGROUND_BLINKS) {
        reader_refuse(reader, "%s goes with B0 only if a cell survives among live ones", overlay->name);
    } else if (build(overlay, reader->allocator, rule)) {
        rule->family = overlay->name;
        rule->alive = overlay->alive;
        rule->is_map_in_golly = false;
        rule->data->base = base;
        const char *text = rule_is_life(&base) ? "Life" : base.text;
        check_memory(&reader->status, data_print(&rule->data->text, "%s%s", text, overlay->name));
    } else {
        reader->status = LIFE_NO_MEMORY;
    }
}
