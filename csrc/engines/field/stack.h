// Steps many small fields at once, as cells/stack.h lays them out.
#ifndef CSRC_ENGINES_FIELD_STACK_H_
#define CSRC_ENGINES_FIELD_STACK_H_

#include "engines/engine.h"

// Advances as many of the batch's first fields as are quicker in stacks, and counts them in `done`. Without
// memory that is none. Gives LIFE_OK or LIFE_STOPPED.
life_status stacks_advance(const engine_context *context, const life_batch *batch, int64_t generations,
                           run *progress, size_t *done);

#endif  // CSRC_ENGINES_FIELD_STACK_H_
