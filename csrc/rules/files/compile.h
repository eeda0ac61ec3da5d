// From the text of rule files to a rule's definition.
#ifndef CSRC_RULES_FILES_COMPILE_H_
#define CSRC_RULES_FILES_COMPILE_H_

#include "rules/definition.h"
#include "rules/files/rule_file.h"

enum { LONGEST_NAME = 200 };  // of a rule, or of a state

// Colours and names come from the first of these that gives them, and the transitions from TEXT_OF_RULE.
enum { TEXT_OF_USER, TEXT_OF_RULE, TEXT_OF_FAMILY, ORIGIN_TEXTS };

typedef struct {
    span name;
    const char *place;  // for messages
    span texts[ORIGIN_TEXTS];
    bool is_users_own;
    int64_t seed_line;  // where it starts, if it is within a seed; else 0
} rule_origin;

// The caller releases `out`, even after a failure.
life_status define_by_file(const rule_origin *origin, const life_allocator *allocator, rule_definition *out,
                           life_report *report);

#endif  // CSRC_RULES_FILES_COMPILE_H_
