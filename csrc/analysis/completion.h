// When a gun or a puffer is complete, if it starts as gliders on their way to make it, say.
//
// It is so from the first generation after which its engine's zone never holds a cell that the finished one
// lacks there, in the same phase. Cells may be missing, since a new gun has not yet filled its barrel, but
// not those that are about to be filled in, as the fourth cell of a block is.
#ifndef CSRC_ANALYSIS_COMPLETION_H_
#define CSRC_ANALYSIS_COMPLETION_H_

#include "analysis/growth.h"

// The seed was proved to grow so at generation `age`.
int64_t completion_time(lab *work, points seed, int64_t age, const growth *proved);

#endif  // CSRC_ANALYSIS_COMPLETION_H_
