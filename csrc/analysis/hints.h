// What a pattern's populations suggest. They only choose which proof to try, and prove nothing.
#ifndef CSRC_ANALYSIS_HINTS_H_
#define CSRC_ANALYSIS_HINTS_H_

#include "base/list.h"

// Each takes a list of int32_t: the population of every generation so far.

// The least period with which the population has lately been steady, or grown steadily. 0 if there is none.
int64_t find_population_period(const list *populations);
// Many oscillators together have too long a period to see, but their mean population holds still.
bool population_is_level(const list *populations);

#endif  // CSRC_ANALYSIS_HINTS_H_
