// A rule's common name, such as HighLife. Its case and the way that its words are joined do not matter,
// unless they are all that tells two names apart.
#ifndef CSRC_RULES_NAMES_H_
#define CSRC_RULES_NAMES_H_

#include "base/text.h"
#include "rules/name_table.h"

typedef struct {
    const char *rule;   // NULL if the text is no name
    const char *other;  // NULL unless it names a second rule too
    name_rank rank;
} name_meanings;

name_meanings meanings_of_name(span text);
// Each gives the rule that a name stands for. Any other text, or a name of two rules, stays as it is.
span rule_named(span text);
span rule_named_firmly(span text);
// The same for a name of two rules, of which MCell's game picks one.
span rule_meant_in_mcell(span text, bool is_larger_than_life);

#endif  // CSRC_RULES_NAMES_H_
