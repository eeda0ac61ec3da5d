// Giving a universe another rule, which may need its cells to be kept in another way.
#include "rules/families/counts.h"
#include "rules/spelling.h"
#include "universe/engine_change.h"
#include "universe/engine_choice.h"
#include "universe/refusals.h"
#include "universe/states.h"

// The kind that has the cells, unless it cannot run the rule and the universe is free to change.
static life_status engine_for(const life_universe *universe, const automaton *rule, const engine_table **out,
                              life_report *report) {
    const grid *space = &universe->context.grid;
    return engine_choose(universe->engine->kind, rule, space, out, NULL) == LIFE_OK
               ? LIFE_OK
               : engine_choose(universe->options.engine, rule, space, out, report);
}

// The byte engine's squares are cut to suit their rule.
static bool keeps_its_cells(const life_universe *universe, const engine_table *engine,
                            const automaton *rule) {
    bool needs_bytes = rule_needs_bytes(&rule->definition);
    return engine == universe->engine &&
           needs_bytes == rule_needs_bytes(&universe->context.rule.definition) &&
           (!needs_bytes || engine_keeps_tree(engine));
}

// The two automata are exchanged, unless it fails. A background that begins to blink does so by the
// generation's parity, as it would in a file.
static life_status adopt(life_universe *universe, const engine_table *engine, automaton *rule) {
    automaton old = universe->context.rule;
    bool keeps = keeps_its_cells(universe, engine, rule);
    universe->context.rule = *rule;
    life_status status = keeps ? LIFE_OK : universe_move_to(universe, engine);
    universe->context.rule = status == LIFE_OK ? *rule : old;
    if (status == LIFE_OK) {
        *rule = old;
        bool blinked = automaton_blinks(&old, &universe->context.grid);
        universe->phase = blinked ? universe->phase : int_bit(universe->generation, 0);
        universe->engine->rule_changed(universe_edit(universe));
        universe->pilot = (autopilot){0};
    }
    return status;
}

// It takes the definition over.
static life_status change_rule(life_universe *universe, const rule_definition *rule, life_report *report) {
    automaton compiled = {0};
    const engine_table *engine = NULL;
    automaton_compile(rule, &compiled);
    life_status status = engine_for(universe, &compiled, &engine, report);
    status = status == LIFE_OK ? rule_check_states_of(rule, universe, report) : status;
    status =
        status == LIFE_OK ? universe_explain(universe, adopt(universe, engine, &compiled), report) : status;
    rule_release(&compiled.definition);
    return status;
}

life_status life_set_rule(life_universe *universe, life_rule rule, life_report *report) {
    rule_definition definition = {0};
    life_status status = define_by_masks(rule, &definition, report);
    return status == LIFE_OK ? change_rule(universe, &definition, report) : status;
}

// Cells that have many states keep them under History and Super.
life_status life_set_rule_text(life_universe *universe, const char *rule, const life_rule_options *rules,
                               life_report *report) {
    rule_parts parts = rule_split(span_of(rule));
    rule_sources sources = rule_sources_of(rules, &universe->options);
    rule_definition definition = {0};
    sources.options.marks |= universe->context.rule.states > LIFE_STATES;
    life_status status = suffix_check_names(parts.grid, &universe->context.grid, report);
    status = status == LIFE_OK ? rule_define(parts.rule, &sources, &definition, report) : status;
    return status == LIFE_OK ? change_rule(universe, &definition, report) : status;
}
