// A field has finitely many states, so it repeats at last. Once it has, whole periods can be skipped.
#include <string.h>

#include "engines/field/field.h"

static size_t snapshot_words(const field *grid) {
    return (size_t)(field_block_count(grid) * field_block_words(grid));
}

void repeat_forget(field *grid) {
    memory_release(&grid->context->allocator, grid->repeat.snapshot, snapshot_words(grid), sizeof(uint64_t));
    grid->repeat = (repeat_search){0};
}

static bool equals_snapshot(const field *grid) {
    size_t words = (size_t)field_block_words(grid);
    bool equal = true;
    for (int64_t index = 0; equal && index < field_block_count(grid); index++) {
        const uint64_t *kept = grid->repeat.snapshot + (size_t)index * words;
        equal = memcmp(kept, field_block(grid, index).words, words * sizeof *kept) == 0;
    }
    return equal;
}

static void take_snapshot(field *grid) {
    repeat_search *search = &grid->repeat;
    size_t words = (size_t)field_block_words(grid);
    if (search->snapshot == NULL) {
        search->snapshot = memory_allocate(&grid->context->allocator, snapshot_words(grid), sizeof(uint64_t));
    }
    if (search->snapshot != NULL) {
        for (int64_t index = 0; index < field_block_count(grid); index++) {
            uint64_t *kept = search->snapshot + (size_t)index * words;
            memcpy(kept, field_block(grid, index).words, words * sizeof *kept);
        }
        search->lifetime = search->lifetime == 0 ? 1 : 2 * search->age;
        search->age = 0;
    }
}

void repeat_look(field *grid) {
    repeat_search *search = &grid->repeat;
    if (search->lifetime > 0 && search->age > 0 && equals_snapshot(grid)) {
        int64_t period = search->age;
        repeat_forget(grid);
        search->period = period;
    } else if (search->age >= search->lifetime) {
        take_snapshot(grid);
    }
}
