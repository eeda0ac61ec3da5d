#include "rules/automaton.h"

static const life_rule NO_COUNTS = {UINT16_MAX, UINT16_MAX};

static background_cycle background_of(const rule_table *table) {
    return !table->next[0]         ? BACKGROUND_STAYS_DEAD
           : table->next[ALL_NINE] ? BACKGROUND_STAYS_ALIVE
                                   : BACKGROUND_BLINKS;
}

// A background that stays alive is so from the start.
rule_table automaton_differences(const automaton *rule, int phase) {
    const bool *next = rule->definition.table.next;
    bool is_alive =
        rule->background == BACKGROUND_STAYS_ALIVE || (rule->background == BACKGROUND_BLINKS && phase == 1);
    unsigned background = is_alive ? ALL_NINE : 0;
    rule_table differences = {0};
    for (unsigned n = 0; n < NEIGHBOURHOODS; n++) {
        differences.next[n] = next[n ^ background] != next[background];
    }
    return differences;
}

static circuit compile_differences(const automaton *rule, int phase) {
    rule_table table = automaton_differences(rule, phase);
    circuit gates = circuit_of(&table);
    // One phase may happen to be Life, but the two must be of one kind.
    bool needs_terms = rule->background == BACKGROUND_BLINKS && gates.kind == GATES_OF_LIFE;
    gates.kind = needs_terms ? GATES_OF_COUNTS : gates.kind;
    return gates;
}

void automaton_compile(const rule_definition *definition, automaton *out) {
    const rule_table *table = &definition->table;
    bool is_counted = table_as_counts(table, &out->counts);
    out->definition = *definition;
    out->counts = is_counted ? out->counts : NO_COUNTS;
    out->states = 2;
    out->layers = 1;
    out->range = 1;
    out->symmetries = is_counted ? (1 << ORIENTATIONS) - 1 : table_symmetries(table);
    out->background = background_of(table);
    out->program = circuit_of(table);
    out->cost = circuit_cost(&out->program);
    for (int phase = 0; phase < 2; phase++) {
        out->differences[phase] =
            out->background == BACKGROUND_STAYS_DEAD ? out->program : compile_differences(out, phase);
    }
}
