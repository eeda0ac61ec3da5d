// Filling and clearing the margins of a field's blocks.
#ifndef CSRC_ENGINES_FIELD_MARGINS_H_
#define CSRC_ENGINES_FIELD_MARGINS_H_

#include "engines/field/field.h"

// From the other blocks, and round a torus. What lies beyond a twisted edge is left to seams.h.
void margins_fill(const field *self, int64_t depth);
void margins_clear(const field *self);
// Kills the cells just outside the field. `cells` is the block `index`, wherever it has drifted.
void margins_kill_outside(const field *self, int64_t index, const block *cells);

#endif  // CSRC_ENGINES_FIELD_MARGINS_H_
