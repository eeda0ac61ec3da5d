// The rules with many states that need no file, since they are written as functions: see marks.h and jvn.h.
#ifndef CSRC_RULES_FAMILIES_BUILT_IN_H_
#define CSRC_RULES_FAMILIES_BUILT_IN_H_

#include "rules/definition.h"
#include "rules/families/marks.h"

// Drops a final History, Super or Investigator from a rule's text.
marks_kind drop_marks(span *text);
// These give LIFE_NO_MEMORY, or LIFE_BAD_RULE with the reader's fault. The caller releases the rule.
life_status add_marks(marks_kind kind, rule_reader *reader, const life_allocator *allocator,
                      rule_definition *rule);

bool is_jvn(span text);
life_status define_jvn(span text, const life_allocator *allocator, rule_definition *out);

#endif  // CSRC_RULES_FAMILIES_BUILT_IN_H_
