// One universe over whichever engine: what the rest of the library may ask of it, beyond the public header.
#ifndef CSRC_UNIVERSE_UNIVERSE_H_
#define CSRC_UNIVERSE_UNIVERSE_H_

#include "base/memory.h"
#include "kernels/kernel.h"
#include "rules/rule.h"

// A copy with another cap on its memory.
life_status universe_copy_under(life_universe *universe, size_t cap, life_universe **out,
                                life_report *report);

const life_rule *universe_rule(const life_universe *universe);
const life_grid *universe_grid(const life_universe *universe);
const kernel *universe_kernel(const life_universe *universe);
int universe_phase(const life_universe *universe);  // 0, unless a background blinks and is alive now
// Whether two universes under one rule have the same cells, and the same background for them to differ from.
life_status universes_agree(life_universe *a, life_universe *b, bool *out, life_report *report);
// Refuses a window that is past the limits, or not on the grid.
life_status universe_check_window(const life_universe *universe, const life_window *window,
                                  life_report *report);
// For scratch memory, which counts against the universe's cap.
const life_allocator *universe_allocator(const life_universe *universe);
// The options that it was made with, to make another like it.
life_options universe_options(const life_universe *universe);

#endif  // CSRC_UNIVERSE_UNIVERSE_H_
