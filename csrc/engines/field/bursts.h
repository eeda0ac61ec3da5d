// On a field, time passes in bursts. Before each, every block's margin is filled as deep as the burst is
// long. Then each block runs the whole burst alone, while it is in the cache, on whichever thread takes it.
#ifndef CSRC_ENGINES_FIELD_BURSTS_H_
#define CSRC_ENGINES_FIELD_BURSTS_H_

#include "engines/field/repeat.h"

life_status bursts_advance(field *self, repeat_search *repeat, run *progress);

#endif  // CSRC_ENGINES_FIELD_BURSTS_H_
