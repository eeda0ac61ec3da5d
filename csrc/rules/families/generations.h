// Generations rules add states of decay to any table. Only state 1 is alive. A cell that fails to survive
// goes through states 2, 3 and so on, one a generation, and none can be born there until it is back at 0.
//
//     345/2/4    B2/S345/4    B2/S345/C4    g4b2s345        34/2/4H    MAP.../3
#ifndef CSRC_RULES_FAMILIES_GENERATIONS_H_
#define CSRC_RULES_FAMILIES_GENERATIONS_H_

#include "rules/definition.h"

bool is_generations(span text);  // whether it is meant as such a rule, though it may have a fault
void read_generations(rule_reader *reader, rule_definition *out);

#endif  // CSRC_RULES_FAMILIES_GENERATIONS_H_
