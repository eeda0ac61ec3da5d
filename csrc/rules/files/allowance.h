// What compiling one table may still use. A short table can tell more neighbourhoods apart than memory holds.
//
// Both limits are a little above the needs of the largest table in Golly's collection, AnimatedPixelArt.
#ifndef CSRC_RULES_FILES_ALLOWANCE_H_
#define CSRC_RULES_FILES_ALLOWANCE_H_

#include "base/list.h"

enum {
    MOST_COMPILING_BYTES = 440 << 20,
    MOST_COMPILING_EFFORT = 1020000000,  // a unit is one or two nanoseconds
    EFFORT_PER_LOOKUP = 40,
    BYTES_PER_KEY = 48,  // of a key_map that is half full
};

typedef struct {
    int64_t bytes;
    int64_t effort;
    life_status status;
} allowance;

static inline void allowance_spend(allowance *left, int64_t bytes, int64_t effort) {
    left->bytes -= bytes;
    left->effort -= effort;
    if ((left->bytes < 0 || left->effort < 0) && left->status == LIFE_OK) {
        left->status = LIFE_TOO_BIG;
    }
}

// Like list_extend, but also NULL after any failure.
static inline void *allowance_extend(allowance *left, list *array, size_t added) {
    allowance_spend(left, (int64_t)(added * array->item_size), 0);
    void *room = left->status == LIFE_OK ? list_extend(array, added) : NULL;
    if (room == NULL && left->status == LIFE_OK) {
        left->status = LIFE_NO_MEMORY;
    }
    return room;
}

#endif  // CSRC_RULES_FILES_ALLOWANCE_H_
