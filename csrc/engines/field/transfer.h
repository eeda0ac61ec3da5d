// Moving cells between a field's blocks and bitmaps. Whatever lies off the field is left out.
#ifndef CSRC_ENGINES_FIELD_TRANSFER_H_
#define CSRC_ENGINES_FIELD_TRANSFER_H_

#include "engines/field/field.h"

void transfer_in(const field *self, const patch *cells, write_mode mode);
void transfer_zeros(const field *self, rectangle wanted);
void transfer_out(const field *self, const patch *cells);
life_status transfer_visit(const field *self, rectangle wanted, const patch_visitor *visitor);

#endif  // CSRC_ENGINES_FIELD_TRANSFER_H_
