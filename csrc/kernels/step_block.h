// The field engine's way into the loop of game_of_life.c, which is built here once for each kind of rule.
#ifndef CSRC_KERNELS_STEP_BLOCK_H_
#define CSRC_KERNELS_STEP_BLOCK_H_

#include "kernels/gates.h"

static KERNEL_TARGET void step_block(const circuit *rule, const block *cells, int drift) {
    if (rule->is_life && cells->columns == 1) {
        column_set only = {cells->words, cells->words, cells->words,
                           cells->words + drift * cells->lines * LINE_WORDS, SIDES_IN_WORD};
        step_column(NULL, only, cells->lines);
    } else if (rule->is_life) {
        step_columns(NULL, *cells, drift);
    } else {
        wide_circuit wide = widen(rule);
        step_columns(wide.terms, *cells, drift);
    }
}

#endif  // CSRC_KERNELS_STEP_BLOCK_H_
