// Every allocation of the library goes through a life_allocator. Blocks are zeroed and aligned to 64 bytes.
#ifndef CSRC_BASE_ALLOCATOR_H_
#define CSRC_BASE_ALLOCATOR_H_

#include "game_of_life.h"

// The options' allocator, or the system's. `options` may be NULL.
life_allocator allocator_of(const life_options *options);

// These take a count of 0, and give NULL when the allocator refuses or the size overflows.
void *memory_allocate(const life_allocator *allocator, size_t count, size_t item_size);
void *memory_resize(const life_allocator *allocator, void *block, size_t old_count, size_t new_count,
                    size_t item_size);
void memory_release(const life_allocator *allocator, void *block, size_t count, size_t item_size);

// A cap on what another allocator gives out.
typedef struct {
    life_allocator source;
    size_t limit;
    size_t used;
} memory_budget;

memory_budget budget_of(const life_options *options);
life_allocator budget_allocator(memory_budget *budget);

// A growing array: start from `list_of(allocator, sizeof(item))`.
typedef struct {
    const life_allocator *allocator;
    size_t item_size;
    size_t count;
    size_t capacity;
    void *items;
} list;

list list_of(const life_allocator *allocator, size_t item_size);
void *list_extend(list *array, size_t added);  // the first added item, or NULL with the list unchanged
void list_free(list *array);

#endif  // CSRC_BASE_ALLOCATOR_H_
