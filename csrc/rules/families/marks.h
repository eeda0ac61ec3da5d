// History, Super and Investigator: a two-state rule, the base, with more states by which people annotate a
// pattern. The suffixes and the numbers of their states are Golly's.
//
// History leaves a trail wherever a cell has lived, keeps a mark on chosen cells, and has walls. Super adds
// cells without a trail, colours that newborn cells inherit, and labels. In both, the odd states are alive,
// and without walls they evolve just as the base does. Investigator adds fixtures that pose as live or dead
// neighbours, or that force deaths and births, to ask what a pattern would do if something else helped it.
#ifndef CSRC_RULES_FAMILIES_MARKS_H_
#define CSRC_RULES_FAMILIES_MARKS_H_

#include "rules/state_tree.h"

typedef enum { MARKS_NONE, MARKS_HISTORY, MARKS_SUPER, MARKS_INVESTIGATOR } marks_kind;

int marks_states(marks_kind kind);

// `neighbours` are the places that count as beside a cell: MOORE_NEIGHBOURS, HEXAGONAL_NEIGHBOURS or
// VON_NEUMANN_NEIGHBOURS, for which the tree has only four. `base` must depend on no others, and have no
// birth in empty space. Gives LIFE_OK or LIFE_NO_MEMORY. Either way, the caller frees `out->entries`.
life_status marks_build(marks_kind kind, const rule_table *base, unsigned neighbours,
                        const life_allocator *allocator, state_tree *out);

// `state` is below marks_states(kind). A colour is 0xRRGGBB, for a black background.
uint32_t marks_colour(marks_kind kind, int state);
const char *marks_state_name(marks_kind kind, int state);

#endif  // CSRC_RULES_FAMILIES_MARKS_H_
