#include "base/list.h"

#include <string.h>

list list_of(const life_allocator *allocator, size_t item_size) {
    list empty = {.allocator = allocator, .item_size = item_size};
    return empty;
}

void *list_extend(list *array, size_t added) {
    size_t count = array->count + added;
    void *items = array->items;
    if (count > array->capacity || items == NULL) {
        size_t capacity = count + count / 2 + 16;
        items = memory_resize(array->allocator, items, array->capacity, capacity, array->item_size);
        array->capacity = items != NULL ? capacity : array->capacity;
    }
    char *first = NULL;
    if (items != NULL) {
        first = (char *)items + array->count * array->item_size;
        array->items = items;
        array->count = count;
    }
    return first;
}

bool list_append(list *array, const void *items, size_t count) {
    void *added = list_extend(array, count);
    if (added != NULL) {
        memcpy(added, items, count * array->item_size);
    }
    return added != NULL;
}

void list_free(list *array) {
    memory_release(array->allocator, array->items, array->capacity, array->item_size);
    *array = list_of(array->allocator, array->item_size);
}
