// Counts a soup that has a gun or a puffer in it.
#ifndef CSRC_CENSUS_LINEAR_GROWTH_H_
#define CSRC_CENSUS_LINEAR_GROWTH_H_

#include "analysis/context.h"

// If the soup is proved to grow linearly, each source goes to the sink under Catagolue's name, and the rest
// of the ash to the tally. That leaves out the sources' regular output, so it is the same whenever the proof
// is made. The population gains the same in every `population_period` generations.
bool count_if_growing(analysis_context *context, points cells, int64_t population_period, uint64_t soup,
                      list *tally);

#endif  // CSRC_CENSUS_LINEAR_GROWTH_H_
