// Threads start and end inside one call: a standing pool would hang after a fork.
#ifndef CSRC_BASE_PARALLEL_H_
#define CSRC_BASE_PARALLEL_H_

#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>

enum { MOST_THREADS = 256 };

typedef void (*indexed_work)(void *context, int64_t index);

// The caller, and helpers who stand by for loops that are too short to start threads for. They wait awake, so
// a team is for one unbroken stretch of work.
typedef struct {
    _Alignas(64) _Atomic uint64_t unclaimed;  // indices: the first in the low half, and their end in the high
    atomic_bool is_dismissed;
    indexed_work work;
    void *context;
    _Alignas(64) _Atomic int64_t unfinished;
    int helpers;
    pthread_t threads[MOST_THREADS];
} team;

// A thread that cannot start leaves more to the others.
void team_gather(team *self, int64_t threads);
// Calls `work` once for each index below `count`. The caller takes them from the first and the helpers from
// the last, so in one loop after another, an index tends to meet the same cache.
void team_for(team *self, int64_t count, indexed_work work, void *context);
void team_dismiss(team *self);

// All three, for one loop.
void parallel_for(int64_t threads, int64_t count, indexed_work work, void *context);

#endif  // CSRC_BASE_PARALLEL_H_
