// States that no transition tells apart at some place are a group there. Only one of them need be followed.
#ifndef CSRC_RULES_FILES_GROUPS_H_
#define CSRC_RULES_FILES_GROUPS_H_

#include "rules/files/clauses.h"

typedef struct {
    int count;
    uint8_t of_state[LIFE_MAX_STATES];
    uint8_t member[LIFE_MAX_STATES];  // one of each group
} state_groups;

// The groups at the neighbour after which so many are left, and those of the cell itself.
state_groups group_neighbours(const clause_store *store, int neighbours_left);
state_groups group_cells(const clause_store *store);

#endif  // CSRC_RULES_FILES_GROUPS_H_
