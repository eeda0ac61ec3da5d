// A family is one way to spell rules, such as B3/S23 or W30, with a parser that fills in a rule_definition.
//
// A new family is a file in this folder that defines a rule_family. Declare that below, and add it to
// FAMILIES in rules/spelling.c. wolfram.c is the shortest example.
#ifndef CSRC_RULES_FAMILIES_FAMILIES_H_
#define CSRC_RULES_FAMILIES_FAMILIES_H_

#include <stdarg.h>
#include <stdio.h>

#include "rules/definition.h"

// A parser's state.
typedef struct {
    span rest;                          // the text that is still unread; it has no grid suffix
    const life_allocator *allocator;    // for a rule's data
    life_status status;                 // LIFE_BAD_RULE or LIFE_NO_MEMORY, after a failure
    char fault[LIFE_MESSAGE_SIZE / 8];  // why it is a bad rule
} rule_reader;

static inline bool reader_ok(const rule_reader *reader) { return reader->status == LIFE_OK; }

__attribute__((format(printf, 2, 3))) static inline void reader_refuse(rule_reader *reader,
                                                                       const char *format, ...) {
    if (reader_ok(reader)) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(reader->fault, sizeof reader->fault, format, arguments);
        va_end(arguments);
        reader->status = LIFE_BAD_RULE;
    }
}

typedef struct {
    rule_form form;  // a table's parser must not allocate
    // Whether the text is meant as one of its rules, though it may have a fault.
    bool (*recognises)(span text);
    // The caller frees the data, even after a failure.
    void (*read)(rule_reader *reader, rule_definition *out);
} rule_family;

extern const rule_family counts_family;
extern const rule_family elementary_family;
extern const rule_family generations_family;
extern const rule_family jvn_family;
extern const rule_family larger_family;
extern const rule_family map_family;
extern const rule_family triangular_family;
extern const rule_family weighted_generations_family;
extern const rule_family weighted_life_family;
extern const rule_family wolfram_family;

// Refuses two rules that cannot take turns. They have no overlay yet.
void alternation_check(rule_reader *reader, const rule_definition *even, const rule_definition *odd);
// Makes `even` the two in turn. It takes the data of `odd`, or frees that if the reader has failed.
void alternation_join(rule_reader *reader, rule_definition *even, rule_definition *odd);

enum { JOINED_TEXT_SIZE = 2 * RULE_TEXT_SIZE };

bool is_generations(span text);
// Gives the count of states, and leaves the reader on the two-state rule, which it puts together in `joined`.
int generations_take_states(rule_reader *reader, char joined[JOINED_TEXT_SIZE]);
bool is_sound_triangular(span text);  // whether it would be read without a fault
bool is_whole_map(span text);         // by its length
bool spell_as_elementary(const rule_table *table, char text[RULE_TEXT_SIZE]);  // false if it is no such rule
// Quickly, for a sweep of them: a text that is just a MAP of all eight neighbours, as table_pack gives it.
bool read_full_map(span text, uint8_t packed[NEIGHBOURHOODS / 8]);
void spell_map(const rule_table *table, char text[RULE_TEXT_SIZE]);

#endif  // CSRC_RULES_FAMILIES_FAMILIES_H_
