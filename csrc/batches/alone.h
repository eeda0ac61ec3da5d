// Records a run in a universe, which serves every rule and grid.
#ifndef CSRC_BATCHES_ALONE_H_
#define CSRC_BATCHES_ALONE_H_

#include "base/run.h"
#include "batches/batches.h"

// record_universe, within a longer run.
life_status record_alone(life_universe *universe, const record *kept, int64_t target, run *progress,
                         life_report *report);

#endif  // CSRC_BATCHES_ALONE_H_
