#include "rules/files/groups.h"

typedef struct {
    state_groups groups;
    uint8_t sets_met[(UINT16_MAX + 1) / 8];  // a bit for each set_number
} grouping;

// Parts each group into the states that are in the set, and those that are not.
static void tell_apart(grouping *work, const clause_store *store, set_number number) {
    if (work->groups.count == store->states || (work->sets_met[number / 8] >> number % 8 & 1)) {
        return;
    }
    work->sets_met[number / 8] |= (uint8_t)(1 << number % 8);
    state_groups *groups = &work->groups;
    int parts[LIFE_MAX_STATES][2] = {{0}};  // one more than the new group
    groups->count = 0;
    for (int state = 0; state < store->states; state++) {
        int *part = &parts[groups->of_state[state]][state_set_has(set_numbered(store, number), state)];
        if (*part == 0) {
            groups->member[groups->count] = (uint8_t)state;
            *part = ++groups->count;
        }
        groups->of_state[state] = (uint8_t)(*part - 1);
    }
}

state_groups group_neighbours(const clause_store *store, int neighbours_left) {
    grouping work = {.groups.count = 1};
    const clause_step *steps = store->steps.items;
    for (size_t n = 0; n < store->steps.count; n++) {
        if (steps[n].neighbours_left == neighbours_left) {
            tell_apart(&work, store, steps[n].set);
        }
    }
    return work.groups;
}

state_groups group_cells(const clause_store *store) {
    grouping work = {.groups.count = 1};
    const whole_transition *table = store->table.items;
    for (size_t n = 0; n < store->table.count; n++) {
        tell_apart(&work, store, table[n].cell);
    }
    return work.groups;
}
