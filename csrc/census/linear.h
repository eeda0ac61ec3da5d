// Proves that a soup grows linearly: that it is engines and bodies, none of which ever touches another. The
// engines may differ, and go different ways, as those of a symmetric soup do.
#ifndef CSRC_CENSUS_LINEAR_H_
#define CSRC_CENSUS_LINEAR_H_

#include "analysis/lab.h"

// If the proof holds, each engine's code goes to the sink, and the rest of the ash to the tally. That leaves
// out the engines' regular output, so it is the same whenever the proof is made. The population has a rhythm
// of so many generations.
bool linear_count(lab *work, points cells, int64_t rhythm, uint64_t soup, list *tally, const life_sink *sink);

#endif  // CSRC_CENSUS_LINEAR_H_
