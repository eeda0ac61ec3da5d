#include "base/allocator.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

// Large blocks are mapped: they are zeroed only when touched, get huge pages, and grow without a copy.
enum { ALIGNMENT = 64, HUGE_PAGE = 2 << 20, MAPPED_FROM = 256 << 10 };

static size_t round_up(size_t size, size_t unit) { return (size + unit - 1) / unit * unit; }
static size_t whole_pages(size_t size) { return round_up(size, (size_t)sysconf(_SC_PAGESIZE)); }

// Maps one huge page too many and trims the ends, since only aligned ranges get huge pages.
static void *map_block(size_t size) {
    size_t length = whole_pages(size);
    char *mapped = mmap(NULL, length + HUGE_PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    char *block = NULL;
    if (mapped != MAP_FAILED) {
        size_t lead = round_up((size_t)mapped, HUGE_PAGE) - (size_t)mapped;
        block = mapped + lead;
        if (lead > 0) {
            munmap(mapped, lead);
        }
        munmap(block + length, HUGE_PAGE - lead);
#ifdef __linux__
        madvise(block, length, MADV_HUGEPAGE);
#endif
    }
    return block;
}

static void *system_allocate(size_t size) {
    void *block = size >= MAPPED_FROM ? map_block(size) : aligned_alloc(ALIGNMENT, round_up(size, ALIGNMENT));
    if (block != NULL && size < MAPPED_FROM) {
        memset(block, 0, size);
    }
    return block;
}

static void system_release(void *context, void *block, size_t size) {
    (void)context;
    if (size >= MAPPED_FROM) {
        munmap(block, size);
    } else {
        free(block);
    }
}

static void *copy_block(void *block, size_t old_size, size_t new_size) {
    void *resized = system_allocate(new_size);
    if (resized != NULL && block != NULL) {
        memcpy(resized, block, old_size < new_size ? old_size : new_size);
        system_release(NULL, block, old_size);
    }
    return resized;
}

#ifdef __linux__
// The block moves and grows in one call, which keeps it one mapping: most kernels cannot move several. A call
// that fails may have unmapped the target already, so those addresses are no longer ours to give back.
static void *remap_block(void *block, size_t old_size, size_t new_size) {
    void *target = map_block(new_size);
    bool moved = target != NULL &&
                 mremap(block, old_size, new_size, MREMAP_MAYMOVE | MREMAP_FIXED, target) != MAP_FAILED;
    if (moved && new_size < old_size) {
        memset((char *)target + new_size, 0, whole_pages(new_size) - new_size);  // for when it grows again
    }
    return moved ? target : NULL;
}
#else
static void *remap_block(void *block, size_t old_size, size_t new_size) {
    return copy_block(block, old_size, new_size);
}
#endif

static void *system_resize(void *context, void *block, size_t old_size, size_t new_size) {
    (void)context;
    bool is_huge = old_size >= HUGE_PAGE && new_size >= HUGE_PAGE;
    return (is_huge ? remap_block : copy_block)(block, old_size, new_size);
}

life_allocator allocator_of(const life_options *options) {
    life_allocator fallback = {system_resize, system_release, NULL};
    return options != NULL && options->allocator.resize != NULL ? options->allocator : fallback;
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

static void *budget_resize(void *context, void *block, size_t old_size, size_t new_size) {
    memory_budget *budget = context;
    bool affordable = new_size <= budget->limit - (budget->used - old_size);
    void *resized =
        affordable ? budget->source.resize(budget->source.context, block, old_size, new_size) : NULL;
    if (resized != NULL) {
        budget->used += new_size - old_size;
    }
    return resized;
}

static void budget_release(void *context, void *block, size_t size) {
    memory_budget *budget = context;
    budget->used -= size;
    budget->source.release(budget->source.context, block, size);
}

memory_budget budget_of(const life_options *options) {
    size_t limit = options != NULL ? options->memory : 0;
    if (limit == 0) {
        limit = (size_t)sysconf(_SC_PHYS_PAGES) / 2 * (size_t)sysconf(_SC_PAGESIZE);
    }
    memory_budget budget = {allocator_of(options), limit, 0};
    return budget;
}

life_allocator budget_allocator(memory_budget *budget) {
    life_allocator capped = {budget_resize, budget_release, budget};
    return capped;
}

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

void list_free(list *array) {
    memory_release(array->allocator, array->items, array->capacity, array->item_size);
    *array = list_of(array->allocator, array->item_size);
}
