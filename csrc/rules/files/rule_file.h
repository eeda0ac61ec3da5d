// Makes a rule from the text of a `.rule` file, in Golly's format:
//
//     @RULE Name      then any prose
//     @TABLE          transitions, line by line: see table_section.c
//     @TREE           or a decision tree: see tree_section.c. Whichever of the two comes first is the rule.
//     @COLORS         lines of `state red green blue`, or of two colours for a gradient from state 1 up
//     @NAMES          lines of `state name`
//
// Other sections are skipped.
#ifndef CSRC_RULES_FILES_RULE_FILE_H_
#define CSRC_RULES_FILES_RULE_FILE_H_

#include "rules/definition.h"

enum { MOST_RULE_FILE_BYTES = 16 << 20, LONGEST_NAME = 200 };  // a name is a rule's or a state's

#define NOT_A_RULE_FILE "a rule file is plain UTF-8 text, and must begin with @RULE and the rule's name"

// These compile nothing, and pass over mistakes.
span rule_file_name(span text);  // empty unless the text opens with @RULE
bool rule_file_has_transitions(span text);

// The transitions come from TEXT_OF_RULE. Each text overrides the colours and names of those before it.
enum { TEXT_OF_SHARED, TEXT_OF_RULE, TEXT_OF_USER, ORIGIN_TEXTS };

typedef struct {
    span name;
    const char *place;  // for messages
    span texts[ORIGIN_TEXTS];
    bool is_users_own;
    int64_t seed_line;  // where it starts, if it is within a seed; else 0
} rule_origin;

// Of a text that the user gives, which stands alone and names itself.
static inline rule_origin rule_origin_of(span text, const char *place) {
    rule_origin origin = {.name = rule_file_name(text), .place = place, .is_users_own = true};
    origin.texts[TEXT_OF_RULE] = text;
    return origin;
}

// The caller frees the data of `out`, even after a failure.
life_status define_by_file(const rule_origin *origin, const life_allocator *allocator, rule_definition *out,
                           life_report *report);

#endif  // CSRC_RULES_FILES_RULE_FILE_H_
