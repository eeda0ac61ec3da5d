// Alan Hensel's letters. Each stands for one shape that a number of neighbours can make, however it is turned
// or flipped: 2a is two that are side by side, and 2i is two that face each other across the cell.
#ifndef CSRC_RULES_FAMILIES_HENSEL_H_
#define CSRC_RULES_FAMILIES_HENSEL_H_

#include "rules/table.h"

// In alphabetical order. The counts 0 and 8 have one shape each, and no letter.
const char *hensel_letters(int count);
// One neighbourhood of a dead cell that has the shape of hensel_letters(count)[index].
unsigned hensel_shape(int count, int index);

#endif  // CSRC_RULES_FAMILIES_HENSEL_H_
