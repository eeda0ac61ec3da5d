// A Larger than Life rule, compiled. A cell's fate depends on a weighted sum of the cells around it.
//
// Adding that up cell by cell would cost the square of the range. So the kernel first replaces the cells by
// their running sums, along rows, columns or diagonals. A row of equal weights is then the difference of two
// running sums, and any neighbourhood is a list of "taps": running sums to add up, each with a weight.
//
//     weights     taps, if summed along rows     and then down columns
//     . . . .            .  .  .  .                   1  .  . -1
//     . 1 1 1           -1  .  .  1                   .  .  .  .
//     . 1 1 1           -1  .  .  1                   .  .  .  .
//     . 1 1 1           -1  .  .  1                  -1  .  .  1
//
// Running sums may wrap around, since their differences are still right. They need only be as wide as the
// neighbourhood's own sum.
#ifndef CSRC_RULES_RANGE_H_
#define CSRC_RULES_RANGE_H_

#include "base/list.h"
#include "cells/byte_map.h"
#include "life_analysis.h"
#include "rules/table.h"

enum {
    LONGEST_RANGE = 500,
    MOST_SUMMING_PASSES = 3,
    MOST_INTERVALS_TRIED = 128,  // the kernel tries so many in turn, and bisects a longer list
};

typedef struct {
    int64_t least;
    int64_t most;
} sum_interval;

// One pass over the cells. Rows are summed from the left, if at all; then each sum gains the finished one
// that is dx to its left and dy above it, unless dy is 0.
typedef struct {
    bool sums_rows;
    int8_t dx;
    int8_t dy;
} summing_pass;

typedef struct {
    int count;
    summing_pass passes[MOST_SUMMING_PASSES];
} summing_plan;

typedef struct {
    int16_t x;
    int16_t y;
    int32_t weight;
} range_tap;

// Taps of weight 1 come first, then those of weight -1, then the few that need a multiplication.
typedef struct {
    list all;  // of range_tap
    size_t added;
    size_t subtracted;
} tap_list;

typedef struct {
    uint8_t state;
    uint8_t weight;
} weighted_state;

enum { TRIANGLE_PLACES = 15 };  // three rows of five, round a triangle that points down

// A rule that counts only triangles that touch, which can run on bits.
typedef struct {
    uint16_t places;  // a bit for each that counts, in reading order; 0 for any other rule
    life_counts counts;
} triangle_rule;

// It does not change once it is built, so threads may share it.
typedef struct {
    int range;
    int reach_x;  // the halo that a step needs
    int reach_y;
    int states;
    unsigned symmetries;    // as table_symmetries gives them; for triangles, only the identity
    bool is_triangular;     // a cell whose x + y is odd has its neighbourhood upside down
    bool is_born_alone;     // state 0 among state 0 becomes 1
    bool survives_crowded;  // state 1 among state 1 stays 1
    int cost;               // roughly, in hundredths of a nanosecond a cell

    life_counting counting;  // as the text means it
    // A hole in the middle would cost taps, so the taps may weigh the cell itself more than the text does, by
    // this much. The survivals are raised to match.
    int surplus;
    // The rest is for the kernel.
    triangle_rule triangles;
    int sum_bytes;  // 1, 2, 4 or 8
    summing_plan plan;
    tap_list taps[2];  // the second is for the odd cells of triangles
    list births;       // of sum_interval, ascending and apart
    list survivals;
    int counted_states;  // those whose weight is not 0
    weighted_state counted[LIFE_MAX_STATES];
} range_rule;

static inline int tap_lists(const range_rule *rule) { return rule->is_triangular ? 2 : 1; }

// A neighbourhood: a weight for each offset from a cell, in reading order.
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

// Sets the rule's plan, taps and cost, given the rest of it. False without memory.
bool range_find_taps(const weight_mask *mask, const life_allocator *allocator, range_rule *rule);

// The cells to step. Both strides are multiples of 64, and leave 64 or more spare bytes after each row's
// cells. The kernel reads those of `before`, which may hold any states, and may overwrite those of `after`.
//
// A slow job can be done in parts. The first is at the top left, and leaves the running sums in `scratch` for
// the others.
typedef struct {
    byte_map before;  // larger than `after` by the rule's reach, on each side
    byte_map after;
    bool starts_odd;  // whether x + y is odd for the first cell of `after`
    void *scratch;    // range_scratch_size bytes, aligned to 64; they may hold anything
    rectangle part;   // of `after`, to fill now; its left is a multiple of 64
} range_job;

// Where the kernel keeps things in its scratch memory, in bytes: see kernels/step_range.h.
typedef struct {
    int64_t pitch;       // from one row of a plane to the next
    int64_t lead;        // the zeros before a plane's first row
    int64_t plane_size;  // with those, and a row of zeros after its last
    int64_t offsets_at;  // after the planes, the addresses of each list's taps
    int64_t size;
} range_layout;

// These take the size of the result.
range_layout range_layout_of(const range_rule *rule, int64_t width, int64_t height);
size_t range_scratch_size(const range_rule *rule, int64_t width, int64_t height);

uint8_t range_state_weight(const range_rule *rule, int state);
bool intervals_hold(const list *intervals, int64_t sum);

#endif  // CSRC_RULES_RANGE_H_
