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

#endif  // CSRC_BASE_ALLOCATOR_H_
