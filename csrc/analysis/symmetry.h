// The symmetry of a pattern that recurs on the plane, in space and in time.
#ifndef CSRC_ANALYSIS_SYMMETRY_H_
#define CSRC_ANALYSIS_SYMMETRY_H_

#include "analysis/context.h"

// Fills in `mod` and `symmetry`. The universe is not changed.
void measure_symmetry(analysis_context *context, life_universe *universe, int64_t period,
                      life_statistics *out);

#endif  // CSRC_ANALYSIS_SYMMETRY_H_
