// Giving a universe another rule, which may need its cells to be kept in another way.
#include "universe/engine_change.h"
#include "universe/engine_choice.h"
#include "universe/refusals.h"
#include "universe/states.h"

// The kind that has the cells, unless it cannot run the rule and the universe is free to change.
static life_status engine_for(const life_universe *universe, const life_rule *rule, const engine_table **out,
                              life_report *report) {
    const life_grid *space = &universe->context.grid;
    return engine_choose(universe->engine->kind, rule, space, out, NULL) == LIFE_OK
               ? LIFE_OK
               : engine_choose(universe->options.engine, rule, space, out, report);
}

// The byte engine's squares are cut to suit their rule.
static bool keeps_its_cells(const life_universe *universe, const engine_table *engine,
                            const life_rule *rule) {
    bool needs_bytes = rule_needs_bytes(&rule->definition);
    return engine == universe->engine &&
           needs_bytes == rule_needs_bytes(&universe->context.rule->definition) &&
           (!needs_bytes || engine_keeps_tree(engine));
}

// A background that begins to blink does so by the generation's parity, as it would in a file.
static life_status adopt(life_universe *universe, const engine_table *engine, const life_rule *rule) {
    const life_rule *old = universe->context.rule;
    bool keeps = keeps_its_cells(universe, engine, rule);
    universe->context.rule = rule;
    life_status status = keeps ? LIFE_OK : universe_move_to(universe, engine);
    universe->context.rule = status == LIFE_OK ? life_rule_hold(rule) : old;
    if (status == LIFE_OK) {
        bool blinked = rule_blinks(old, &universe->context.grid);
        universe->phase = blinked ? universe->phase : int_bit(universe->generation, 0);
        universe->engine->rule_changed(universe_edit(universe));
        universe->pilot = (autopilot){0};
        life_rule_free((life_rule *)old);
    }
    return status;
}

life_status life_set_rule(life_universe *universe, const life_rule *rule, life_report *report) {
    const engine_table *engine = NULL;
    life_status status = engine_for(universe, rule, &engine, report);
    status = status == LIFE_OK ? rule_check_states_of(&rule->definition, universe, report) : status;
    return status == LIFE_OK ? universe_explain(universe, adopt(universe, engine, rule), report) : status;
}
