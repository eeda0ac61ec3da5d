// A universe's limits, and the words for passing them.
#ifndef CSRC_UNIVERSE_REFUSALS_H_
#define CSRC_UNIVERSE_REFUSALS_H_

#include "universe/state.h"

// Puts words to an engine's status, and returns it.
life_status universe_explain(const life_universe *universe, life_status status, life_report *report);
life_status universe_check_generation(life_int generation, life_report *report);
// Whether a box of cells may be written: on the field, or within the plane's limits.
life_status universe_check_box(const life_universe *universe, const life_box *box, life_report *report);

#endif  // CSRC_UNIVERSE_REFUSALS_H_
