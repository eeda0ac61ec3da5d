// The common names of rules.
#ifndef CSRC_RULES_NAMES_H_
#define CSRC_RULES_NAMES_H_

#include "base/text.h"

// The rule that a name stands for, whatever its case and punctuation; any other text as it is.
span rule_named(span text);
// The same for the names of rules with many states or a long range, which people also give to rule files.
span rule_named_later(span text);

#endif  // CSRC_RULES_NAMES_H_
