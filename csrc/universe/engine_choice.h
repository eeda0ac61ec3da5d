// Which engine runs a rule on a grid. Each says for itself what it accepts.
#ifndef CSRC_UNIVERSE_ENGINE_CHOICE_H_
#define CSRC_UNIVERSE_ENGINE_CHOICE_H_

#include "engines/engine.h"

// Of a kind, or of all for LIFE_ENGINE_AUTO: the first that accepts, or else the one that comes nearest to
// it, whose refusal tells the most.
const engine_table *engine_most_willing(life_engine kind, const life_rule *rule, const life_grid *space);
// Gives the engine that is asked for, or for LIFE_ENGINE_AUTO the one to start on. Else it says why not.
life_status engine_choose(life_engine asked, const life_rule *rule, const life_grid *space,
                          const engine_table **out, life_report *report);

#endif  // CSRC_UNIVERSE_ENGINE_CHOICE_H_
