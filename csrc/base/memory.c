#include "base/memory.h"

#include <stdlib.h>
#include <string.h>
#ifndef __wasm__
#include <sys/mman.h>
#include <unistd.h>
#endif

#include "base/machine.h"
#include "base/report.h"

// ---- The system's allocator ----

// Large blocks are mapped: they are zeroed only when touched, get huge pages, and grow without a copy.
enum { ALIGNMENT = 64, HUGE_PAGE = 2 << 20, MAPPED_FROM = 256 << 10 };

static size_t round_up(size_t size, size_t unit) { return (size + unit - 1) / unit * unit; }

static void *allocate_zeroed(size_t size) {
    void *block = aligned_alloc(ALIGNMENT, round_up(size, ALIGNMENT));
    return block != NULL ? memset(block, 0, size) : NULL;
}

#ifdef __wasm__
// WebAssembly has one flat memory, and no pages to map.
static void *map_block(size_t size) { return allocate_zeroed(size); }

static void unmap_block(void *block, size_t size) {
    (void)size;
    free(block);
}
#else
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

static void unmap_block(void *block, size_t size) { munmap(block, size); }
#endif

static void *system_allocate(size_t size) {
    return size >= MAPPED_FROM ? map_block(size) : allocate_zeroed(size);
}

static void system_release(void *context, void *block, size_t size) {
    (void)context;
    if (size >= MAPPED_FROM) {
        unmap_block(block, size);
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

// ---- Any allocator ----

life_allocator allocator_of(const life_options *options) {
    const life_allocator system_allocator = {system_resize, system_release, NULL};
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

// ---- Budgets ----

static void raise_to_default(memory_budget *budget) {
    size_t usual = life_default_memory();
    budget->limit = budget->limit > usual ? budget->limit : usual;
    budget->may_rise = false;
}

static bool can_afford(const memory_budget *budget, size_t old_size, size_t new_size) {
    return new_size <= budget->limit - (budget->used - old_size);
}

static void *budget_resize(void *context, void *block, size_t old_size, size_t new_size) {
    memory_budget *budget = context;
    if (budget->may_rise && !can_afford(budget, old_size, new_size)) {
        raise_to_default(budget);
    }
    bool affordable = can_afford(budget, old_size, new_size);
    void *resized =
        affordable ? budget->source.resize(budget->source.context, block, old_size, new_size) : NULL;
    if (resized != NULL) {
        budget->used += new_size - old_size;
    } else {
        budget->source_refused = affordable;
    }
    return resized;
}

static void budget_release(void *context, void *block, size_t size) {
    memory_budget *budget = context;
    budget->used -= size;
    budget->source.release(budget->source.context, block, size);
}

memory_budget budget_of(const life_options *options) {
    size_t limit = options != NULL && options->memory != 0 ? options->memory : life_default_memory();
    memory_budget budget = {.source = allocator_of(options), .limit = limit};
    return budget;
}

memory_budget budget_for_reading(const life_options *options) {
    memory_budget budget = {allocator_of(options), options != NULL ? options->memory : 0, .may_rise = true};
    return budget;
}

memory_budget budget_for_files(const life_options *options) {
    memory_budget budget = budget_for_reading(options);
    raise_to_default(&budget);
    return budget;
}

life_status explain_no_system_memory(life_report *report) {
    return report_error(
        report, LIFE_NO_MEMORY, 0,
        "out of memory: the system has no more to give, or a limit such as `ulimit -v` was reached");
}

life_status budget_explain(const memory_budget *budget, life_report *report) {
    return budget->source_refused
               ? explain_no_system_memory(report)
               : report_error(report, LIFE_NO_MEMORY, 0,
                              "out of memory, under a cap of %.6g MiB (the memory option sets it)",
                              (double)(budget->limit >> 10) / 1024);
}

life_allocator budget_allocator(memory_budget *budget) {
    life_allocator capped = {budget_resize, budget_release, budget};
    return capped;
}
