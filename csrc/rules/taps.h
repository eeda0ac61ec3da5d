// Turns the weights of any neighbourhood into the running sums and taps that range.h describes.
#ifndef CSRC_RULES_TAPS_H_
#define CSRC_RULES_TAPS_H_

#include "rules/range.h"

// A weight for each offset from a cell, in reading order.
typedef struct {
    int reach_x;
    int reach_y;
    int32_t *weights;
} weight_mask;

static inline size_t mask_area(const weight_mask *mask) {
    return (size_t)(2 * mask->reach_x + 1) * (size_t)(2 * mask->reach_y + 1);
}

static inline int32_t *mask_weight(const weight_mask *mask, int x, int y) {
    return &mask->weights[(y + mask->reach_y) * (2 * mask->reach_x + 1) + x + mask->reach_x];
}

// Sets the rule's plan, taps and cost, given the rest of it. False if memory runs out.
bool find_taps(const weight_mask *mask, const life_allocator *allocator, range_rule *rule);

#endif  // CSRC_RULES_TAPS_H_
