// Reads and writes the text of a Larger than Life rule. These three are the same rule:
//
//     R5,C0,M1,S34..58,B34..45,NM    range, states, whether the middle counts, survival, birth, neighbourhood
//     R5,C0,S33-57,B34-45            HROT: the middle does not count, and S and B take lists such as 2-4,7
//     5,34,45,34,58                  Kellie Evans's: range, birth, survival; it is written back as the first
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
    char shape;          // the letter after N
    span digits;         // after @, a bit for each neighbour; after W, one or two digits for each cell
    span state_weights;  // a digit for each state, or empty
    char tiling;         // the H or L after digits, or 0
} larger_text;

// What M1 adds to the count of a live cell. W has a weight for the middle instead.
static inline int middle_bonus(const larger_text *fields) {
    return fields->counts_middle && fields->shape != 'W';
}

bool is_larger_than_life(span text);
// It fills the two lists, which start empty.
larger_text larger_text_read(rule_reader *reader, list *survivals, list *births);
bool larger_text_write(const larger_text *fields, list *out);  // the canonical spelling; false without memory

#endif  // CSRC_RULES_FAMILIES_LARGER_TEXT_H_
