// A set of the states that paths end in. Two paths with the same state can go on in just the same ways, and
// the ships that come of them have the same periods. States are compared whole, never by their hashes.
#ifndef CSRC_SEARCH_STATE_SET_H_
#define CSRC_SEARCH_STATE_SET_H_

#include "search/half_rows.h"

// Start it zeroed, but for the first three members.
typedef struct {
    const row_order *order;
    const row_tables *tables;
    const life_allocator *allocator;
    size_t count;
    size_t capacity;
    ship_row *slots;
} state_set;

// Before each state is added. False if that would take more than `most_bytes`, or than there is.
bool state_set_make_room(state_set *set, size_t most_bytes);
bool state_set_add(state_set *set, const ship_row *path, int32_t length);  // whether it is new
bool state_set_has(const state_set *set, const ship_row *path, int32_t length);
void state_set_free(state_set *set);  // and leaves it empty

#endif  // CSRC_SEARCH_STATE_SET_H_
