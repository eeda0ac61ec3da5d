// Catagolue's name for linear growth, which comes from the populations alone.
//
// Let P be the populations. p is the least lag with which the gain P(i + p) - P(i) repeats, and q is that
// gain's least period. With d(i) = P(i + q) - P(i) for i from 0 to p - 1, the code is made of p, q, and the
// sums of d, of its squares and of its cubes.
#ifndef CSRC_CENSUS_YL_CODE_H_
#define CSRC_CENSUS_YL_CODE_H_

#include "census/engines.h"

enum { YL_LAGS = 4800, YL_GENERATIONS = 3 * YL_LAGS, YL_CODE_SIZE = 64 };

// As `yl<p>_<q>_<sum>_<squares>#<cubes>`. It is empty if p is not under YL_LAGS.
typedef struct {
    char text[YL_CODE_SIZE];
} yl_code;

yl_code yl_code_of(lab *work, const engine *source);

#endif  // CSRC_CENSUS_YL_CODE_H_
