// How the cells of a field lie in memory.
//
// A line is eight 64-bit words: one AVX-512 vector, two of AVX2, or four of NEON. A block is cut into columns
// 64 cells wide, so that a row of a column is one word. The column's rows are split among eight lanes. In a
// column of three lines, these are the rows that its words hold:
//
//                lane 0   1   2   3   4   5   6   7
//     line 0          0   3   6   9  12  15  18  21
//     line 1          1   4   7  10  13  16  19  22
//     line 2          2   5   8  11  14  17  20  23
//
// So the rows above and below a row are in the same lane of other lines, and one vector steps several rows
// without moving a word between lanes.
//
// A field of only a few rows would be mostly halo like that, so it is folded instead. Each lane then holds a
// stretch of the field with all its rows, a line for each, and the top and bottom edges need no halo.
#ifndef CSRC_CELLS_BLOCK_H_
#define CSRC_CELLS_BLOCK_H_

#include "game_of_life.h"

enum { LINE_WORDS = 8 };

// The columns follow one another, from the west.
typedef struct {
    uint64_t *words;
    int64_t columns;
    int64_t lines;  // in each column
} block;

// The word of a block's first column that holds a row.
static inline uint64_t *block_row(const block *cells, int64_t y) {
    uint32_t lane = (uint32_t)y / (uint32_t)cells->lines;
    return cells->words + (y - lane * cells->lines) * LINE_WORDS + lane;
}

// The cells of a block that are its own, and not its halo.
typedef struct {
    const uint64_t *rows;  // laid out as a column: all ones in each such row, and else 0
    int64_t left;
    int64_t rights[LINE_WORDS];  // where they end in each lane; the last is the least
} block_part;

typedef struct {
    int64_t alive;  // after a step
    int64_t born;   // in it
} step_count;

// One generation of a block that needs more than the plain loop.
typedef struct {
    block cells;
    int drift;
    bool is_folded;
    bool wraps;  // whether its top then meets its bottom
    // Whether the rule reads only a cell's own row, or there is no other. Bit 4 west + 2 cell + east of
    // `row_rule` is then the next state.
    bool is_elementary;
    unsigned row_rule;
    const block_part *counted;  // may be NULL
} block_step;

#endif  // CSRC_CELLS_BLOCK_H_
