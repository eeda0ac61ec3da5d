// The rules that are spelt as counts of neighbours for a birth and for survival:
//
//     B3/S23       all eight neighbours are counted
//     B2/S34H      six are, as on a honeycomb: all but the north-east and the south-west
//     B13/S012V    four are: all but the diagonal ones
//     B2-a/S12     letters after a count pick some of its shapes, or with a minus the others; see hensel.h
#ifndef CSRC_RULES_FAMILIES_COUNTS_H_
#define CSRC_RULES_FAMILIES_COUNTS_H_

#include "rules/definition.h"

void read_counts(rule_reader *reader, rule_definition *out);
void define_life(rule_definition *out);
void define_counts(life_counts counts, rule_definition *out);
void spell_counts(life_counts counts, char text[RULE_TEXT_SIZE]);

#endif  // CSRC_RULES_FAMILIES_COUNTS_H_
