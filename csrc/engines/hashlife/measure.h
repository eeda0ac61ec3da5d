// Population and bounds from HashLife's tree, in time that follows its nodes and not its cells.
#ifndef CSRC_ENGINES_HASHLIFE_MEASURE_H_
#define CSRC_ENGINES_HASHLIFE_MEASURE_H_

#include "engines/hashlife/hashlife.h"

life_status hashlife_population(void *state, life_int *out);
life_status hashlife_bounds(void *state, life_box *out);

#endif  // CSRC_ENGINES_HASHLIFE_MEASURE_H_
