#include "universe/facts.h"

#include "rules/names.h"
#include "rules/spelling.h"
#include "universe/universe.h"

_Static_assert((int)FACTS_TEXT_SIZE >= (int)RULE_TEXT_SIZE, "any rule must fit");

static rule_facts facts_of(const automaton *rule, const grid *space) {
    rule_facts facts = {.family = rule->definition.family,
                        .states = rule->states,
                        .is_hexagonal = rule->definition.is_hexagonal,
                        .is_isotropic = automaton_is_isotropic(rule),
                        .is_transposable = automaton_has_symmetry(rule, ORIENTATION_TRANSPOSES),
                        .has_b0 = rule->background != BACKGROUND_STAYS_DEAD,
                        .blinks = rule->background == BACKGROUND_BLINKS,
                        .decisions = diagram_size(&rule->program.decisions),
                        .edges = space->edges,
                        .width = space->width,
                        .height = space->height};
    memcpy(facts.rule, rule->definition.text, RULE_TEXT_SIZE);
    if (rule->program.kind != GATES_OF_DIAGRAM) {
        life_rule_format(rule->counts, facts.counts);
    }
    suffix_format(space, facts.suffix);
    return facts;
}

life_status facts_of_text(const char *text, rule_facts *out, life_report *report) {
    rule_definition definition = {0};
    grid space = {0};
    life_status status = rule_parse(span_of(text), &definition, &space, report);
    if (status == LIFE_OK) {
        automaton rule = {0};
        automaton_compile(&definition, &rule);
        *out = facts_of(&rule, &space);
    }
    return status;
}

rule_facts facts_of_universe(const life_universe *universe) {
    return facts_of(universe_rule(universe), universe_grid(universe));
}

bool facts_is_in_odd_phase(const life_universe *universe) { return universe_phase(universe) == 1; }

const char *facts_rule_name(size_t index) { return rule_name_at(index); }
