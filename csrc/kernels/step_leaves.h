// HashLife's base case. Four leaves make 64x64 cells in eight lines: line n has the rows n, n + 8, n + 16...
#ifndef CSRC_KERNELS_STEP_LEAVES_H_
#define CSRC_KERNELS_STEP_LEAVES_H_

#include "kernels/decide.h"
#include "kernels/lines.h"
#include "kernels/step_awake_rows.h"

enum { QUAD_LINES = 8, LEAF_BANDS = 4, LANES_PER_WORD = 2 };

INLINE void step_quad(const wide_circuit turns[2], line lines[QUAD_LINES], int generations) {
    for (int generation = 0; generation < generations; generation++) {
        const vec *terms = terms_in_turn(turns, generation);
        line_sum first = sum_line(lines[0]);
        line_sum last = sum_line(lines[QUAD_LINES - 1]);
        line_sum above = slide_sum(last, -LANES_PER_WORD);
        line_sum rows = first;
#pragma GCC unroll 8
        for (int n = 0; n < QUAD_LINES - 1; n++) {
            line_sum below = n + 2 < QUAD_LINES ? sum_line(lines[n + 1]) : last;
            lines[n] = next_line(terms, above, rows, below);
            above = rows;
            rows = below;
        }
        lines[QUAD_LINES - 1] = next_line(terms, above, last, slide_sum(first, LANES_PER_WORD));
    }
}

// Line n of the four leaves.
INLINE line join_rows(const leaf *const leaves[4], int n) {
    line joined = {0};
#pragma GCC unroll 8
    for (int part = 0; part < PARTS; part++) {
        int word = part * VEC_WORDS;
        int row = n * LEAF_BANDS + word % LEAF_BANDS;
        int west = word / LEAF_BANDS * 2;
        joined.parts[part] = widen_lanes(leaves[west]->rows + row, leaves[2]->rows + row) |
                             widen_lanes(leaves[west + 1]->rows + row, leaves[3]->rows + row) << 32;
    }
    return joined;
}

INLINE void join_leaves(const leaf *const leaves[4], line lines[QUAD_LINES]) {
#pragma GCC unroll 8
    for (int n = 0; n < QUAD_LINES; n++) {
        lines[n] = join_rows(leaves, n);
    }
}

INLINE void cut_middle(const line lines[QUAD_LINES], leaf *middle) {
#pragma GCC unroll 8
    for (int n = 0; n < QUAD_LINES; n++) {
        uint64_t rows[LINE_WORDS];
        store_line(rows, lines[n]);
        for (int band = 0; band < LEAF_BANDS; band++) {
            middle->rows[n * LEAF_BANDS + band] = (uint32_t)(rows[band + LEAF_BANDS / 2] >> LEAF_SIDE / 2);
        }
    }
}

SEPARATE void decide_leaves(circuit_turns turns, const leaf *const leaves[4], int generations, leaf *middle) {
#ifdef HAS_SLOW_BYTE_LOOK_UP
    step_awake_rows(turns, leaves, generations, middle);
#else
    // The eight lines are a block's column.
    line lines[QUAD_LINES] = {0};
    uint64_t *words = (void *)lines;
    strip work;
    begin_strips(&work);
    join_leaves(leaves, lines);
    for (int generation = 0; generation < generations; generation++) {
        column_set only = {words, words, words, words, SIDES_IN_WORD};
        decide_lanes(turns.of[generation % 2], &work, only, QUAD_LINES);
    }
    cut_middle(lines, middle);
#endif
}

INLINE void count_leaves(const wide_circuit turns[2], const leaf *const leaves[4], int generations,
                         leaf *middle) {
    line lines[QUAD_LINES] = {0};
    join_leaves(leaves, lines);
    step_quad(turns, lines, generations);
    cut_middle(lines, middle);
}

static KERNEL_TARGET void step_leaves(circuit_turns turns, const leaf *const leaves[4], int generations,
                                      leaf *middle) {
    if (turns.of[0]->kind == GATES_OF_LIFE || generations == 0) {
        count_leaves(NULL, leaves, generations, middle);
    } else if (turns.of[0]->kind == GATES_OF_COUNTS) {
        wide_circuit wide[2] = {widen(turns.of[0]), widen(turns.of[1])};
        count_leaves(wide, leaves, generations, middle);
    } else {
        decide_leaves(turns, leaves, generations, middle);
    }
}

#endif  // CSRC_KERNELS_STEP_LEAVES_H_
