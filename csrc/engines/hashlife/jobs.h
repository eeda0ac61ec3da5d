// A worker has one thread's jobs, and knows which are ready, which wait, and which go next.
#ifndef CSRC_ENGINES_HASHLIFE_JOBS_H_
#define CSRC_ENGINES_HASHLIFE_JOBS_H_

#include "engines/hashlife/stepper.h"

enum { COUNTED_LEVELS = 64 };

// The room that a job takes, in words. Two more are for the worker's stacks.
static inline uint32_t job_words(int layers) { return 32 * (uint32_t)layers; }
static inline size_t room_per_job(int layers) { return job_words(layers) + 2; }

// A job is known by the place of its first word in `room`.
typedef struct {
    stepper task;
    int claim;
    uint32_t *room;
    int most_jobs;
    uint32_t *ready;  // a stack, so that the work goes depth first, and its squares stay in the cache
    int ready_count;
    uint32_t *unused;  // another
    int unused_count;
    int fewest_unused;  // so far
    int set_aside;      // of the unused, for gifts
    uint32_t watching;  // the links of parts that other workers have claimed
    uint64_t finished;  // jobs, counted on from the detector's misses
    int least_given;    // the lowest level of a job that is worth giving away
    uint32_t finished_at[COUNTED_LEVELS];
    uint64_t batches;
    uint64_t ready_in_all;  // as each of those began
    bool was_cramped;
    bool has_crossed;  // see traffic_detector
} worker;

// How a try went, for all its workers.
typedef struct {
    uint32_t *kept;     // the end of a list of the nodes that were in flight
    uint64_t finished;  // jobs
    uint64_t batches;   // the most that any worker took
    uint64_t ready;     // the jobs that were ready for a batch, summed over all of them
    bool was_cramped;
    bool has_crossed;
    double busy;  // how many threads were, on average
} try_record;

// The fewest that a worker must have room for. With that, it goes depth first.
int jobs_needed(const stepper *task, int level);
void worker_open(worker *self, const stepper *task, node_store *store, int index, uint32_t *room, int jobs);
void worker_take(worker *self, const uint32_t *squares, int count);  // which bear its claim
void worker_take_goal(worker *self);

static inline bool worker_has_goal(const worker *self) {
    return node_key(node_at(self->task.store, self->task.goal)) == key_at(&self->task, self->task.level);
}

int worker_jobs_to_spare(const worker *self);  // about half of those that are ready and worth giving
// Hands the squares of so many of those to another worker's claim, the oldest first.
void worker_give(worker *self, int claim, uint32_t *squares, int count);
// Takes one batch of jobs a stage further, if any can go on. Returns how many finished.
int64_t worker_advance(worker *self);
bool worker_look_at_watched(worker *self);  // true if any part was done
// Only the caller's worker reports to the run. It halts the store if the run is stopped, or the try is over.
void worker_report(worker *self, int64_t nanoseconds);
// Drops the jobs and their claims, and adds to the record. Its `kept` may be at or before the worker's room.
void worker_close(worker *self, try_record *record);

#endif  // CSRC_ENGINES_HASHLIFE_JOBS_H_
