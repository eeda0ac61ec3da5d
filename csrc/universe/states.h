// What a universe with many states has to check, before its cells go anywhere that may have fewer.
#ifndef CSRC_UNIVERSE_STATES_H_
#define CSRC_UNIVERSE_STATES_H_

#include "cells/quadtree.h"
#include "rules/definition.h"

// The highest state of any cell, or less than 2 if none is above 1.
life_status universe_highest_state(life_universe *universe, int *out, life_report *report);
int tree_highest_state(const quadtree *cells);  // likewise

// These refuse a state that the rule lacks.
life_status rule_check_state(const rule_definition *rule, int state, life_report *report);
life_status rule_check_states_of(const rule_definition *rule, life_universe *universe, life_report *report);

#endif  // CSRC_UNIVERSE_STATES_H_
