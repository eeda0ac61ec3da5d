// The byte engine's state, and its steps through time.
#ifndef CSRC_ENGINES_BYTES_STEP_H_
#define CSRC_ENGINES_BYTES_STEP_H_

#include "engines/bytes/window.h"

typedef struct {
    patchwork cells;
    window workbench;  // from the first step on
    // Brent's search for a repeat, as in engines/field/repeat.h.
    patchwork snapshot;
    int64_t age;
    int64_t lifetime;
    int64_t period;
} byte_engine;

// After any change to the cells or the rule, but for a step.
void bytes_forget_the_past(byte_engine *self);
life_status bytes_advance(void *state, run *progress);

#endif  // CSRC_ENGINES_BYTES_STEP_H_
