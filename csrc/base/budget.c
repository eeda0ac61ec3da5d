#include "base/budget.h"

#include "base/machine.h"
#include "base/report.h"

static void raise_to_default(memory_budget *budget) {
    size_t usual = machine_default_memory();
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
    size_t limit = options != NULL && options->memory != 0 ? options->memory : machine_default_memory();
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
    return budget->source_refused ? explain_no_system_memory(report)
                                  : report_error(report, LIFE_NO_MEMORY, 0,
                                                 "out of memory, under a cap of %.6g MiB (--memory sets it)",
                                                 (double)(budget->limit >> 10) / 1024);
}

life_allocator budget_allocator(memory_budget *budget) {
    life_allocator capped = {budget_resize, budget_release, budget};
    return capped;
}
