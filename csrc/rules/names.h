// The common names of rules.
#ifndef CSRC_RULES_NAMES_H_
#define CSRC_RULES_NAMES_H_

#include "base/text.h"

// The rule that a name stands for, whatever its case and punctuation; any other text as it is.
span rule_named(span text);
const char *rule_name_at(size_t index);  // NULL past the last

#endif  // CSRC_RULES_NAMES_H_
