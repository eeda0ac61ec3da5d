// Gosper's recursion: the result of a square, from those of thirteen smaller ones.
#ifndef CSRC_ENGINES_HASHLIFE_RESULTS_H_
#define CSRC_ENGINES_HASHLIFE_RESULTS_H_

#include "engines/hashlife/traffic.h"
#include "engines/hashlife/tree.h"

enum { SQUARES_PER_RESULT = 13 };

// One try at a step.
typedef struct {
    node_store *store;
    run *progress;
    int step;   // of 2^step generations
    int phase;  // that it starts in. So do all its parts, since none is split into odd lengths.
    traffic_survey *survey;
    // The nodes that the recursion is working on. If it halts, keeping them lets the next try go on from
    // there.
    uint32_t *in_flight;
    size_t in_flight_count;
    size_t in_flight_spare;  // beyond the room that one square at each level needs
} stepper;

// A small square cannot see as far ahead as the whole step.
static inline int step_at(const stepper *task, int level) {
    return task->step < level - 2 ? task->step : level - 2;
}

// What a node's result must be filed under to serve this step.
static inline int key_at(const stepper *task, int level) {
    return 2 * step_at(task, level) + task->phase + 1;
}

// Unless the store halts, each of the squares then has its result.
void result_find_all(stepper *task, const uint32_t *squares, int count, int level);

static inline uint32_t result_of(stepper *task, uint32_t number, int level) {
    const node *known = node_at(task->store, number);
    bool ready = (number == 0) | (known->result_key == key_at(task, level));
    if (!ready) {
        result_find_all(task, &number, 1, level);
    }
    return task->store->halt == HALT_NONE ? known->result : 0;
}

// These three take up to MOST_AT_ONCE at once.
//
// The middles of each square's nine squares, as they are now.
void result_nine_middles(node_store *store, const uint32_t *squares, int count, int level, uint32_t *middles);
// Joins each nine squares of a level, row by row, into the four overlapping ones of the next.
void result_four_of_nine(node_store *store, const uint32_t *nines, int count, int level, uint32_t *fours);
// Files results that have just been worked out. If the store halted meanwhile, the squares are left with
// none.
void result_file_all(stepper *task, const uint32_t *squares, const uint32_t *results, int count, int key);

#endif  // CSRC_ENGINES_HASHLIFE_RESULTS_H_
