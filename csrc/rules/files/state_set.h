// A set of states, with a bit for each.
#ifndef CSRC_RULES_FILES_STATE_SET_H_
#define CSRC_RULES_FILES_STATE_SET_H_

#include "rules/state_tree.h"

enum { STATES_PER_WORD = 64, STATE_SET_WORDS = LIFE_MAX_STATES / STATES_PER_WORD };

typedef struct {
    uint64_t words[STATE_SET_WORDS];
} state_set;

static inline bool state_set_has(const state_set *set, int state) {
    return set->words[(unsigned)state / STATES_PER_WORD] >> (unsigned)state % STATES_PER_WORD & 1;
}

static inline void state_set_add(state_set *set, int state) {
    set->words[state / STATES_PER_WORD] |= UINT64_C(1) << state % STATES_PER_WORD;
}

static inline bool state_set_has_all(const state_set *set, const state_set *part) {
    uint64_t missing = 0;
    for (int n = 0; n < STATE_SET_WORDS; n++) {
        missing |= part->words[n] & ~set->words[n];
    }
    return missing == 0;
}

#endif  // CSRC_RULES_FILES_STATE_SET_H_
