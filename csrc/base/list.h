#ifndef CSRC_BASE_LIST_H_
#define CSRC_BASE_LIST_H_

#include "base/memory.h"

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
bool list_append(list *array, const void *items, size_t count);  // copies them; false without memory
void list_free(list *array);

#endif  // CSRC_BASE_LIST_H_
