// Which blocks a sparse field keeps: before each burst, just those that a live cell could reach in it.
#ifndef CSRC_ENGINES_FIELD_SPARSE_H_
#define CSRC_ENGINES_FIELD_SPARSE_H_

#include "engines/field/field.h"

// The margins must be clear. Without memory it gives false, and the cells are as they were.
bool sparse_keep_within_reach(field *self, int64_t generations);

#endif  // CSRC_ENGINES_FIELD_SPARSE_H_
