// Proves that some cells recur on their own, by running them in the lab's dish.
#ifndef CSRC_ANALYSIS_DISCOVERY_H_
#define CSRC_ANALYSIS_DISCOVERY_H_

#include "analysis/lab.h"

// NULL unless the cells recur within `patience` generations. What the lab remembers never changes the answer.
species *species_of(lab *work, points cells, int64_t patience);
// The phases that some cells go through, with no proof that they recur. The lab does not remember the result,
// so the caller frees it. NULL after a failure.
species *species_record(lab *work, points cells, int64_t period, point shift);

#endif  // CSRC_ANALYSIS_DISCOVERY_H_
