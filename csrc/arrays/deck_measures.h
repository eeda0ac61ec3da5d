// Measures every field of a deck at once.
//
// Periods are found on the cells themselves, with no hash, and with only a few frames in memory. A field has
// repeated just if its last frame came before, and its latest coming gives the period. Two copies, that far
// apart, then first agree where it settles. So the run is made again twice, the second time in both copies.
#ifndef CSRC_ARRAYS_DECK_MEASURES_H_
#define CSRC_ARRAYS_DECK_MEASURES_H_

#include "arrays/deck.h"

enum { STACKS_TO_MEASURE = 5 };
bool deck_measure(deck *self, const record *kept);  // false if the run was stopped

#endif  // CSRC_ARRAYS_DECK_MEASURES_H_
