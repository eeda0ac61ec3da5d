#include "engines/field/repeat.h"

#include <string.h>

static size_t snapshot_words(const field *self) {
    return (size_t)(field_block_count(self) * field_block_words(self));
}

void repeat_forget(repeat_search *search, const field *self) {
    memory_release(&self->context->allocator, search->snapshot, snapshot_words(self), sizeof(uint64_t));
    *search = (repeat_search){0};
}

static bool equals_snapshot(const repeat_search *search, const field *self) {
    size_t words = (size_t)field_block_words(self);
    bool equal = true;
    for (int64_t index = 0; equal && index < field_block_count(self); index++) {
        const uint64_t *kept = search->snapshot + (size_t)index * words;
        equal = memcmp(kept, field_block(self, index).words, words * sizeof *kept) == 0;
    }
    return equal;
}

static void take_snapshot(repeat_search *search, const field *self) {
    size_t words = (size_t)field_block_words(self);
    if (search->snapshot == NULL) {
        search->snapshot = memory_allocate(&self->context->allocator, snapshot_words(self), sizeof(uint64_t));
    }
    if (search->snapshot != NULL) {
        for (int64_t index = 0; index < field_block_count(self); index++) {
            uint64_t *kept = search->snapshot + (size_t)index * words;
            memcpy(kept, field_block(self, index).words, words * sizeof *kept);
        }
        search->lifetime = search->lifetime == 0 ? 1 : 2 * search->age;
        search->age = 0;
    }
}

void repeat_look(repeat_search *search, const field *self) {
    bool is_in_phase = search->age % 2 == 0 || !automaton_blinks(&self->context->rule, &self->context->grid);
    if (search->lifetime > 0 && search->age > 0 && is_in_phase && equals_snapshot(search, self)) {
        int64_t period = search->age;
        repeat_forget(search, self);
        search->period = period;
    } else if (search->age >= search->lifetime) {
        take_snapshot(search, self);
    }
}
