// What each kind of marks supplies to marks.c, which asks the base rule on its behalf.
#ifndef CSRC_RULES_FAMILIES_MARKING_H_
#define CSRC_RULES_FAMILIES_MARKING_H_

#include <stdbool.h>
#include <stdint.h>

#define STATE_BIT(state) (UINT32_C(1) << (state))

static inline bool is_among(int state, uint32_t states) { return (states >> state & 1) != 0; }

typedef struct {
    bool is_born;    // what the base rule says of a dead cell here
    bool survives;   // and of a live one
    uint32_t notes;  // whatever else `note` kept about the neighbours
} surroundings;

typedef struct {
    uint32_t colour;
    const char *name;
} state_look;

typedef struct {
    int states;
    uint32_t alive_for_births;  // the states that the base rule counts as alive, a bit for each
    uint32_t alive_for_survival;
    uint32_t (*note)(uint32_t notes, int neighbour);  // starts from 0
    int (*next)(int cell, surroundings around);
    const state_look *looks;
} marking;

extern const marking NO_MARKING, HISTORY_MARKING, SUPER_MARKING, INVESTIGATOR_MARKING;

#endif  // CSRC_RULES_FAMILIES_MARKING_H_
