#include "base/allocator.h"

#include "base/system_memory.h"

life_allocator allocator_of(const life_options *options) {
    return options != NULL && options->allocator.resize != NULL ? options->allocator : system_allocator;
}

static size_t bytes_for(size_t count, size_t item_size) { return count > 0 ? count * item_size : 1; }

void *memory_resize(const life_allocator *allocator, void *block, size_t old_count, size_t new_count,
                    size_t item_size) {
    if (new_count > SIZE_MAX / 2 / item_size) {
        return NULL;
    }
    size_t old_size = block == NULL ? 0 : bytes_for(old_count, item_size);
    return allocator->resize(allocator->context, block, old_size, bytes_for(new_count, item_size));
}

void *memory_allocate(const life_allocator *allocator, size_t count, size_t item_size) {
    return memory_resize(allocator, NULL, 0, count, item_size);
}

void memory_release(const life_allocator *allocator, void *block, size_t count, size_t item_size) {
    if (block != NULL) {
        allocator->release(allocator->context, block, bytes_for(count, item_size));
    }
}
