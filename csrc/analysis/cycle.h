// Proves that a pattern has settled into one large cycle, and perhaps some objects that never touch it.
// Unlike ash.h, this keeps none of the cycle's phases, so it may be of any size.
#ifndef CSRC_ANALYSIS_CYCLE_H_
#define CSRC_ANALYSIS_CYCLE_H_

#include "analysis/growth.h"

// A pattern comes back after a period, moved by a shift. The period is 0 if it does not.
typedef struct {
    int64_t period;
    point shift;
} cycle;

// These take a list of placed_object. Things have a period together only if they all have one velocity.
cycle cycle_of_objects(const list *objects);
cycle cycle_with_objects(cycle first, const list *others);

// A pattern as it is at its proof, which is generation 0 for the objects.
typedef struct {
    cycle motion;
    points cells;        // those that have that motion
    growth_proof parts;  // if there are others, its one source has those cells, and they are its bystanders
} large_cycle;

// Seeks the least period among the divisors of `multiple`. Free the answer's `parts`, whatever it is.
large_cycle cycle_find(analysis_context *context, points cells, int64_t multiple);
// The generation from which a seed is that cycle and those objects. It came to the proof at `age`.
int64_t cycle_start(analysis_context *context, points seed, int64_t age, const large_cycle *found);

#endif  // CSRC_ANALYSIS_CYCLE_H_
