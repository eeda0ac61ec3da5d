
#ifndef CSRC_RULES_FAMILIES_HENSEL_H_
#define CSRC_RULES_FAMILIES_HENSEL_H_

#include "rules/families/counts.h"

#endif  // CSRC_RULES_FAMILIES_HENSEL_H_
