#include "search/state_set.h"

#include <string.h>

// A slot is a tag, and then the last rows. The tag has the place in the level and the shorter periods.
enum { IS_USED = 1 << 15, PERIODS_SHIFT = 8, LEAST_SLOTS = 256 };

static size_t slot_rows(const state_set *set) { return (size_t)set->order->state_size + 1; }

static ship_row tag_of(const state_set *set, const ship_row *path, int32_t length) {
    unsigned periods = path_shorter_periods(set->order, set->tables->mirrored, path, length);
    return (ship_row)(IS_USED | periods << PERIODS_SHIFT | (unsigned)place_in_level(set->order, length));
}

// The slot that has the state, or else the empty one where it belongs.
static ship_row *slot_for_state(const state_set *set, ship_row tag, const ship_row *rows) {
    size_t size = slot_rows(set);
    uint64_t hash = tag;
    for (size_t index = 0; index < size - 1; index++) {
        hash = (hash + rows[index]) * UINT64_C(0x9E3779B97F4A7C15);
    }
    size_t number = (size_t)(hash >> 32) & (set->capacity - 1);
    ship_row *slot = set->slots + number * size;
    while (slot[0] != 0 && (slot[0] != tag || memcmp(slot + 1, rows, (size - 1) * sizeof *rows) != 0)) {
        number = (number + 1) & (set->capacity - 1);
        slot = set->slots + number * size;
    }
    return slot;
}

static bool put(state_set *set, ship_row tag, const ship_row *rows) {
    ship_row *slot = slot_for_state(set, tag, rows);
    bool is_new = slot[0] == 0;
    slot[0] = tag;
    memcpy(slot + 1, rows, (slot_rows(set) - 1) * sizeof *rows);
    set->count += is_new;
    return is_new;
}

bool state_set_make_room(state_set *set, size_t most_bytes) {
    if (2 * set->count < set->capacity) {
        return true;
    }
    size_t slot_bytes = slot_rows(set) * sizeof(ship_row);
    state_set larger = {set->order, set->tables, set->allocator,
                        .capacity = set->capacity > 0 ? 2 * set->capacity : LEAST_SLOTS};
    bool may_grow = set->capacity == 0 || larger.capacity <= most_bytes / slot_bytes;
    larger.slots = may_grow ? memory_allocate(set->allocator, larger.capacity, slot_bytes) : NULL;
    if (larger.slots != NULL) {
        for (size_t number = 0; number < set->capacity; number++) {
            const ship_row *slot = set->slots + number * slot_rows(set);
            if (slot[0] != 0) {
                put(&larger, slot[0], slot + 1);
            }
        }
        state_set_free(set);
        *set = larger;
    }
    return larger.slots != NULL;
}

bool state_set_add(state_set *set, const ship_row *path, int32_t length) {
    return put(set, tag_of(set, path, length), path + length - set->order->state_size);
}

bool state_set_has(const state_set *set, const ship_row *path, int32_t length) {
    return set->count > 0 &&
           slot_for_state(set, tag_of(set, path, length), path + length - set->order->state_size)[0] != 0;
}

void state_set_free(state_set *set) {
    memory_release(set->allocator, set->slots, set->capacity, slot_rows(set) * sizeof(ship_row));
    *set = (state_set){set->order, set->tables, set->allocator, .slots = NULL};
}
