#include "base/memory.h"

#include <string.h>

#include "base/report.h"
#include "base/system.h"

// ---- The system's allocator ----

// Large blocks are mapped: they are zeroed only when touched, and on Linux get huge pages and grow without a
// copy. One that is smaller than a huge page would fault on each small one, while malloc keeps what was
// freed.
enum { MAPPED_FROM = HUGE_PAGE };

static bool is_mapped(size_t size) { return size >= MAPPED_FROM && system_pages.map != NULL; }

// Whole cache lines are also quicker for malloc to align.
static void *allocate_zeroed(size_t size) {
    void *block =
        is_mapped(size) ? system_pages.map(size) : system_allocate(round_up_size(size, BLOCK_ALIGNMENT));
    return block != NULL && !is_mapped(size) ? memset(block, 0, size) : block;
}

static void system_release(void *context, void *block, size_t size) {
    (void)context;
    if (is_mapped(size)) {
        system_pages.unmap(block, size);
    } else {
        system_free(block);
    }
}

static void *copy_block(void *block, size_t old_size, size_t new_size) {
    void *resized = allocate_zeroed(new_size);
    if (resized != NULL && block != NULL) {
        memcpy(resized, block, old_size < new_size ? old_size : new_size);
        system_release(NULL, block, old_size);
    }
    return resized;
}

static void *system_resize(void *context, void *block, size_t old_size, size_t new_size) {
    (void)context;
    bool is_remapped = old_size >= HUGE_PAGE && new_size >= HUGE_PAGE && system_pages.remap != NULL;
    return (is_remapped ? system_pages.remap : copy_block)(block, old_size, new_size);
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

size_t budget_limit(const memory_budget *budget) {
    memory_budget risen = *budget;
    if (risen.may_rise && risen.used > risen.limit / 16) {
        raise_to_default(&risen);
    }
    return risen.limit;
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
