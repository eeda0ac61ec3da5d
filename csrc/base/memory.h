// Every allocation of the library goes through a life_allocator: the caller's or the system's, perhaps behind
// a budget. Blocks are zeroed and aligned to 64 bytes.
#ifndef CSRC_BASE_MEMORY_H_
#define CSRC_BASE_MEMORY_H_

#include "game_of_life.h"

// The options' allocator, or the system's. `options` may be NULL.
life_allocator allocator_of(const life_options *options);

// These take a count of 0, and give NULL when the allocator refuses or the size overflows.
void *memory_allocate(const life_allocator *allocator, size_t count, size_t item_size);
void *memory_resize(const life_allocator *allocator, void *block, size_t old_count, size_t new_count,
                    size_t item_size);
void memory_release(const life_allocator *allocator, void *block, size_t count, size_t item_size);

// ---- Budgets ----

// A cap on what another allocator gives out. It is what --memory sets.
typedef struct {
    life_allocator source;
    size_t limit;
    size_t used;
    bool may_rise;  // whether the limit may rise to the default, which is looked up only if that is needed
    bool source_refused;  // whether the latest refusal was the source's, and not the cap's
} memory_budget;

memory_budget budget_of(const life_options *options);  // `options` may be NULL
// For reading and writing files, which a universe's small cap must not prevent: at least the default.
memory_budget budget_for_files(const life_options *options);
// The same, but it looks up the default only once it needs to, so its `limit` may be too low to read.
memory_budget budget_for_reading(const life_options *options);
size_t budget_limit(const memory_budget *budget);  // as it will have risen, if that may soon matter
life_status budget_explain(const memory_budget *budget, life_report *report);  // gives LIFE_NO_MEMORY
life_status explain_no_system_memory(life_report *report);                     // likewise
life_allocator budget_allocator(memory_budget *budget);

#endif  // CSRC_BASE_MEMORY_H_
