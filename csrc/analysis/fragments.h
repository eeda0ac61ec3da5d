// In some phases a large spaceship falls into clusters that do not recur on their own. A gun's stream always
// has such a one, which would pass for a part of the engine.
#ifndef CSRC_ANALYSIS_FRAGMENTS_H_
#define CSRC_ANALYSIS_FRAGMENTS_H_

#include "analysis/ash.h"

// Makes a body of any restless cells that lie close together, and are a spaceship.
void fragments_join(ash *heap, int64_t patience);

#endif  // CSRC_ANALYSIS_FRAGMENTS_H_
