// When a gun or a puffer is complete, if it starts as gliders on their way to make it, say.
//
// Its active region is where anything happens that is not just a periodic object going on as before. It is
// complete from the first generation after which that region never holds a cell that the finished source
// lacks there, in the same phase. Cells may be missing, since a new gun has not yet filled its barrel, but
// not those that are about to be filled in, as the fourth cell of a block is.
#ifndef CSRC_ANALYSIS_COMPLETION_H_
#define CSRC_ANALYSIS_COMPLETION_H_

#include "analysis/growth_source.h"

// The seed was proved to have this source and these bystanders at generation `age`. The active region may
// show that the source has a shorter period than the proof found. If so, this first replaces the source by
// one with that period.
int64_t completion_time(analysis_context *context, points seed, int64_t age, growth_source *source,
                        const list *bystanders);

#endif  // CSRC_ANALYSIS_COMPLETION_H_
