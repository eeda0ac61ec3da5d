#include "engines/field/repeat.h"

#include <string.h>

static void drop_snapshot(repeat_search *search) {
    if (search->lifetime > 0) {
        field_close(&search->snapshot);
    }
    search->lifetime = 0;
}

void repeat_forget(repeat_search *search) {
    drop_snapshot(search);
    search->age = 0;
    search->period = 0;
}

// Sparse fields with the same cells keep the same blocks, once they have taken the same last burst.
static bool equals_snapshot(const repeat_search *search, const field *self) {
    size_t bytes = (size_t)field_block_words(self) * sizeof *self->words;
    bool equal = self->kept == search->snapshot.kept;
    for (int64_t slot = 0; equal && slot < self->kept; slot++) {
        int64_t other = field_slot_of(&search->snapshot, field_index_in(self, slot));
        equal = other >= 0 && memcmp(field_block(&search->snapshot, other).words,
                                     field_block(self, slot).words, bytes) == 0;
    }
    return equal;
}

static void take_snapshot(repeat_search *search, const field *self) {
    int64_t lifetime = search->lifetime == 0 ? 1 : 2 * search->age;
    drop_snapshot(search);
    if (field_copy(&search->snapshot, self->context, self)) {
        search->lifetime = lifetime;
        search->age = 0;
    } else {
        field_close(&search->snapshot);
    }
}

void repeat_look(repeat_search *search, const field *self) {
    bool is_in_phase = search->age % 2 == 0 || !automaton_blinks(&self->context->rule, &self->context->grid);
    if (search->lifetime > 0 && search->age > 0 && is_in_phase && equals_snapshot(search, self)) {
        int64_t period = search->age;
        repeat_forget(search);
        search->period = period;
    } else if (search->age >= search->lifetime) {
        take_snapshot(search, self);
    }
}
