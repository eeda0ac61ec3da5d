// A rule as its family's parser leaves it. A new family needs only a parser that fills one of these, and a
// line in spelling.c.
#ifndef CSRC_RULES_DEFINITION_H_
#define CSRC_RULES_DEFINITION_H_

#include <string.h>

#include "base/text.h"
#include "rules/table.h"

enum { RULE_TEXT_SIZE = 96 };  // the longest is a MAP, of 89 characters

typedef struct {
    char text[RULE_TEXT_SIZE];  // its canonical spelling
    const char *family;         // for people only
    bool is_hexagonal;          // for pictures only
    rule_table table;
} rule_definition;

static inline bool rule_is_life(const rule_definition *rule) { return strcmp(rule->text, "B3/S23") == 0; }

// A parser's state. The first fault sticks.
typedef struct {
    span rest;
    char fault[LIFE_MESSAGE_SIZE / 8];  // empty while all is well
} rule_reader;

static inline bool reader_ok(const rule_reader *reader) { return reader->fault[0] == '\0'; }

void reader_refuse(rule_reader *reader, const char *format, ...) __attribute__((format(printf, 2, 3)));

#endif  // CSRC_RULES_DEFINITION_H_
