// The margins of a twisted grid: a shifted torus, a Klein bottle, a cross-surface or a sphere.
//
// What lies beyond an edge is the field again, moved, mirrored or turned. So the margin there is filled piece
// by piece, with cells that are read from the field and turned likewise.
#ifndef CSRC_ENGINES_FIELD_SEAMS_H_
#define CSRC_ENGINES_FIELD_SEAMS_H_

#include "engines/field/field.h"

// The longest burst that a margin filled so is good for.
int64_t seams_longest_burst(const field *self);
// The part of an area that lies in one of the 3x3 places round a grid, which is the middle one.
rectangle seams_beyond(const grid *space, int place, rectangle area);
void seams_fill(const field *self, int64_t depth);

#endif  // CSRC_ENGINES_FIELD_SEAMS_H_
