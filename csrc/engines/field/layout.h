// Whether a field is dense or sparse, and moving its cells to a new one.
#ifndef CSRC_ENGINES_FIELD_LAYOUT_H_
#define CSRC_ENGINES_FIELD_LAYOUT_H_

#include "engines/field/repeat.h"

// An empty field, which is sparse if it may be. False without memory.
bool layout_open(field *self, const engine_context *context, rectangle area);
// The new area must hold the live cells. Without memory the old field stays as it is, here and below.
life_status layout_move(field *self, repeat_search *repeat, rectangle area);
// For a sparse field that could keep no more blocks: makes it dense if the cap allows, or frees what it can.
life_status layout_make_room(field *self, repeat_search *repeat);
// Makes a sparse field dense, if the rule fills empty space.
life_status layout_review_sparse(field *self, repeat_search *repeat);
// Makes a dense field sparse, if it has emptied. This costs a few generations.
void layout_review_dense(field *self, repeat_search *repeat);

#endif  // CSRC_ENGINES_FIELD_LAYOUT_H_
