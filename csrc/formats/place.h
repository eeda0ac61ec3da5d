// Where a seed lives: its universe's grid, and the position of its cells there.
#ifndef CSRC_FORMATS_PLACE_H_
#define CSRC_FORMATS_PLACE_H_

#include "formats/seed.h"

// After an error it gives NULL, or a half-built universe to free.
life_universe *seed_place(parsed_seed *seed, const life_options *options);

#endif  // CSRC_FORMATS_PLACE_H_
