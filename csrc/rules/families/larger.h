// Larger than Life: rules that count cells up to 500 away. These three are the same rule:
//
//     R5,C0,M1,S34..58,B34..45,NM    range, states, whether the middle counts, survival, birth, neighbourhood
//     R5,C0,S33-57,B34-45            HROT: the middle does not count, and S and B take lists such as 2-4,7
//     5,34,45,34,58                  Kellie Evans's: range, birth, survival; it is written back as the first
//
// larger_fields.h reads the text, and larger_shapes.h has the neighbourhoods.
#ifndef CSRC_RULES_FAMILIES_LARGER_H_
#define CSRC_RULES_FAMILIES_LARGER_H_

#include "rules/definition.h"
#include "rules/range.h"

// Whether the text is meant as such a rule, though it may have a fault.
bool is_larger_than_life(span text);
// The text has no grid suffix, and the allocator must outlive the rule. It gives LIFE_BAD_RULE with the
// reader's fault, or LIFE_NO_MEMORY; either leaves nothing to free.
life_status read_larger(rule_reader *reader, const life_allocator *allocator, range_rule *out);

#endif  // CSRC_RULES_FAMILIES_LARGER_H_
