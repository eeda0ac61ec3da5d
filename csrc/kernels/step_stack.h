// The loop for a stack of small fields. It walks a field's rows as a block's columns are walked, so the rule
// must stay the same when x and y are exchanged.
#ifndef CSRC_KERNELS_STEP_STACK_H_
#define CSRC_KERNELS_STEP_STACK_H_

#include "kernels/gates.h"

INLINE void step_stack_rows(const vec *terms, stack fields) {
    const row_sum dead = {0};
    int64_t stride = fields.width * LINE_WORDS;
    int64_t last = stride - LINE_WORDS;
    int64_t around = fields.wraps ? fields.height * stride : 0;
    for (int64_t y = 0; y < fields.height; y++) {
        const uint64_t *middle = fields.before + y * stride;
        column_set rows = {middle - stride + (y == 0 ? around : 0), middle,
                           middle + stride - (y + 1 == fields.height ? around : 0), fields.after + y * stride,
                           SIDES_IN_PLACE};
        for (int64_t at = 0; at < LINE_WORDS; at += VEC_WORDS) {
            step_downwards(terms, rows, at, last + at, fields.wraps ? sum_at(rows, last + at) : dead,
                           fields.wraps ? sum_at(rows, at) : dead);
        }
    }
}

static KERNEL_TARGET void step_stack(const circuit *rule, const stack *fields) {
    if (rule->is_life) {
        step_stack_rows(NULL, *fields);
    } else {
        wide_circuit wide = widen(rule);
        step_stack_rows(wide.terms, *fields);
    }
}

#endif  // CSRC_KERNELS_STEP_STACK_H_
