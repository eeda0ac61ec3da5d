// One try at a step, on several threads. A worker that runs short of ready jobs opens its mailbox, and any
// that can spare some puts their squares there. So a busy worker shares nothing but the store.
#ifndef CSRC_ENGINES_HASHLIFE_SHARING_H_
#define CSRC_ENGINES_HASHLIFE_SHARING_H_

#include "engines/hashlife/jobs.h"

enum { MOST_GIVEN = 32 };

// A worker that has a thread and a copy of the store.
typedef struct {
    _Alignas(64) worker own;
    node_store store;
    double busy_time;
    // Other threads use the rest.
    _Alignas(64) atomic_int mailbox;
    atomic_bool is_asleep;
    int gift_count;
    uint32_t gifts[MOST_GIVEN];
    system_condition alarm;
} thread_worker;

// The pool must have a thread for each member, of which the first is the caller. Each has room for `jobs`.
try_record work_together(const stepper *task, node_store *store, worker_pool *threads, thread_worker *members,
                         int workers, uint32_t *room, int jobs);

#endif  // CSRC_ENGINES_HASHLIFE_SHARING_H_
