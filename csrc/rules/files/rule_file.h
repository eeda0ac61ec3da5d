// Reads the text of a `.rule` file, in Golly's format:
//
//     @RULE Name      then any prose
//     @TABLE          transitions, line by line: see transitions.h
//     @TREE           or a decision tree: see nodes.h. Whichever of the two comes first is the rule.
//     @COLORS         lines of `state red green blue`, or of two colours for a gradient from state 1 up
//     @NAMES          lines of `state name`
//
// Other sections are skipped. Every span that is given back is lent from the text.
#ifndef CSRC_RULES_FILES_RULE_FILE_H_
#define CSRC_RULES_FILES_RULE_FILE_H_

#include "base/text.h"
#include "rules/state_tree.h"

enum { MOST_RULE_FILE_BYTES = 16 << 20 };

typedef struct {
    uint8_t red, green, blue;
    bool is_given;
} state_colour;

typedef struct {
    span name;
    bool has_transitions;  // a file without a @TABLE or @TREE is no mistake, but its tree is empty
    bool is_tree;
    unsigned neighbours;  // as a set of places: see table.h
    state_tree tree;
} rule_file;

// Fails with LIFE_BAD_RULE, LIFE_TOO_BIG or LIFE_NO_MEMORY. Either way, the caller frees `out->tree.entries`.
life_status rule_file_read(span text, const life_allocator *allocator, rule_file *out, life_report *report);

// These compile nothing, and pass over mistakes.
span rule_file_name(span text);  // empty unless the text opens with @RULE
bool rule_file_has_transitions(span text);
// Fills only the entries that are not yet given, so a `-shared` file can be passed second.
void rule_file_colours(span text, int states, state_colour colours[LIFE_MAX_STATES]);
span rule_file_state_name(span text, int state);  // empty if it has none

#define NOT_A_RULE_FILE "a rule file is plain UTF-8 text, and must begin with @RULE and the rule's name"

#endif  // CSRC_RULES_FILES_RULE_FILE_H_
