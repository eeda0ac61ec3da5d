// The field engine's loop: down each column of a block, with the rows above still in registers.
#ifndef CSRC_KERNELS_STEP_BLOCK_H_
#define CSRC_KERNELS_STEP_BLOCK_H_

#include "kernels/gates.h"

// Where the cells beside a word's cells are.
typedef enum {
    NEIGHBOURS_IN_WORD,   // a block's only column needs nothing from beside it
    NEIGHBOURS_SHIFTED,   // in the word, but for one from each column beside it
    NEIGHBOURS_IN_PLACE,  // the same bits of the columns beside it
} neighbours;

typedef struct {
    const uint64_t *west;
    const uint64_t *middle;
    const uint64_t *east;
    uint64_t *out;  // in a block, the west or the east column, whose old cells are needed no more
    neighbours beside;
} column_set;

INLINE row_sum sum_at(column_set columns, int64_t at) {
    vec cell = load(columns.middle + at);
    vec west = load(columns.west + at);
    vec east = load(columns.east + at);
    return columns.beside == NEIGHBOURS_IN_WORD ? sum_alone(cell)
           : columns.beside == NEIGHBOURS_SHIFTED
               ? sum_row(from_west(cell, west), cell, from_east(cell, east))
               : sum_row(west, cell, east);
}

// Three rows a turn, so that the sums change roles without moving between registers.
INLINE void step_lanes(const vec *terms, column_set columns, int64_t at, int64_t last, row_sum above,
                       row_sum bottom) {
    row_sum row = sum_at(columns, at);
    for (; at + 3 * LINE_WORDS <= last; at += 3 * LINE_WORDS) {
        row_sum below = sum_at(columns, at + LINE_WORDS);
        store(columns.out + at, next_row(terms, above, row, below));
        above = sum_at(columns, at + 2 * LINE_WORDS);
        store(columns.out + at + LINE_WORDS, next_row(terms, row, below, above));
        row = sum_at(columns, at + 3 * LINE_WORDS);
        store(columns.out + at + 2 * LINE_WORDS, next_row(terms, below, above, row));
    }
    for (; at < last; at += LINE_WORDS) {
        row_sum below = sum_at(columns, at + LINE_WORDS);
        store(columns.out + at, next_row(terms, above, row, below));
        above = row;
        row = below;
    }
    store(columns.out + last, next_row(terms, above, row, bottom));
}

// Above a lane's first row is the last row of the lane before: the last line, read one word early.
INLINE void step_column(const vec *terms, column_set columns, int64_t lines) {
    int64_t last = (lines - 1) * LINE_WORDS;
    row_sum top = sum_at(columns, last - 1);
    for (int64_t at = 0; at < LINE_WORDS; at += VEC_WORDS) {
        row_sum next_top = at + VEC_WORDS < LINE_WORDS ? sum_at(columns, last + at + VEC_WORDS - 1) : top;
        step_lanes(terms, columns, at, last + at, top, sum_at(columns, at + 1));
        top = next_top;
    }
}

INLINE void step_columns(const vec *terms, block cells, int drift) {
    int64_t stride = cells.lines * LINE_WORDS;
    for (int64_t n = 0; n < cells.columns; n++) {
        int64_t column = drift < 0 ? n : cells.columns - 1 - n;
        uint64_t *middle = cells.words + column * stride;
        column_set columns = {column > 0 ? middle - stride : middle, middle,
                              column + 1 < cells.columns ? middle + stride : middle, middle + drift * stride,
                              NEIGHBOURS_SHIFTED};
        step_column(terms, columns, cells.lines);
    }
}

static KERNEL_TARGET void step_block(const circuit *rule, const block *cells, int drift) {
    if (rule->is_life && cells->columns == 1) {
        column_set only = {cells->words, cells->words, cells->words,
                           cells->words + drift * cells->lines * LINE_WORDS, NEIGHBOURS_IN_WORD};
        step_column(NULL, only, cells->lines);
    } else if (rule->is_life) {
        step_columns(NULL, *cells, drift);
    } else {
        wide_circuit wide = widen(rule);
        step_columns(wide.terms, *cells, drift);
    }
}

#endif  // CSRC_KERNELS_STEP_BLOCK_H_
