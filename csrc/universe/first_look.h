// LIFE_ENGINE_AUTO's look at cells that are still being written, before any has been stepped. It looks once
// there are enough to judge by, and again each time that they have doubled.
//
// A few shapes many times over, such as a fleet of spaceships, promise well for HashLife, unless they are
// still, which tiles find as easy. If they also keep in step with the tiles, as a long line or a lattice
// does, or waste them, the cells move at once: taking in the rest could cost tiles more than the run costs
// HashLife.
#ifndef CSRC_UNIVERSE_FIRST_LOOK_H_
#define CSRC_UNIVERSE_FIRST_LOOK_H_

#include "universe/state.h"

// It is only a choice of engine, so whatever goes wrong leaves the cells where they are.
void first_look(life_universe *universe);

#endif  // CSRC_UNIVERSE_FIRST_LOOK_H_
