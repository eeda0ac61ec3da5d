// Life's own family of rules, in which only the number of live neighbours matters: B3/S23 and its like.
#ifndef CSRC_RULES_TOTALISTIC_H_
#define CSRC_RULES_TOTALISTIC_H_

#include "base/text.h"
#include "rules/automaton.h"

// Reads as much of the text as spells such a rule. Without letters, survival comes first.
bool take_counts(span *text, life_rule *out);
automaton totalistic_automaton(life_rule rule);
// The same for masks that come from outside, which it checks.
life_status totalistic_compile(life_rule rule, automaton *out, life_report *report);
automaton conways_automaton(void);

#endif  // CSRC_RULES_TOTALISTIC_H_
