#include "base/budget.h"

#include "base/machine.h"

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
    size_t limit = options != NULL && options->memory != 0 ? options->memory : machine_default_memory();
    memory_budget budget = {allocator_of(options), limit, 0};
    return budget;
}

life_allocator budget_allocator(memory_budget *budget) {
    life_allocator capped = {budget_resize, budget_release, budget};
    return capped;
}
