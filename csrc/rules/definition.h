// A rule as its family's parser leaves it. Many families feed three forms, and the engines know only those.
// families/families.h says how to add a family.
#ifndef CSRC_RULES_DEFINITION_H_
#define CSRC_RULES_DEFINITION_H_

#include <string.h>

#include "base/text.h"
#include "rules/range.h"
#include "rules/state_tree.h"
#include "rules/table.h"

enum { RULE_TEXT_SIZE = LIFE_TABLE_TEXT_SIZE };  // the longest text is a MAP with a count of states

typedef enum {
    FORM_TABLE,  // see table.h. With more than two states, a cell that dies decays through the others.
    FORM_TREE,   // see state_tree.h
    FORM_RANGE,  // see range.h
} rule_form;

// Which states of a tree are alive. In the other forms it is only state 1. ALIVE_DEPENDS is Investigator's,
// in which some states count for a birth but not for survival.
typedef enum { ALIVE_UNLESS_EMPTY, ALIVE_IF_ODD, ALIVE_DEPENDS } alive_states;

typedef struct rule_data rule_data;

// A definition owns its data. A copy of one only borrows it.
typedef struct {
    char text[RULE_TEXT_SIZE];  // its canonical spelling, unless the data has that
    const char *family;         // for people only
    rule_form form;
    int states;
    int marked_states;  // those that its History or Super text would have had, with marks; else 0
    alive_states alive;
    unsigned neighbours;   // the set of places that it counts as neighbours; none for a range
    bool is_hexagonal;     // for pictures only
    bool yields_to_file;   // it came from a name, and a rule file of that name would have come first
    bool is_map_in_golly;  // Golly does not know its text, so a file for Golly has its table as a MAP
    // Under Larger than Life, Golly widens a narrow grid, and lets triangles wrap round an odd side.
    bool has_gollys_grids;
    rule_table table;
    rule_data *data;  // NULL if the table and the text above are the whole rule
} rule_definition;

// The part that takes memory of its own.
struct rule_data {
    life_allocator allocator;
    state_tree tree;
    range_rule range;
    rule_definition base;  // the two-state rule beneath an overlay; it has no states if there is none
    rule_definition odd;   // likewise, the rule that steps from odd generations, if two alternate
    // Each of these is a list of char, which is terminated unless it is empty.
    list text;                          // the canonical spelling
    list file;                          // of a .rule file: all that is needed to make the rule again
    list names;                         // of each state in turn, each with its own NUL
    bool is_users_own;                  // a file that another machine would not find by its name
    uint32_t colours[LIFE_MAX_STATES];  // if it has names
};

static inline bool rule_is_life(const rule_definition *rule) {
    return rule->data == NULL && strcmp(rule->text, "B3/S23") == 0;
}
// Whether its cells are kept as bytes, not bits.
static inline bool rule_needs_bytes(const rule_definition *rule) {
    return rule->form != FORM_TABLE || rule->states > LIFE_STATES;
}
static inline bool rule_alternates(const rule_definition *rule) {
    return rule->data != NULL && rule->data->odd.states != 0;
}
// Whether one table of two states is all of it, which is what most analysis takes.
static inline bool rule_is_one_table(const rule_definition *rule) {
    return !rule_needs_bytes(rule) && !rule_alternates(rule);
}
// Whether it has its own colours and names for its states.
static inline bool rule_has_styles(const rule_definition *rule) {
    return rule->data != NULL && rule->data->names.count > 0;
}
static inline bool rule_is_users_own(const rule_definition *rule) {
    return rule->data != NULL && rule->data->is_users_own;
}
static inline bool rule_is_triangular(const rule_definition *rule) {
    return rule->form == FORM_RANGE && rule->data->range.is_triangular;
}
// Whether a side that wraps must be even. Across an odd one, two triangles would point the same way.
static inline bool rule_needs_even_sides(const rule_definition *rule) {
    return rule_is_triangular(rule) && !rule->has_gollys_grids;
}
// The shortest side that a suffix can give a grid under this rule; 0 if any will do.
static inline int64_t rule_least_side(const rule_definition *rule) {
    return rule->has_gollys_grids ? 2 * rule->data->range.range : 0;
}

// All of a table rule but its table and text.
static inline rule_definition rule_of_family(const char *family, unsigned neighbours) {
    rule_definition rule = {
        .family = family,
        .states = LIFE_STATES,
        .neighbours = neighbours,
        .is_hexagonal = neighbours == HEXAGONAL_NEIGHBOURS || neighbours == TRIPOD_NEIGHBOURS};
    return rule;
}

// The parsers and compilers here each have a status, in which their first failure sticks.
static inline void check_memory(life_status *status, bool fits) {
    *status = *status == LIFE_OK && !fits ? LIFE_NO_MEMORY : *status;
}

// Gives the rule new, empty data. False without memory.
bool rule_add_data(rule_definition *rule, const life_allocator *allocator);
void rule_free_data(rule_definition *rule);  // accepts one that has none
// Appends to one of the data's texts, which stays terminated. False without memory.
bool data_print(list *text, const char *format, ...) __attribute__((format(printf, 2, 3)));

const char *rule_text(const rule_definition *rule);
const char *rule_file_text(const rule_definition *rule);  // "" unless it came from a file
const char *rule_state_name(const rule_definition *rule, int state);
uint32_t usual_colour(int state, int states);  // for a rule that has none of its own

typedef struct {
    uint32_t colour;  // 0xRRGGBB, for a black background
    const char *name;
} state_style;

// Gives the rule data with that tree and a style for each state, but no text yet. False without memory.
bool rule_add_tree(rule_definition *rule, const tree_logic *logic, const state_style *styles,
                   const life_allocator *allocator);

#endif  // CSRC_RULES_DEFINITION_H_
