// A cap on what another allocator gives out. It is what --memory sets.
#ifndef CSRC_BASE_BUDGET_H_
#define CSRC_BASE_BUDGET_H_

#include "base/allocator.h"

typedef struct {
    life_allocator source;
    size_t limit;
    size_t used;
} memory_budget;

memory_budget budget_of(const life_options *options);  // `options` may be NULL
life_allocator budget_allocator(memory_budget *budget);

#endif  // CSRC_BASE_BUDGET_H_
