// Proves that some cells recur on their own, by running them in the lab's dish.
#ifndef CSRC_ANALYSIS_DISCOVERY_H_
#define CSRC_ANALYSIS_DISCOVERY_H_

#include "analysis/lab.h"

// NULL unless the cells recur within `patience` generations. What the lab remembers never changes the answer.
species *species_of(lab *work, points cells, int64_t patience);

#endif  // CSRC_ANALYSIS_DISCOVERY_H_
