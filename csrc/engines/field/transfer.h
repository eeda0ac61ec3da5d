// Moving cells between a field's blocks and bitmaps. Whatever lies off the field is left out.
#ifndef CSRC_ENGINES_FIELD_TRANSFER_H_
#define CSRC_ENGINES_FIELD_TRANSFER_H_

#include "engines/field/field.h"

bool transfer_has_cells(const bitmap *bits, rectangle part);  // the part counts from the bitmap's corner
// `area` is where the bitmap lies. Only a sparse field can run out of memory.
life_status transfer_in(field *self, const bitmap *bits, rectangle area, write_mode mode);
void transfer_out(const field *self, const bitmap *bits, rectangle area);  // into zeroed words
// For an area just off the field: writes it into the margin of each block that reaches there.
void transfer_into_margins(const field *self, const bitmap *bits, rectangle area);
void transfer_zeros(const field *self, rectangle wanted);
life_status transfer_visit(const field *self, rectangle wanted, const patch_visitor *visitor);

#endif  // CSRC_ENGINES_FIELD_TRANSFER_H_
