// Reads a @TABLE:
//
//     n_states:3
//     neighborhood:vonNeumann
//     symmetries:rotate4
//     var a={1,2}
//     0,a,0,0,0,a     the cell, its neighbours, and its next state
//
// The first transition that matches wins, and with none a cell stays as it is. A variable that is named twice
// in a line is bound: it has one value throughout. Such a line stands for a transition for each choice of
// values, in the order listed, and the variable whose name sorts last changes slowest. Each of those in turn
// stands for its images under the symmetry.
#ifndef CSRC_RULES_FILES_TRANSITIONS_H_
#define CSRC_RULES_FILES_TRANSITIONS_H_

#include "rules/files/section.h"

enum { MOST_TRANSITIONS = 2000000 };  // counting every choice and image; `permute` makes just one image

void read_transitions(section *reader, state_tree *out,
                      unsigned *neighbours);  // `out->entries` brings the allocator

#endif  // CSRC_RULES_FILES_TRANSITIONS_H_
