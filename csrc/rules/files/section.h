// Walks through one section of a `.rule` file, and keeps its first mistake.
#ifndef CSRC_RULES_FILES_SECTION_H_
#define CSRC_RULES_FILES_SECTION_H_

#include "base/text.h"
#include "rules/definition.h"

typedef struct {
    line_cursor lines;
    int64_t heading_line;  // 0 if the file has no such section
    span rest;             // what is unread of the line, without its comment
    life_status status;
    life_report *report;  // explains a mistake, but not a lack of memory
    bool has_noted;
} section;

section section_named(span text, const char *heading);  // the first one; `heading` includes the @
bool section_next_line(section *reader);                // passes comments; false after a mistake, too
span section_take_entry(section *reader, const char *separators);  // blanks separate too; empty at the end
// Takes `name:` or `name=`, if the line opens with that.
bool section_take_setting(section *reader, const char *name);
// `entry` as a number from `least` to `most`. Anything else is a mistake, and gives `least`.
int section_number(section *reader, span entry, const char *what, int least, int most);
// The same, but what follows the digits is passed over with a note, since Golly passes over it.
int section_leading_number(section *reader, span entry, const char *what, int least, int most);

void section_fail(section *reader, life_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
// For a slip that Golly tolerates. Only the first is told.
void section_note(section *reader, const char *text);

// The two sections that can define a rule. Each fills in the rule's tree and neighbours.
void read_table_section(section *reader, rule_definition *rule);
void read_tree_section(section *reader, rule_definition *rule);

#endif  // CSRC_RULES_FILES_SECTION_H_
