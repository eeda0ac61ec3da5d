// Lets an engine skip whole periods, once its cells have been seen to repeat, as a field's must at last.
//
// This is Brent's method: the cells are compared with a snapshot, which is taken anew each time that it has
// reached twice the age of the one before. The engine looks only now and then, so what it finds is a multiple
// of the period. A life_watch finds the period itself, at the cost of looking in every generation.
#ifndef CSRC_ENGINES_PERIOD_SEARCH_H_
#define CSRC_ENGINES_PERIOD_SEARCH_H_

#include "engines/engine.h"

// A shorter run does not look, and is spared a snapshot's memory.
enum { LEAST_GENERATIONS_TO_SKIP = 4096 };

// Each is given the engine's state.
typedef struct {
    bool (*take)(void *state);  // false without memory; it is then dropped
    bool (*equals)(void *state);
    void (*drop)(void *state);
} snapshot_calls;

// Start it zeroed, but for the first two.
typedef struct {
    const snapshot_calls *snapshot;
    void *state;
    int64_t age;       // of the snapshot, to which the engine adds its generations
    int64_t lifetime;  // 0 while there is no snapshot
    int64_t period;    // 0 until it is known
} period_search;

void period_forget(period_search *search);  // after any change to the cells or the rule, but for a step
// Looks for a repeat, if none is known. If one is, it counts as many periods as remain of the run.
void period_skip(period_search *search, const engine_context *context, run *progress);

#endif  // CSRC_ENGINES_PERIOD_SEARCH_H_
