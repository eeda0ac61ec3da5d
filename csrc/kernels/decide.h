// Steps any table of the 512 neighbourhoods: by running through its decision diagram (rules/circuit.h), or by
// looking it up (look_up.h), whichever is quicker.
#ifndef CSRC_KERNELS_DECIDE_H_
#define CSRC_KERNELS_DECIDE_H_

#include "kernels/look_up.h"

// Reading a decision costs more than making it for one vector, so each is made for a strip of eight. A strip
// is copied out three times, shifted so that the western and the eastern neighbours stand in the cells' own
// places. With one more row above and below, each of the nine places is then just an offset:
//
//                  west   middle   east
//     row above     0       1       2      the neighbours of the first row...
//     first row     3       4       5
//     second row    6       7       8      ...and one row further down, those of the second

enum { STRIP_ROWS = 8, ROW_BELOW_STRIP = STRIP_ROWS + 1, SPARE_ROW = STRIP_ROWS + 2 };

// A row is one vector, or a line of several. For interleaved fields, there are three rows of eight.
enum { VECTORS_IN_LINES = (SPARE_ROW + 1) * LINE_WORDS / VEC_WORDS };

typedef struct {
    vec sides[3][VECTORS_IN_LINES > 3 * STRIP_ROWS ? VECTORS_IN_LINES : 3 * STRIP_ROWS];
    vec slots[MOST_SLOTS][STRIP_ROWS];
} strip;

// A column of rows, and the rows beyond its two ends.
typedef struct {
    column_set rows;
    column_set above;
    column_set below;
    int64_t count;
    bool is_transposed;  // the column runs along x, so its sides are to the north and the south
} rimmed_column;

// The slots are not cleared, since that would take longer than a small job.
INLINE void begin_strips(strip *work) {
    for (int n = 0; n < STRIP_ROWS; n++) {
        work->slots[SLOT_OF_DEAD][n] = broadcast(0);
        work->slots[SLOT_OF_ALIVE][n] = broadcast(UINT64_MAX);
    }
}

// The level's cells stay in registers, so a decision is two loads, a gate and a store.
INLINE void decide_level(const decision *first, const decision *end, const vec *looked_at, strip *work) {
    vec cells[STRIP_ROWS];
#pragma GCC unroll 8
    for (int n = 0; n < STRIP_ROWS; n++) {
        cells[n] = looked_at[n];
    }
    for (const decision *next = first; next < end; next++) {
        const vec *if_dead = work->slots[next->if_dead];
        const vec *if_alive = work->slots[next->if_alive];
        vec *gives = work->slots[next->gives];
#pragma GCC unroll 8
        for (int n = 0; n < STRIP_ROWS; n++) {
            gives[n] = choose(cells[n], if_alive[n], if_dead[n]);
        }
    }
}

// The next states of eight vectors, from `at` on. A row has `parts` of them.
INLINE const vec *decide(const diagram *rule, strip *work, int64_t at, int parts, bool is_transposed) {
    const decision *first = rule->decisions;
    for (int n = 0; n < PLACES; n++) {
        int place = rule->levels[n].place;
        int side = is_transposed ? place / 3 : place % 3;
        int row = is_transposed ? place % 3 : place / 3;
        const decision *end = rule->decisions + rule->levels[n].end;
        if (first < end) {
            decide_level(first, end, work->sides[side] + row * parts + at, work);
        }
        first = end;
    }
    return work->slots[rule->answer];
}

// The same, by whichever way is quicker. Looking up works only where a cell's western and eastern neighbours
// are the bits beside it, which in a transposed column they are not.
INLINE const vec *next_vectors(const circuit *rule, strip *work, int64_t at, int parts, bool is_transposed) {
#ifdef HAS_BYTE_LOOK_UP
    if (!is_transposed && diagram_size(&rule->decisions) > DECISIONS_PER_LOOK_UP) {
        for (int n = 0; n < parts; n++) {
            look_up_column(
                rule, (looked_up_column){work->sides[0] + at + n, work->sides[2] + at + n,
                                         work->slots[MOST_SLOTS - 1] + n, parts, STRIP_ROWS / parts, false});
        }
        return work->slots[MOST_SLOTS - 1];
    }
#endif
    return decide(&rule->decisions, work, at, parts, is_transposed);
}

INLINE void fetch_row(strip *work, int64_t row, column_set source, int64_t source_row, int parts) {
    for (int part = 0; part < parts; part++) {
        row_sum fetched = sum_at(source, (source_row * parts + part) * VEC_WORDS);
        work->sides[0][row * parts + part] = fetched.west;
        work->sides[1][row * parts + part] = fetched.cell;
        work->sides[2][row * parts + part] = fetched.east;
    }
}

INLINE void copy_row(strip *work, int64_t to, int64_t from, int parts) {
    for (int n = 0; n < 3 * parts; n++) {
        work->sides[n / parts][to * parts + n % parts] = work->sides[n / parts][from * parts + n % parts];
    }
}

INLINE void decide_strip(const circuit *rule, strip *work, const rimmed_column *column, int64_t first,
                         int parts) {
    int64_t rows = column->count - first < STRIP_ROWS ? column->count - first : STRIP_ROWS;
    for (int64_t row = 1; row <= STRIP_ROWS; row++) {
        if (first + row < column->count) {
            fetch_row(work, row + 1, column->rows, first + row, parts);
        } else {
            copy_row(work, row + 1, SPARE_ROW, parts);
        }
    }
    for (int64_t at = 0; at < rows * parts; at += STRIP_ROWS) {
        const vec *next = next_vectors(rule, work, at, parts, column->is_transposed);
        for (int64_t n = 0; n < STRIP_ROWS && at + n < rows * parts; n++) {
            store(column->rows.out + (first * parts + at + n) * VEC_WORDS, next[n]);
        }
    }
}

// One generation. No row is read again once a result has been stored over it, so the results may replace the
// column or one of its sides.
INLINE void decide_column(const circuit *rule, strip *work, rimmed_column column, int parts) {
    fetch_row(work, 0, column.above, 0, parts);
    fetch_row(work, 1, column.rows, 0, parts);
    fetch_row(work, SPARE_ROW, column.below, 0, parts);
    for (int64_t first = 0; first < column.count; first += STRIP_ROWS) {
        decide_strip(rule, work, &column, first, parts);
        copy_row(work, 0, STRIP_ROWS, parts);
        copy_row(work, 1, ROW_BELOW_STRIP, parts);
    }
}

// The same columns, from some words further on.
INLINE column_set columns_from(column_set columns, int64_t at) {
    column_set moved = {columns.west + at, columns.middle + at, columns.east + at, NULL, columns.beside};
    return moved;
}

// One generation in place, of rows that end with their words.
INLINE void decide_rows(const circuit *rule, strip *work, vec *rows, int count) {
#ifdef HAS_BYTE_LOOK_UP
    (void)work;
    look_up_column(rule, (looked_up_column){rows - 1, rows - 1, rows, 1, count, true});
#else
    uint64_t *first = (void *)rows;
    column_set only = {first, first, first, first, SIDES_IN_WORD};
    rimmed_column column = {only, columns_from(only, -VEC_WORDS), columns_from(only, count * VEC_WORDS),
                            count, false};
    decide_column(rule, work, column, 1);
#endif
}

// A column of a block, whose lanes join as step_column tells.
INLINE void decide_lanes(const circuit *rule, strip *work, column_set columns, int64_t lines) {
    rimmed_column column = {columns, columns_from(columns, (lines - 1) * LINE_WORDS - 1),
                            columns_from(columns, 1), lines, false};
    decide_column(rule, work, column, LINE_WORDS / VEC_WORDS);
}

#endif  // CSRC_KERNELS_DECIDE_H_
