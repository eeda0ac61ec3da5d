// A field has finitely many states, so it repeats at last. Once it has, whole periods can be skipped.
#ifndef CSRC_ENGINES_FIELD_REPEAT_H_
#define CSRC_ENGINES_FIELD_REPEAT_H_

#include "engines/field/field.h"

enum {
    LEAST_GENERATIONS_TO_SKIP = 4096
};  // a shorter run looks for no repeat, and is spared a snapshot's memory

// Brent's search for a repeat: a snapshot, taken anew each time that it has reached twice the age.
typedef struct {
    field snapshot;
    int64_t age;
    int64_t lifetime;  // 0 while there is no snapshot to compare with
    int64_t period;    // a multiple of the true one; 0 until it is known
} repeat_search;

void repeat_forget(repeat_search *search);
// Compares the cells with the snapshot, or renews it. Without memory for one it does nothing.
void repeat_look(repeat_search *search, const field *self);

#endif  // CSRC_ENGINES_FIELD_REPEAT_H_
