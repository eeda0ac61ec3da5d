// A rule as its family's parser leaves it. Many families feed three forms, and the engines know only those. A
// new family needs a parser that fills one of them, and a line in spelling.c.
#ifndef CSRC_RULES_DEFINITION_H_
#define CSRC_RULES_DEFINITION_H_

#include <string.h>

#include "base/text.h"
#include "rules/table.h"

enum { RULE_TEXT_SIZE = 96 };  // the longest text is a MAP with a count of states

typedef enum {
    FORM_TABLE,  // see table.h. With more than two states, a cell that dies decays through the others.
    FORM_TREE,   // see state_tree.h
    FORM_RANGE,  // see range.h
} rule_form;

typedef struct rule_data rule_data;

// A copy only borrows the data: see data.h.
typedef struct {
    char text[RULE_TEXT_SIZE];  // its canonical spelling, unless the data has that
    const char *family;         // for people only
    rule_form form;
    int states;
    unsigned neighbours;  // the places that the family counts as such; none for a range
    bool is_hexagonal;    // for pictures only
    rule_table table;
    rule_data *data;  // NULL if a table says all
} rule_definition;

static inline bool rule_is_life(const rule_definition *rule) { return strcmp(rule->text, "B3/S23") == 0; }

// Whether its cells are kept as bytes, not bits.
static inline bool rule_needs_bytes(const rule_definition *rule) {
    return rule->form != FORM_TABLE || rule->states > LIFE_STATES;
}

// All of a table rule but its table and text.
static inline rule_definition rule_of_family(const char *family, unsigned neighbours) {
    rule_definition rule = {.family = family,
                            .states = LIFE_STATES,
                            .neighbours = neighbours,
                            .is_hexagonal = neighbours == HEXAGONAL_NEIGHBOURS};
    return rule;
}

// A parser's state. The first fault sticks.
typedef struct {
    span rest;
    char fault[LIFE_MESSAGE_SIZE / 8];  // empty while all is well
} rule_reader;

static inline bool reader_ok(const rule_reader *reader) { return reader->fault[0] == '\0'; }

void reader_refuse(rule_reader *reader, const char *format, ...) __attribute__((format(printf, 2, 3)));

#endif  // CSRC_RULES_DEFINITION_H_
