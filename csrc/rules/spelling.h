// A rule's text has two parts, which options override one by one: `B3/S23`, and a grid such as `:T80,25`.
#ifndef CSRC_RULES_SPELLING_H_
#define CSRC_RULES_SPELLING_H_

#include "base/text.h"

enum { LIFE_STATES = 2, HISTORY_STATES = 7, SUPER_STATES = 26 };

static const life_rule CONWAY = {1 << 3, 1 << 2 | 1 << 3};

typedef struct {
    span counts;
    span grid;  // from its colon on; empty if there is none
} rule_parts;

rule_parts rule_split(span text);
life_status rule_parse_counts(span counts, life_rule *out, life_report *report);
// Sets the edges and size, unless the grid is empty.
life_status rule_parse_grid(span grid, life_shape *out, life_report *report);
// How many states a file in this rule may use: LifeHistory and LifeSuper mark cells with the extra ones.
int rule_states(span counts);
bool rule_is_life(life_rule rule);

#endif  // CSRC_RULES_SPELLING_H_
