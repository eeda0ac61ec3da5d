// A rule's text has two parts, which options override one by one: `B3/S23`, and a grid such as `:T80,25`.
#ifndef CSRC_RULES_SPELLING_H_
#define CSRC_RULES_SPELLING_H_

#include "rules/definition.h"
#include "rules/files/search.h"
#include "rules/grid.h"
#include "rules/names.h"

typedef struct {
    span rule;
    span grid;  // from its colon on; empty if there is none
} rule_parts;

rule_parts rule_split(span text);
// The first part. On success the caller frees the data of `out`; after a failure it is as it was.
life_status rule_define(span spelt, const rule_sources *sources, rule_definition *out, life_report *report);
// A quick look, for text that may be no rule at all. It takes only the rules that need no data, so
// it needs no memory and no files. History and Super are read as their two-state rule.
bool rule_define_simply(span spelt, rule_definition *out);
// Whether it is a common name, or a rule that the quick look takes. A lone `B` is more likely a word.
bool rule_is_known(span spelt);
// How many states a file in a History or Super rule may use, with the marks; 2 for any other text.
int rule_marked_states(span spelt);

#endif  // CSRC_RULES_SPELLING_H_
