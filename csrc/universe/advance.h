// For callers that advance many times in one call of their own, and so share one run and its monitor.
#ifndef CSRC_UNIVERSE_ADVANCE_H_
#define CSRC_UNIVERSE_ADVANCE_H_

#include "base/run.h"

life_status universe_run(life_universe *universe, life_int generations, run *progress, life_report *report);
// Asks the monitor first, since a short run of one generation never does.
life_status universe_step_once(life_universe *universe, run *progress, life_report *report);

#endif  // CSRC_UNIVERSE_ADVANCE_H_
