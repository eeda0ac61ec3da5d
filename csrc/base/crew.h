// Threads that share one long job, which can be stopped. Like those of parallel.h, they end inside the call.
#ifndef CSRC_BASE_CREW_H_
#define CSRC_BASE_CREW_H_

#include "base/run.h"

// Each thread calls this once, with a run and a report of its own, and takes work until none is left.
typedef life_status (*crew_job)(void *context, run *progress, life_report *report);

// Only the calling thread asks the monitor. When that says to stop, or one thread fails, every run is
// stopped, and the first such status is given. A thread that cannot start leaves more to the others.
life_status crew_work(int64_t threads, crew_job job, void *context, const life_monitor *monitor,
                      life_report *report);

#endif  // CSRC_BASE_CREW_H_
