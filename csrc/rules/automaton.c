#include "rules/automaton.h"

// Against Life on bits, as measured.
enum { COST_OF_DECAY = 8, COST_OF_TREE = 40, COST_PER_RANGE_COST = 2 };

static circuit compile_differences(const automaton *rule, int phase) {
    rule_table table = table_of_differences(&rule->definition.table, phase);
    circuit gates = circuit_of(&table);
    // One phase may happen to be Life, but the two must be of one kind.
    bool needs_terms = rule->background == BACKGROUND_BLINKS && gates.kind == GATES_OF_LIFE;
    gates.kind = needs_terms ? GATES_OF_COUNTS : gates.kind;
    return gates;
}

static void compile_table(automaton *rule) {
    const rule_table *table = &rule->definition.table;
    life_rule counts = {0};
    bool is_counted = table_as_counts(table, &counts);
    rule->counts = is_counted && rule->states == LIFE_STATES ? counts : rule->counts;
    rule->symmetries = is_counted ? ALL_SYMMETRIES : table_symmetries(table);
    rule->background = table_background(table);
    rule->program = circuit_of(table);
    rule->cost = circuit_cost(&rule->program) + (rule->states > LIFE_STATES ? COST_OF_DECAY : 0);
    for (int phase = 0; phase < 2; phase++) {
        rule->differences[phase] =
            rule->background == BACKGROUND_STAYS_DEAD ? rule->program : compile_differences(rule, phase);
    }
}

static void describe_range(automaton *rule, const range_rule *range) {
    rule->range = range->reach_x > range->reach_y ? range->reach_x : range->reach_y;
    rule->symmetries = range->symmetries;
    rule->background = !range->is_born_alone     ? BACKGROUND_STAYS_DEAD
                       : range->survives_crowded ? BACKGROUND_STAYS_ALIVE
                                                 : BACKGROUND_BLINKS;
    rule->cost = 1 + COST_PER_RANGE_COST * range->cost;
}

// A tree's symmetries are not worked out, so it is taken to have none.
void automaton_compile(const rule_definition *definition, automaton *out) {
    out->definition = *definition;
    out->counts = (life_rule){UINT16_MAX, UINT16_MAX};
    out->states = definition->states;
    out->range = 1;
    out->symmetries = 1;
    out->background = BACKGROUND_STAYS_DEAD;
    out->cost = COST_OF_TREE;
    if (definition->form == FORM_TABLE) {
        compile_table(out);
    } else if (definition->form == FORM_RANGE) {
        describe_range(out, &definition->data->range);
    }
}
