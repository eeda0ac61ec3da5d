// An automaton is a rule, compiled. Nothing changes it afterwards. Engines and formats ask about its
// properties, and never about the family that it came from.
//
// Under a rule with B0, empty space comes alive, and no engine could hold that on an endless grid. So there a
// cell counts as alive if it differs from the background, as in Golly. Those differences follow rules of
// their own, in which empty space stays empty: one rule if the background stays alive, and two in turn if it
// blinks. Which of the two is next is a universe's phase.
#ifndef CSRC_RULES_AUTOMATON_H_
#define CSRC_RULES_AUTOMATON_H_

#include "rules/circuit.h"
#include "rules/data.h"
#include "rules/grid.h"

typedef struct {
    rule_definition definition;
    life_rule counts;  // as the public header gives a rule; masks that it refuses, unless the rule is B/S
    int states;
    int range;            // how far a cell sees
    unsigned symmetries;  // bit n is set if a pattern in orientation n evolves as it did before
    background_cycle background;
    int cost;                // of a generation, roughly, in generations of Life
    circuit program;         // of a table, for a field
    circuit differences[2];  // for an endless grid, in each phase
} automaton;

// `out` starts zeroed, and borrows the definition's data.
void automaton_compile(const rule_definition *definition, automaton *out);

static inline bool automaton_has_symmetry(const automaton *rule, orientation turn) {
    return rule->symmetries >> turn & 1;
}

static inline bool automaton_is_isotropic(const automaton *rule) {
    return rule->symmetries == ALL_SYMMETRIES;
}

// Whether the phase matters on this grid.
static inline bool automaton_blinks(const automaton *rule, const grid *space) {
    return rule->background == BACKGROUND_BLINKS && !grid_is_field(space);
}

static inline circuit_turns automaton_turns(const automaton *rule, const grid *space, int phase) {
    circuit_turns finite = {{&rule->program, &rule->program}};
    circuit_turns endless = {{&rule->differences[phase], &rule->differences[1 - phase]}};
    return grid_is_field(space) ? finite : endless;
}

#endif  // CSRC_RULES_AUTOMATON_H_
