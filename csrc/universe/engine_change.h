// Moving a universe's cells to another engine. The old one keeps them until the new one has them all, so a
// move can fail, or be stopped and taken up again, with the universe whole throughout.
#ifndef CSRC_UNIVERSE_ENGINE_CHANGE_H_
#define CSRC_UNIVERSE_ENGINE_CHANGE_H_

#include "universe/state.h"

// The engine's state, for whoever is about to change it: a move that is under way is given up.
void *universe_edit(life_universe *universe);
// Drops the engine's cache if it fills over half the cap. Call it before needing much scratch memory.
void universe_make_room(life_universe *universe);

// These four give LIFE_TOO_BIG if the cells are too far out for the engine. A move that is stopped stays
// under way, and one that fails changes nothing.
life_status universe_begin_move(life_universe *universe, const engine_table *engine);
life_status universe_go_on_moving(life_universe *universe, run *progress);
life_status universe_move_to(life_universe *universe, const engine_table *engine);  // even if it has them now
life_status universe_change_engine(life_universe *universe, const engine_table *engine);

// False for more cells than the cap has bytes, to say at once what filling the memory would show.
bool universe_tiles_might_fit(const life_universe *universe, life_int population);
// Changes to HashLife if the engine that has the cells could not take more in the box.
life_status universe_engine_for_box(life_universe *universe, const life_box *box);
// Copies the universe's cells into a new state of an engine. On failure there is none.
life_status universe_convert(life_universe *universe, const engine_table *engine,
                             const engine_context *context, void **state);

#endif  // CSRC_UNIVERSE_ENGINE_CHANGE_H_
