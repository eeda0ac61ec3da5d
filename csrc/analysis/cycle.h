// Proves that a pattern comes back as a whole. That keeps none of its phases, so it may be of any size.
#ifndef CSRC_ANALYSIS_CYCLE_H_
#define CSRC_ANALYSIS_CYCLE_H_

#include "analysis/context.h"

// A pattern comes back after a period, moved by a shift. The period is 0 if it does not.
typedef struct {
    int64_t period;
    point shift;
} cycle;

// The least period among the divisors of `multiple`.
cycle cycle_find(analysis_context *context, points cells, int64_t multiple);
// The first generation of a seed that is in the cycle which it comes to. `populations` is a list of int32_t,
// and reaches into that cycle.
int64_t cycle_start(analysis_context *context, points seed, const list *populations, int64_t period);

#endif  // CSRC_ANALYSIS_CYCLE_H_
