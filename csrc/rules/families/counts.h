// The rules that are spelt as counts of neighbours for a birth and for survival:
//
//     B3/S23       all eight neighbours are counted
//     B2/S34H      six are, as on a honeycomb: all but the north-east and the south-west
//     B2/S12HT     three are, a tripod: the north, the west and the south-east
//     B13/S012V    four are: all but the diagonal ones
//     B2-a/S12     letters after a count pick some of its shapes, or with a minus the others
//     B2o/S2m34H   the same on a honeycomb
//
// The letters are Alan Hensel's. Each stands for one shape that a number of neighbours can make, however it
// is turned or flipped: 2a is two that are side by side, and 2i is two that face each other across the cell.
// On a honeycomb they are Paul Callahan's: o, m and p, for ortho, meta and para, as round a benzene ring.
#ifndef CSRC_RULES_FAMILIES_COUNTS_H_
#define CSRC_RULES_FAMILIES_COUNTS_H_

#include "rules/families/families.h"

void define_life(rule_definition *out);
void define_counts(life_counts counts, rule_definition *out);
void spell_counts(life_counts counts, char text[RULE_TEXT_SIZE]);
void spell_isotropic(const rule_table *table, char text[RULE_TEXT_SIZE]);  // with Hensel's letters
bool spell_as_counts(const rule_table *table, char text[RULE_TEXT_SIZE]);  // false if it is none of these

// Reads two halves in any of their spellings: B3/S23, s23b3, 23/3. `take_counts` is called for the first, 0,
// and then for any second, 1. Gives which of them has the births.
int take_both_halves(rule_reader *reader, void (*take_counts)(rule_reader *reader, int which, void *halves),
                     void *halves);

#endif  // CSRC_RULES_FAMILIES_COUNTS_H_
