// Records a run in a universe, which serves every rule and grid.
#ifndef CSRC_ARRAYS_ALONE_H_
#define CSRC_ARRAYS_ALONE_H_

#include "arrays/batches.h"
#include "base/run.h"

// record_universe, within a longer run.
life_status record_alone(life_universe *universe, const record *kept, int64_t target, run *progress,
                         life_report *report);

#endif  // CSRC_ARRAYS_ALONE_H_
