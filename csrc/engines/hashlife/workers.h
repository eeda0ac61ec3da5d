// The workers of a step: how many there are, and the room for their jobs.
//
// A step begins on the caller's thread alone, with its jobs on the stack, so a short one pays for nothing. A
// long one is halted now and then, and the next try gets as many workers as the last one has shown to be of
// use. Many patterns have only a few jobs ready at a time, since each generation waits for the one before.
// More threads would only slow those down, and so they would on a machine whose cores are taken.
#ifndef CSRC_ENGINES_HASHLIFE_WORKERS_H_
#define CSRC_ENGINES_HASHLIFE_WORKERS_H_

#include "engines/hashlife/sharing.h"

enum { WORDS_ON_STACK = 1 << 14 };

typedef struct {
    hashlife *plane;
    uint64_t finished;  // jobs, in all its tries
    bool is_cramped;    // whether jobs have had to wait for room
    int size;
    thread_worker *members;  // the first is the caller. NULL until there are others.
    worker_pool threads;
    uint32_t *room;  // for jobs. After a try, it lists the nodes that were in flight.
    size_t words;
    size_t in_flight;  // a collection that keeps these lets the next try go on from there
    uint32_t on_stack[WORDS_ON_STACK];
} worker_group;

void workers_open(worker_group *group, hashlife *plane);
void workers_close(worker_group *group);
bool workers_index_store(worker_group *group, run *progress);  // false, and it halts, if the run stops
void workers_work_out(worker_group *group, stepper *task);  // the goal has its result, unless the store halts

#endif  // CSRC_ENGINES_HASHLIFE_WORKERS_H_
