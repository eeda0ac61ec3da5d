// Conway's Game of Life. Read this file first: it is the rule, and where the processor spends its time.
//
// The world is squared paper, and each cell on it is alive or dead. A cell's neighbours are the eight cells
// that touch it. To make the next generation, every cell counts its live neighbours, all at the same moment:
//
//     birth      a dead cell with exactly 3 comes alive
//     survival   a live cell with 2 or 3 stays alive
//     death      a live cell with fewer dies of loneliness, and one with more dies of crowding
//
// That is written B3/S23. Other counts make other games, such as HighLife, B36/S23.
//
// Part 1 does this for one cell, part 2 for 64 cells at once, and part 3 for a block of a field.
//
// The code is built once for each instruction set: every file in kernels/cpu/ chooses a type `vec`, and
// includes this one. Read `vec` as uint64_t, which it is by default. A wider one is several such words side
// by side, and the same operators work on all of them at once.
#include "base/vector.h"
#include "cells/block.h"

// ---- 1. One cell ----

// A rule is two sets of counts, each kept as bits: bit n is set if the count n is in the set.
static const life_counts CONWAY = {.birth = 1 << 3, .survival = 1 << 2 | 1 << 3};

// Whether a cell is alive in the next generation. rules/table.c asks this about every case, and a
// rule's circuit is built from the answers.
INLINE bool next_state(life_counts rule, bool alive, int neighbours) {
    bool is_born = !alive && (rule.birth >> neighbours & 1);
    bool survives = alive && (rule.survival >> neighbours & 1);
    return is_born || survives;
}

INLINE bool is_conways(life_counts rule) {
    return rule.birth == CONWAY.birth && rule.survival == CONWAY.survival;
}

// ---- 2. Sixty-four cells at once ----
//
// A word holds 64 cells of a row, a bit for each, and one & | or ^ acts on all 64. So the neighbours are
// counted as a circuit would add: in binary, with one word for the ones digit of every cell's count, and
// another for the twos digit. Here are five columns of a glider, as the middle row finds its next state:
//
//     the cells     each row's sums of three    their ones digits    their twos digits
//     . . # . .     0 1 1 1 0                   0 1 1 1 0            0 0 0 0 0
//     . . . # .     0 0 1 0 1  (sides only)     0 0 1 0 1            0 0 0 0 0
//     . # # # .     1 2 3 2 1                   1 0 1 0 1            0 1 1 1 0
//                   ---------                   ---------
//     neighbours    1 3 5 3 2            odd    1 1 1 1 0     carry  0 0 1 0 1
//
// Adding the three ones digits says whether the count is odd, and carries a two. That leaves four digits
// worth two each, and a count is 2 or 3 just if exactly one of them is set. It is 3 if it is also odd.
//
//     exactly one two        0 1 0 1 1
//     odd, or alive now      1 1 1 1 0
//     both: the next row     . # . # .     one cell is born, and one survives

// Three bits add up to a number from 0 to 3, whose ones digit is their parity and whose twos digit is their
// majority. AVX-512 has an instruction for any function of three inputs, which is given as its truth table.
#ifndef HAS_GATE3
INLINE vec parity(vec a, vec b, vec c) { return a ^ c ^ b; }
INLINE vec majority(vec a, vec b, vec c) { return (a & c) | ((a ^ c) & b); }
#else
INLINE vec parity(vec a, vec b, vec c) { return GATE3(a, b, c, 0x96); }
INLINE vec majority(vec a, vec b, vec c) { return GATE3(a, b, c, 0xe8); }
#endif

// A row of cells with its sums of three. They are worked out once, and serve three rows of the result.
typedef struct {
    vec west;
    vec cell;
    vec east;
    vec ones;
    vec twos;
    vec side_ones;  // the sums without the cell itself
    vec side_twos;
} row_sum;

// `west` and `east` hold the neighbour on that side of each cell.
INLINE row_sum sum_row(vec west, vec cell, vec east) {
    row_sum sum = {.cell = cell,
                   .ones = parity(west, cell, east),
                   .twos = majority(west, cell, east),
                   .side_ones = west ^ east,
                   .side_twos = west & east};
    sum.west = west;  // only a diagram needs these two
    sum.east = east;
    return sum;
}

// Column x is bit x, so a shift by one puts each cell's neighbour in its place. The cell at the end of the
// word gets its neighbour from the next word. (Adding a word to itself is a shift that more of a processor's
// units can do.)
#ifndef HAS_TWO_WORD_SHIFTS
INLINE vec from_west(vec cells, vec west_word) { return (cells + cells) | west_word >> 63; }
INLINE vec from_east(vec cells, vec east_word) { return cells >> 1 | east_word << 63; }
#endif

// For a row that ends with its word. The two end cells come out wrong, so the caller must not need them.
INLINE row_sum sum_alone(vec cells) { return sum_row(cells + cells, cells, cells >> 1); }

// The example above. With the sums of one new row it takes 19 gates, however many cells a vector holds.
INLINE vec nineteen_gates(row_sum above, row_sum row, row_sum below) {
    vec odd = parity(above.ones, row.side_ones, below.ones);
    vec carry = majority(above.ones, row.side_ones, below.ones);
    vec one_or_three_twos = above.twos ^ below.twos ^ row.side_twos ^ carry;
    vec a_pair_of_twos = (above.twos & below.twos) | (row.side_twos & carry);
    return one_or_three_twos & ~a_pair_of_twos & (odd | row.cell);
}

#ifndef HAS_GATE3
INLINE vec life_gates(row_sum above, row_sum row, row_sum below) { return nineteen_gates(above, row, below); }
#else
// Nine gates, on a total that includes the cell itself. The last three truth tables were found by search, and
// are tested on all 512 neighbourhoods.
INLINE vec life_gates(row_sum above, row_sum row, row_sum below) {
    vec odd = parity(above.ones, row.ones, below.ones);
    vec carry = majority(above.ones, row.ones, below.ones);
    vec twos = parity(above.twos, row.twos, below.twos);
    vec fours = majority(above.twos, row.twos, below.twos);
    return GATE3(odd, GATE3(carry, twos, fours, 0xbc), GATE3(odd, fours, row.cell, 0xca), 0x42);
}
#endif

// terms[0] ^ terms[1] a ^ terms[2] b ^ terms[3] a b, where letters side by side are joined by &.
INLINE vec four_terms(const vec *terms, vec a, vec b) {
    return xor_and(xor_and(terms[0], terms[1], a), xor_and(terms[2], terms[3], a), b);
}

// Any other counts need the whole total of the 3x3 cells, as four digits. The `terms` then say what to make
// of them: rules/circuit.h shows how. A rule that is more than counts is stepped by kernels/decide.h instead.
INLINE vec any_rule_gates(const vec *terms, row_sum above, row_sum row, row_sum below) {
    vec ones = parity(above.ones, row.ones, below.ones);
    vec carry = majority(above.ones, row.ones, below.ones);
    vec upper_twos = parity(above.twos, row.twos, below.twos);
    vec upper_fours = majority(above.twos, row.twos, below.twos);
    vec twos = carry ^ upper_twos;
    vec fours = xor_and(upper_fours, carry, upper_twos);
    vec eights = upper_fours & ~fours;
    vec below_four = xor_and(four_terms(terms, row.cell, ones), four_terms(terms + 4, row.cell, ones), twos);
    vec with_four =
        xor_and(four_terms(terms + 8, row.cell, ones), four_terms(terms + 12, row.cell, ones), twos);
    return xor_and(xor_and(below_four, with_four, fours), xor_and(terms[16], terms[17], ones), eights);
}

// `terms` is NULL for B3/S23. Each loop is inlined once for either case, so the test costs nothing.
INLINE vec next_row(const vec *terms, row_sum above, row_sum row, row_sum below) {
    return terms == NULL ? life_gates(above, row, below) : any_rule_gates(terms, above, row, below);
}

// ---- 3. A block of a field ----
//
// A block is columns of words, as cells/block.h draws it. The loop walks down one column after another, and
// keeps the sums of the last two rows, so each step loads one new row and stores one. It knows nothing of the
// field's edges: the block's rim comes out wrong, and engines/field/ has put spare cells there.

// Where the cells beside a word's cells are.
typedef enum {
    SIDES_IN_WORD,   // a block's only column needs nothing from beside it
    SIDES_SHIFTED,   // in the word, but for one from each column beside it
    SIDES_IN_PLACE,  // the same bits of the columns beside it, as in a bit-sliced batch
} sides;

typedef struct {
    const uint64_t *west;
    const uint64_t *middle;
    const uint64_t *east;
    uint64_t *out;  // for the middle column's next generation
    sides beside;
} column_set;

INLINE row_sum sum_at(column_set columns, int64_t at) {
    vec cell = load(columns.middle + at);
    vec west = load(columns.west + at);
    vec east = load(columns.east + at);
    return columns.beside == SIDES_IN_WORD   ? sum_alone(cell)
           : columns.beside == SIDES_SHIFTED ? sum_row(from_west(cell, west), cell, from_east(cell, east))
                                             : sum_row(west, cell, east);
}

// Steps the rows at the words from `at` to `last`. `above` and `bottom` are the rows beyond those two.
INLINE void step_downwards(const vec *terms, column_set columns, int64_t at, int64_t last, row_sum above,
                           row_sum bottom) {
    row_sum row = sum_at(columns, at);
    // This is the second loop, three rows at a time, so that the sums change roles without being copied.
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

// Steps as many of the column's eight lanes at a time as a vector holds. Above a lane's first row is the last
// row of the lane before, which is in the last line, one word earlier. Below its last row it is the reverse.
INLINE void step_column(const vec *terms, column_set columns, int64_t lines) {
    int64_t last = (lines - 1) * LINE_WORDS;
    row_sum top = sum_at(columns, last - 1);
    for (int64_t lane = 0; lane < LINE_WORDS; lane += VEC_WORDS) {
        row_sum next_top = lane + VEC_WORDS < LINE_WORDS ? sum_at(columns, last + lane + VEC_WORDS - 1) : top;
        step_downwards(terms, columns, lane, last + lane, top, sum_at(columns, lane + 1));
        top = next_top;
    }
}

// A new column cannot replace its old self, which the next column still has to read. But the column before it
// has just been read for the last time, so the result goes there, and no second copy of the block is needed.
// The block drifts by a column, and drifts back in the next generation:
//
//     before              [  ][A ][B ][C ]
//     after drift = -1    [A'][B'][C'][  ]     A first, then B, then C
//     after drift = +1    [  ][A"][B"][C"]     C first, then B, then A
INLINE column_set nth_to_step(block cells, int64_t n, int drift) {
    int64_t stride = cells.lines * LINE_WORDS;
    int64_t column = drift < 0 ? n : cells.columns - 1 - n;
    uint64_t *middle = cells.words + column * stride;
    column_set columns = {.west = column > 0 ? middle - stride : middle,
                          .middle = middle,
                          .east = column + 1 < cells.columns ? middle + stride : middle,
                          .out = middle + drift * stride,
                          .beside = SIDES_SHIFTED};
    return columns;
}

// One generation.
INLINE void step_columns(const vec *terms, block cells, int drift) {
    for (int64_t n = 0; n < cells.columns; n++) {
        step_column(terms, nth_to_step(cells, n, drift), cells.lines);
    }
}
