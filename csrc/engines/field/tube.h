// A grid with one open side runs as a field that is only as long as its cells need. Whenever they come near
// an end, they move to a new field with room to spare, so they never feel the ends.
#ifndef CSRC_ENGINES_FIELD_TUBE_H_
#define CSRC_ENGINES_FIELD_TUBE_H_

#include "engines/field/repeat.h"

enum { TUBE_MOST_REACH = 128 };

// These do nothing to a field with no open side. They give LIFE_NO_MEMORY or LIFE_TOO_BIG if the new field
// cannot be had, and then leave the old one as it is.
life_status tube_make_room_to_step(field *self, repeat_search *repeat,
                                   int64_t generations);  // at most the reach
life_status tube_make_room_to_write(field *self, repeat_search *repeat, const patch *cells);

#endif  // CSRC_ENGINES_FIELD_TUBE_H_
