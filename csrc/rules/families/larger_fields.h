// Reads the text of a Larger than Life rule; larger.h shows the notations.
#ifndef CSRC_RULES_FAMILIES_LARGER_FIELDS_H_
#define CSRC_RULES_FAMILIES_LARGER_FIELDS_H_

#include "rules/definition.h"
#include "rules/families/larger_shapes.h"

// What the text says. The spans point into it.
typedef struct {
    range_shape shape;
    int states;
    bool counts_middle;  // M1
    bool is_hrot;
    list survivals;  // of sum_interval, ascending and apart
    list births;
    span state_weights;  // a digit for each state, or empty
    char tiling;         // the H or L after digits, or 0
} larger_fields;

static inline char capital(uint32_t code) { return (char)(is_letter(code) ? code & ~0x20u : code); }

// What M1 adds to the count of a live cell. W has a weight for the middle instead.
static inline int middle_bonus(const larger_fields *fields) {
    return fields->counts_middle && fields->shape.letter != 'W';
}

// The caller frees the two lists, whatever the outcome.
life_status read_larger_fields(rule_reader *reader, const life_allocator *allocator, larger_fields *out);

#endif  // CSRC_RULES_FAMILIES_LARGER_FIELDS_H_
