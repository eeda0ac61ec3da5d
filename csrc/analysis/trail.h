// Proves that a pattern is a puffer whose trail is all of one piece, which growth.h cannot take apart.
#ifndef CSRC_ANALYSIS_TRAIL_H_
#define CSRC_ANALYSIS_TRAIL_H_

#include "analysis/growth.h"

// The period is the least that divides `multiple`.
growth trail_prove(lab *work, points cells, int64_t multiple);

#endif  // CSRC_ANALYSIS_TRAIL_H_
