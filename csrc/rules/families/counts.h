// The rules that are spelt as counts of neighbours for a birth and for survival:
//
//     B3/S23       all eight neighbours are counted
//     B2/S34H      six are, as on a honeycomb: all but the north-east and the south-west
//     B13/S012V    four are: all but the diagonal ones
//     B2-a/S12     letters after a count pick some of its shapes, or with a minus the others
//
// The letters are Alan Hensel's. Each stands for one shape that a number of neighbours can make, however it
// is turned or flipped: 2a is two that are side by side, and 2i is two that face each other across the cell.
#ifndef CSRC_RULES_FAMILIES_COUNTS_H_
#define CSRC_RULES_FAMILIES_COUNTS_H_

#include "rules/definition.h"

void define_life(rule_definition *out);
void define_counts(life_counts counts, rule_definition *out);
void spell_counts(life_counts counts, char text[RULE_TEXT_SIZE]);
bool spell_as_counts(const rule_table *table, char text[RULE_TEXT_SIZE]);  // false if it is none of these

// In alphabetical order. The counts 0 and 8 have one shape each, and no letter.
const char *hensel_letters(int count);
// One neighbourhood of a dead cell that has the shape of hensel_letters(count)[index].
unsigned hensel_shape(int count, int index);

#endif  // CSRC_RULES_FAMILIES_COUNTS_H_
