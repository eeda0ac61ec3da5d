// LIFE_ENGINE_AUTO on the plane: run in turns, and move the cells to whichever engine is faster.
//
// The tiles engine is quick from the first generation, and its pace is easy to foresee. HashLife starts
// slowly, and then either learns the pattern and races away, or never does. So the cells start on tiles, and
// HashLife is given trials. A trial has a stake: it ends once it is that far behind where tiles would be,
// counting the moves there and back. All the lost stakes together are a small share of the time that tiles
// would need for the whole run, unless first_look.h has found that the cells promise well.
#ifndef CSRC_UNIVERSE_AUTOPILOT_H_
#define CSRC_UNIVERSE_AUTOPILOT_H_

#include "universe/state.h"

// It reads no clock but the run's.
life_status autopilot_advance(life_universe *universe, run *progress);

#endif  // CSRC_UNIVERSE_AUTOPILOT_H_
