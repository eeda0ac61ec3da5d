// The field engine's way into the loop of game_of_life.c, which is built here once for each kind of gates.
#ifndef CSRC_KERNELS_STEP_BLOCK_H_
#define CSRC_KERNELS_STEP_BLOCK_H_

#include "kernels/decide.h"

SEPARATE void decide_block(const circuit *rule, block cells, int drift) {
    strip work;
    begin_strips(&work);
    for (int64_t n = 0; n < cells.columns; n++) {
        decide_lanes(rule, &work, nth_to_step(cells, n, drift), cells.lines);
    }
}

static KERNEL_TARGET void step_block(const circuit *rule, const block *cells, int drift) {
    if (rule->kind == GATES_OF_LIFE && cells->columns == 1) {
        column_set only = {cells->words, cells->words, cells->words,
                           cells->words + drift * cells->lines * LINE_WORDS, SIDES_IN_WORD};
        step_column(NULL, only, cells->lines);
    } else if (rule->kind == GATES_OF_LIFE) {
        step_columns(NULL, *cells, drift);
    } else if (rule->kind == GATES_OF_COUNTS) {
        wide_circuit wide = widen(rule);
        step_columns(wide.terms, *cells, drift);
    } else {
        decide_block(rule, *cells, drift);
    }
}

#endif  // CSRC_KERNELS_STEP_BLOCK_H_
