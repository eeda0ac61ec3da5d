// A rule's text has two parts, which options override one by one: `B3/S23`, and a grid such as `:T80,25`.
#ifndef CSRC_RULES_SPELLING_H_
#define CSRC_RULES_SPELLING_H_

#include "rules/definition.h"
#include "rules/suffix.h"

enum { LIFE_STATES = 2, HISTORY_STATES = 7, SUPER_STATES = 26 };

typedef struct {
    span rule;
    span grid;  // from its colon on; empty if there is none
} rule_parts;

rule_parts rule_split(span text);
// The first part. After a failure `out` is as it was.
life_status rule_define(span spelt, rule_definition *out, life_report *report);
// Both parts. Without a suffix, `space` is left as it is.
life_status rule_parse(span text, rule_definition *rule, grid *space, life_report *report);
// How many states a file in this rule may use: LifeHistory and LifeSuper mark cells with the extra ones.
int rule_states(span spelt);

#endif  // CSRC_RULES_SPELLING_H_
