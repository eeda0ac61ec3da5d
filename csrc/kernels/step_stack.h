// The loop for a stack of small fields. It walks a field's rows as a block's columns are walked, with x and y
// exchanged. That is all the same to a rule of counts, and a diagram is told of it.
#ifndef CSRC_KERNELS_STEP_STACK_H_
#define CSRC_KERNELS_STEP_STACK_H_

#include "kernels/decide.h"

INLINE column_set stack_rows_round(stack fields, int64_t y) {
    int64_t stride = fields.width * LINE_WORDS;
    int64_t around = fields.wraps ? fields.height * stride : 0;
    const uint64_t *middle = fields.before + y * stride;
    column_set rows = {middle - stride + (y == 0 ? around : 0), middle,
                       middle + stride - (y + 1 == fields.height ? around : 0), fields.after + y * stride,
                       SIDES_IN_PLACE};
    return rows;
}

// `parts` has the terms for each vector of a line. Life has none.
INLINE void step_stack_rows(const wide_circuit *parts, stack fields) {
    const row_sum dead = {0};
    int64_t last = (fields.width - 1) * LINE_WORDS;
    for (int64_t y = 0; y < fields.height; y++) {
        column_set rows = stack_rows_round(fields, y);
        for (int64_t at = 0; at < LINE_WORDS; at += VEC_WORDS) {
            const vec *terms = parts != NULL ? parts[at / VEC_WORDS].terms : NULL;
            step_downwards(terms, rows, at, last + at, fields.wraps ? sum_at(rows, last + at) : dead,
                           fields.wraps ? sum_at(rows, at) : dead);
        }
    }
}

SEPARATE void decide_stack(const circuit *rule, stack fields) {
    const uint64_t empty[LINE_WORDS] = {0};
    const column_set dead = {empty, empty, empty, NULL, SIDES_IN_PLACE};
    strip work;
    begin_strips(&work);
    for (int64_t y = 0; y < fields.height; y++) {
        column_set rows = stack_rows_round(fields, y);
        rimmed_column row = {rows, fields.wraps ? columns_from(rows, (fields.width - 1) * LINE_WORDS) : dead,
                             fields.wraps ? rows : dead, fields.width, true};
        decide_column(rule, &work, row, LINE_WORDS / VEC_WORDS);
    }
}

INLINE void step_stack_by_terms(const circuit *rule, stack fields) {
    wide_circuit parts[LINE_WORDS / VEC_WORDS];
    for (int at = 0; at < LINE_WORDS; at += VEC_WORDS) {
        for (int n = 0; n < CIRCUIT_TERMS; n++) {
            parts[at / VEC_WORDS].terms[n] =
                fields.terms != NULL ? load(fields.terms + n * LINE_WORDS + at) : broadcast(rule->terms[n]);
        }
    }
    step_stack_rows(parts, fields);
}

static KERNEL_TARGET void step_stack(const circuit *rule, const stack *fields) {
    if (fields->terms != NULL || rule->kind == GATES_OF_COUNTS) {
        step_stack_by_terms(rule, *fields);
    } else if (rule->kind == GATES_OF_LIFE) {
        step_stack_rows(NULL, *fields);
    } else {
        decide_stack(rule, *fields);
    }
}

#endif  // CSRC_KERNELS_STEP_STACK_H_
