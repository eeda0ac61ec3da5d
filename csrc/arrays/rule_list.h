// The inside of a rule_list. A B/S rule is all in its code, so a sweep of them costs no memory.
#ifndef CSRC_ARRAYS_RULE_LIST_H_
#define CSRC_ARRAYS_RULE_LIST_H_

#include "arrays/batches.h"
#include "base/list.h"
#include "rules/data.h"
#include "rules/grid.h"

struct rule_list {
    life_allocator allocator;
    grid space;
    rule_list_facts facts;
    int64_t first;  // a code
    list others;    // of rule_definition
};

// An empty list, which must not be moved.
void rule_list_begin(rule_list *rules, const life_options *options);
void rule_list_end(rule_list *rules);
// The first rule sets the grid.
life_status rule_list_read(rule_list *rules, const char *text, const life_rule_options *search,
                           const life_shape *shape, int64_t *code, life_report *report);

static inline bool code_is_counts(int64_t code) { return code < FIRST_OTHER_RULE; }
int64_t code_of_counts(life_rule counts);
life_rule counts_of_code(int64_t code);
rule_definition rule_of_code(const rule_list *rules, int64_t code);  // borrows the list's data
bool code_needs_bytes(const rule_list *rules, int64_t code);

static inline batch_entry batch_entry_at(const batch *fields, int64_t n) {
    batch_entry in_order = {n, n, fields->rules->first};
    return fields->plan != NULL ? fields->plan[n] : in_order;
}

#endif  // CSRC_ARRAYS_RULE_LIST_H_
