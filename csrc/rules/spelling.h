// A rule's text has two parts, which options override one by one: `B3/S23`, and a grid such as `:T80,25`.
#ifndef CSRC_RULES_SPELLING_H_
#define CSRC_RULES_SPELLING_H_

#include "rules/data.h"
#include "rules/files/search.h"
#include "rules/suffix.h"

typedef struct {
    span rule;
    span grid;  // from its colon on; empty if there is none
} rule_parts;

rule_parts rule_split(span text);
// The first part. On success the caller releases `out`; after a failure it is as it was.
life_status rule_define(span spelt, const rule_sources *sources, rule_definition *out, life_report *report);
// Both parts. Without a suffix, `space` is left as it is.
life_status rule_parse(span text, const rule_sources *sources, rule_definition *rule, grid *space,
                       life_report *report);
// A quick look, for text that may be no rule at all. It takes only the rules that a table says all about, so
// it needs no memory and no files. History and Super are read as their two-state rule.
bool rule_define_simply(span spelt, rule_definition *out);
// How many states a file in a History or Super rule may use, with the marks; 2 for any other text.
int rule_marked_states(span spelt);
// The same number if `rule` was made from such a text without its marks, and else 0.
int rule_dropped_states(span spelt, const rule_definition *rule);

#endif  // CSRC_RULES_SPELLING_H_
