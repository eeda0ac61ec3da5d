// The part of a rule that is too large to copy. It never changes once it is built, so a universe shares it
// with its copies, on whichever threads they are, and the last to let go of it frees it.
#ifndef CSRC_RULES_DATA_H_
#define CSRC_RULES_DATA_H_

#include <stdatomic.h>

#include "rules/definition.h"
#include "rules/range.h"
#include "rules/state_tree.h"

struct rule_data {
    atomic_size_t holders;
    life_allocator allocator;
    state_tree tree;
    range_rule range;
    // Each of these is a list of char that ends in a NUL, or is empty.
    list text;          // the canonical spelling
    list file;          // of a .rule file: all that is needed to make the rule again
    list names;         // of each state in turn, each with its own NUL
    bool is_users_own;  // a file that another machine would not find by its name
    bool has_colours;
    uint32_t colours[MOST_STATES];
};

// Gives the rule new, empty data. False without memory.
bool rule_add_data(rule_definition *rule, const life_allocator *allocator);
void rule_hold(const rule_definition *rule);
void rule_release(rule_definition *rule);  // accepts one that has no data

// The shortest side that a suffix can give a grid under this rule; 0 if any will do.
static inline int64_t rule_least_side(const rule_definition *rule) {
    return rule->form == FORM_RANGE ? 2 * rule->data->range.range : 0;
}

// Adds a text and a NUL to one of the data's lists. False without memory.
bool data_append(list *texts, span text);

const char *rule_text(const rule_definition *rule);
const char *rule_file_text(const rule_definition *rule);  // "" unless it came from a file
const char *rule_state_name(const rule_definition *rule, int state);
uint32_t rule_colour(const rule_definition *rule, int state);  // see life_get_colour
uint32_t usual_colour(int state, int states);                  // for a rule that has none of its own

#endif  // CSRC_RULES_DATA_H_
