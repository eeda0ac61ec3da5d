// Measures a run in a universe. As in deck_measures.h, it has repeated just if its last frame came before.
// Only the generations with that frame's population need a look, so finding out is mostly long steps.
#ifndef CSRC_ARRAYS_ALONE_MEASURES_H_
#define CSRC_ARRAYS_ALONE_MEASURES_H_

#include "arrays/batches.h"
#include "base/run.h"

life_status measure_alone(life_universe *universe, const record *kept, int64_t target, run *progress,
                          life_report *report);

#endif  // CSRC_ARRAYS_ALONE_MEASURES_H_
