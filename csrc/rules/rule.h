// A rule, compiled. Nothing changes it afterwards. Engines and formats ask about its properties, and never
// about the family that it came from.
//
// Under a rule with B0, empty space comes alive, and no engine could hold that on an endless grid. So there a
// cell counts as alive if it differs from the background, as in Golly. Those differences follow rules of
// their own, in which empty space stays empty: one rule if the background stays alive, and two in turn if it
// blinks. Which of the two is next is a universe's phase.
//
// Two rules that alternate take their turns in the same way, on every grid. There the phase is the
// generation's parity.
#ifndef CSRC_RULES_RULE_H_
#define CSRC_RULES_RULE_H_

#include <stdatomic.h>

#include "rules/circuit.h"
#include "rules/definition.h"
#include "rules/grid.h"

struct life_rule {
    atomic_size_t holders;
    life_allocator allocator;
    rule_definition definition;
    life_rule *odd;   // if two alternate, the rule for phase 1, and this one is for phase 0; else NULL
    life_rule *base;  // this and the next three are as in life_rule_info
    char portable_text[RULE_TEXT_SIZE];
    bool is_counts;
    life_counts counts;  // if it is
    int states;
    int range;            // how far a cell sees
    unsigned symmetries;  // bit n is set if a pattern in orientation n evolves as it did before
    bool reads_one_row;   // as in life_rule_info
    background_cycle background;
    int cost;             // of a generation, roughly, in generations of Life
    circuit program;      // of a table, for a field
    circuit in_phase[2];  // for an endless grid, or wherever two rules alternate
};

// The rule takes over the definition's data, which is freed if that fails. `options` may be NULL.
life_status rule_compile(rule_definition *definition, const life_options *options, life_rule **out,
                         life_report *report);
// A rule with so many states in which nothing lives on, for a universe that only holds cells.
life_status rule_of_states(int states, const life_options *options, life_rule **out, life_report *report);

static inline bool rule_has_symmetry(const life_rule *rule, int orientation) {
    return rule->symmetries >> orientation & 1;
}
static inline bool rule_is_isotropic(const life_rule *rule) { return rule->symmetries == ALL_SYMMETRIES; }

// Whether a pattern can be taken apart into objects, and whether those can be turned, so as to have apgcodes.
static inline bool rule_has_objects(const life_rule *rule) {
    return rule->definition.form == FORM_TABLE && rule->odd == NULL;
}
static inline bool rule_has_apgcodes(const life_rule *rule) {
    return rule_has_objects(rule) &&
           (rule_is_isotropic(rule) || table_is_isotropic_on_hexagons(&rule->definition.table));
}

// Whether it is History or Super: see marks.h.
static inline bool rule_has_marks(const life_rule *rule) { return rule->definition.alive == ALIVE_IF_ODD; }

static inline bool rule_blinks(const life_rule *rule, const life_grid *space) {
    return rule->background == BACKGROUND_BLINKS && !grid_is_field(space);
}

// Whether the phase matters on this grid.
static inline bool rule_has_phases(const life_rule *rule, const life_grid *space) {
    return rule->odd != NULL || rule_blinks(rule, space);
}

// The one whose table, tree or range steps from this phase.
static inline const life_rule *rule_in_phase(const life_rule *rule, int phase) {
    return phase == 1 && rule->odd != NULL ? rule->odd : rule;
}

static inline circuit_turns rule_turns(const life_rule *rule, const life_grid *space, int phase) {
    circuit_turns steady = {{&rule->program, &rule->program}};
    circuit_turns in_turn = {{&rule->in_phase[phase], &rule->in_phase[1 - phase]}};
    return grid_is_field(space) && rule->odd == NULL ? steady : in_turn;
}

#endif  // CSRC_RULES_RULE_H_
