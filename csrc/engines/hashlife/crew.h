// The workers of one step: crew.c decides how many there are, and sharing.c lets several work together.
#ifndef CSRC_ENGINES_HASHLIFE_CREW_H_
#define CSRC_ENGINES_HASHLIFE_CREW_H_

#include "engines/hashlife/jobs.h"

enum { WORDS_ON_STACK = 1 << 14, MOST_GIVEN = 32 };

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
} crew_member;

typedef struct {
    hashlife *plane;
    uint64_t finished;  // jobs, in all its tries
    bool is_cramped;    // whether jobs have had to wait for room
    int size;
    crew_member *members;  // the first is the caller. NULL until there are others.
    worker_pool threads;
    uint32_t *room;  // for jobs. After a try, it lists the nodes that were in flight.
    size_t words;
    size_t in_flight;  // a collection that keeps these lets the next try go on from there
    uint32_t on_stack[WORDS_ON_STACK];
} crew;

// How a try went.
typedef struct {
    uint64_t finished;  // jobs
    uint64_t batches;   // the most that any worker took
    uint64_t ready;     // the jobs that were ready for a batch, summed over all of them
    double busy;        // how many threads were, on average
} try_record;

// ---- crew.c ----

void crew_open(crew *team, hashlife *plane);
void crew_close(crew *team);
bool crew_index_store(crew *team, run *progress);  // false, and it halts, if the run stops
void crew_work_out(crew *team, stepper *task);     // the goal has its result, unless the store halts
void crew_dismiss_worker(crew *team, worker *self, try_record *record);

// ---- sharing.c ----

try_record crew_work_together(crew *team, const stepper *task, int workers, int jobs);

#endif  // CSRC_ENGINES_HASHLIFE_CREW_H_
