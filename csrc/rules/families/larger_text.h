// Reads and writes the text of a Larger than Life rule. These four are the same rule:
//
//     R5,C0,M1,S34..58,B34..45,NM    range, states, whether the middle counts, survival, birth, neighbourhood
//     R5,C0,S33-57,B34-45            HROT: the middle does not count, and S and B take lists such as 2-4,7
//     5,34,45,34,58                  Kellie Evans's: range, birth, survival; it is written back as the first
//     r5b34t45s34t58                 Catagolue's for the same, after g3 if there are three states
//
// Catagolue spells HROT with a bit for each count from 1 up, in hex, and a final z if a lone cell survives:
// r2b000030s00002e is R2,C0,S2-4,6,B5-6.
#ifndef CSRC_RULES_FAMILIES_LARGER_TEXT_H_
#define CSRC_RULES_FAMILIES_LARGER_TEXT_H_

#include "rules/families/families.h"

// What the text says. The spans point into it.
typedef struct {
    int range;
    int states;
    bool counts_middle;  // M1
    bool is_hrot;
    list *survivals;  // of sum_interval, ascending and apart
    list *births;
    char shape;           // the letter after N
    span digits;          // after @, a bit for each neighbour; after W, one or two digits for each cell
    span state_weights;   // a digit for each state, or empty
    char tiling;          // the H or L after digits, or 0
    const char *picture;  // NULL, or those of L's places that count, in reading order: all but the dots
} larger_text;

static inline int hex_value(char digit) { return digit <= '9' ? digit - '0' : (digit | 0x20) - 'a' + 10; }

// What M1 adds to the count of a live cell. W has a weight for the middle instead.
static inline int middle_bonus(const larger_text *fields) {
    return fields->counts_middle && fields->shape != 'W';
}

bool is_larger_than_life(span text);
void larger_text_read(rule_reader *reader, larger_text *fields);  // into what larger_begin gave
bool larger_text_write(const larger_text *fields, list *out);  // the canonical spelling; false without memory

// ---- larger.c, for any family whose form is a range ----

// Gives the rule its data, and the fields of a plain square of range 1 with that data's empty lists.
larger_text larger_begin(rule_reader *reader, const char *family, rule_definition *out);
// Compiles the fields, unless the reader has failed. A rule that has no text yet is spelt as they are.
void larger_finish(rule_reader *reader, const larger_text *fields, rule_definition *out);

#endif  // CSRC_RULES_FAMILIES_LARGER_TEXT_H_
