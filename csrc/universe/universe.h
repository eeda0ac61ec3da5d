// One universe over whichever engine: what the rest of the library may ask of it, beyond the public header.
#ifndef CSRC_UNIVERSE_UNIVERSE_H_
#define CSRC_UNIVERSE_UNIVERSE_H_

#include "base/memory.h"
#include "kernels/kernel.h"
#include "rules/automaton.h"

// The universe takes a hold of its own on the rule's data.
life_status universe_create(const rule_definition *rule, const grid *space, const life_options *options,
                            life_universe **out, life_report *report);
// A copy with another cap on its memory.
life_status universe_copy_under(life_universe *universe, size_t cap, life_universe **out,
                                life_report *report);

const automaton *universe_rule(const life_universe *universe);
const grid *universe_grid(const life_universe *universe);
const kernel *universe_kernel(const life_universe *universe);
int universe_phase(const life_universe *universe);  // 0, unless a background blinks and is alive now
void universe_set_phase(life_universe *universe, int phase);
// Whether two universes under one rule have the same cells, and the same background for them to differ from.
life_status universes_agree(life_universe *a, life_universe *b, bool *out, life_report *report);
// For scratch memory, which counts against the universe's cap.
const life_allocator *universe_allocator(const life_universe *universe);
// The options that it was made with, to make another like it.
life_options universe_options(const life_universe *universe);

#endif  // CSRC_UNIVERSE_UNIVERSE_H_
