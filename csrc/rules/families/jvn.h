// John von Neumann's automaton of 29 states, in which he designed a machine that builds a copy of itself, and
// two descendants with 32: that of Renato Nobili and Umberto Pesavento, and Tim Hutton's. A cell has four
// neighbours. The states are numbered as in Golly, and jvn_cell.h explains them.
#ifndef CSRC_RULES_FAMILIES_JVN_H_
#define CSRC_RULES_FAMILIES_JVN_H_

#include "rules/state_tree.h"

typedef enum { JVN_29, JVN_NOBILI, JVN_HUTTON } jvn_kind;

int jvn_states(jvn_kind kind);

// Gives LIFE_OK or LIFE_NO_MEMORY. Either way, the caller frees `out->entries`.
life_status jvn_build(jvn_kind kind, const life_allocator *allocator, state_tree *out);

// `state` is below 32. A colour is 0xRRGGBB, for a black background.
uint32_t jvn_colour(int state);
const char *jvn_state_name(int state);

#endif  // CSRC_RULES_FAMILIES_JVN_H_
