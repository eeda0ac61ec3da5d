// Proves that a pattern is a gun or a puffer.
#ifndef CSRC_ANALYSIS_GROWTH_H_
#define CSRC_ANALYSIS_GROWTH_H_

#include "analysis/discovery.h"

enum { GROWTH_PATIENCE = 64 };  // the longest period of an output

typedef struct {
    int64_t period;  // 0 if nothing was proved
    point shift;
    track zone;  // that holds the engine, with the proof's cells as generation 0
} growth;

// Tries each divisor of `multiple` as the period, from the least. It adds one period's output to the tally.
growth growth_prove(lab *work, points cells, int64_t multiple, list *tally);

#endif  // CSRC_ANALYSIS_GROWTH_H_
