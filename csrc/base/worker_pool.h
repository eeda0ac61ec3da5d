// Sharing work among threads. They start and end inside one call of the library, since a standing pool would
// hang after a fork. A thread that cannot start leaves more work to the others.
#ifndef CSRC_BASE_WORKER_POOL_H_
#define CSRC_BASE_WORKER_POOL_H_

#include <stdatomic.h>

#include "base/run.h"
#include "base/system.h"

enum { MOST_THREADS = 256 };

// The threads that work beside the caller.
typedef struct {
    int count;
    system_thread threads[MOST_THREADS];
} helper_threads;

// ---- Short loops ----

typedef void (*indexed_work)(void *context, int64_t index);

// Where threads sleep until something changes.
typedef struct {
    system_condition condition;
    atomic_int sleepers;
} waiting_room;

// Runs loops that are too short to start threads for. A thread with nothing to do looks for work for a
// moment, since the next loop usually comes sooner than a sleeper could wake, and then sleeps.
typedef struct {
    _Alignas(64) _Atomic uint64_t unclaimed;  // indices: the first in the low half, and their end in the high
    atomic_bool is_stopping;
    indexed_work work;
    void *context;
    _Alignas(64) _Atomic int64_t unfinished;
    _Alignas(64) waiting_room for_work;  // the helpers'
    waiting_room for_helpers;            // the caller's
    bool has_rooms;
    helper_threads helpers;
} worker_pool;

void pool_start(worker_pool *pool, int64_t threads);  // the caller counts as one
// Calls `work` once for each index below `count`. The caller takes them from the first and the helpers from
// the last, so in one loop after another, an index tends to meet the same cache. Index 0 is always the
// caller's.
void pool_for(worker_pool *pool, int64_t count, indexed_work work, void *context);
void pool_stop(worker_pool *pool);
// One such loop, with threads of its own, which never wait.
void parallel_for(int64_t threads, int64_t count, indexed_work work, void *context);

// ---- One long job, which can be stopped ----

// Each thread calls this once, with a run and a report of its own, and takes work until none is left.
typedef life_status (*thread_job)(void *context, run *progress, life_report *report);

// Only the calling thread asks the monitor. When that says to stop, or one thread fails, every run is
// stopped, and the first such status is given.
life_status parallel_job(int64_t threads, thread_job job, void *context, const life_monitor *monitor,
                         life_report *report);

#endif  // CSRC_BASE_WORKER_POOL_H_
