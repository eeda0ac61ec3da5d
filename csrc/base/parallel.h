// Threads start and end inside one call: a standing pool would hang after a fork.
#ifndef CSRC_BASE_PARALLEL_H_
#define CSRC_BASE_PARALLEL_H_

#include <stdint.h>

enum { MOST_THREADS = 256 };

// Calls `work` once for each index below `count`. A thread that cannot start leaves more to the others.
void parallel_for(int64_t threads, int64_t count, void (*work)(void *context, int64_t index), void *context);

#endif  // CSRC_BASE_PARALLEL_H_
