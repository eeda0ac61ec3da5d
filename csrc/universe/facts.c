#include "universe/facts.h"

#include "rules/names.h"
#include "rules/spelling.h"
#include "universe/universe.h"

static rule_facts facts_of(const automaton *rule, const grid *space) {
    rule_facts facts = {
        .family = rule->definition.family,
        .states = rule->states,
        .range = rule->definition.form == FORM_RANGE ? rule->definition.data->range.range : 1,
        .is_table = !rule_needs_bytes(&rule->definition),
        .is_triangular = rule->definition.form == FORM_RANGE && rule->definition.data->range.is_triangular,
        .is_hexagonal = rule->definition.is_hexagonal,
        .is_isotropic = automaton_is_isotropic(rule),
        .is_transposable = automaton_has_symmetry(rule, ORIENTATION_TRANSPOSES),
        .has_b0 = rule->background != BACKGROUND_STAYS_DEAD,
        .blinks = rule->background == BACKGROUND_BLINKS,
        .decisions = diagram_size(&rule->program.decisions),
        .edges = space->edges,
        .width = space->width,
        .height = space->height};
    if (facts.is_table && rule->program.kind != GATES_OF_DIAGRAM) {
        life_rule_format(rule->counts, facts.counts);
    }
    suffix_format(space, facts.suffix);
    return facts;
}

static bool send(const life_sink *sink, const char *text) {
    return sink->write(sink->context, text, strlen(text));
}

life_status facts_of_text(const char *text, const life_rule_options *rules, rule_facts *out,
                          const life_sink *spelling, const life_sink *file, life_report *report) {
    rule_sources sources = rule_sources_of(rules, NULL);
    rule_definition definition = {0};
    grid space = {0};
    life_status status = rule_parse(span_of(text), &sources, &definition, &space, report);
    if (status == LIFE_OK) {
        automaton rule = {0};
        automaton_compile(&definition, &rule);
        *out = facts_of(&rule, &space);
        out->marked_states = rule_dropped_states(rule_split(span_of(text)).rule, &definition);
        status = send(spelling, rule_text(&definition)) && send(file, rule_file_text(&definition))
                     ? LIFE_OK
                     : LIFE_WRITE_FAILED;
    }
    rule_release(&definition);
    return status;
}

rule_facts facts_of_universe(const life_universe *universe) {
    return facts_of(universe_rule(universe), universe_grid(universe));
}

bool facts_is_in_odd_phase(const life_universe *universe) { return universe_phase(universe) == 1; }

const char *facts_rule_name(size_t index) { return rule_name_at(index); }
