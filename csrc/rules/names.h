// The common names of rules.
#ifndef CSRC_RULES_NAMES_H_
#define CSRC_RULES_NAMES_H_

#include "base/text.h"

// The rule that a name stands for, whatever its case and punctuation; any other text as it is.
span rule_named(span text);

#endif  // CSRC_RULES_NAMES_H_
