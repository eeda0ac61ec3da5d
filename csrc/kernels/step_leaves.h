// HashLife's base case: the middle of four leaves, some generations on. They make 64x64 cells in eight lines,
// of which line n has the rows n, n + 8, n + 16...
#ifndef CSRC_KERNELS_STEP_LEAVES_H_
#define CSRC_KERNELS_STEP_LEAVES_H_

#include "kernels/decide.h"

enum { QUAD_LINES = 8, LEAF_BANDS = 4, LANES_PER_WORD = 2 };

// ---- A line in registers ----
//
// Its sixteen lanes have 32 bits each. It stays in registers only if the loops over its parts are unrolled.

enum { LINE_LANES = 16, PARTS = LINE_WORDS / VEC_WORDS };

typedef struct {
    vec parts[PARTS];
} line;

INLINE void store_line(void *address, line value) {
#pragma GCC unroll 8
    for (int n = 0; n < PARTS; n++) {
        store((vec *)address + n, value.parts[n]);
    }
}

INLINE vec part_or_zero(line value, int n) { return n >= 0 && n < PARTS ? value.parts[n] : broadcast(0); }

// Lane n becomes lane n + `by` of the old line, or zero if there is none.
INLINE line slide(line value, int by) {
    int whole = (by + LINE_LANES) / VEC_LANES - PARTS;
    int rest = (by + LINE_LANES) % VEC_LANES;
    line slid = {0};
#pragma GCC unroll 8
    for (int n = 0; n < PARTS; n++) {
        vec low = part_or_zero(value, n + whole);
        slid.parts[n] = rest == 0 ? low : align_lanes(low, part_or_zero(value, n + whole + 1), rest);
    }
    return slid;
}

typedef struct {
    line cell;
    line ones;
    line twos;
    line side_ones;
    line side_twos;
} line_sum;

INLINE line_sum sum_line(line cells) {
    line_sum sums = {.cell = cells};
#pragma GCC unroll 8
    for (int n = 0; n < PARTS; n++) {
        row_sum sum = sum_alone(cells.parts[n]);
        sums.ones.parts[n] = sum.ones;
        sums.twos.parts[n] = sum.twos;
        sums.side_ones.parts[n] = sum.side_ones;
        sums.side_twos.parts[n] = sum.side_twos;
    }
    return sums;
}

// Only for rows above or below, of which a B/S rule's gates read nothing but the whole sum.
INLINE line_sum slide_sum(line_sum sums, int by) {
    line_sum slid = {.ones = slide(sums.ones, by), .twos = slide(sums.twos, by)};
    return slid;
}

INLINE row_sum part_of(const line_sum *sums, int n) {
    row_sum sum = {.cell = sums->cell.parts[n],
                   .ones = sums->ones.parts[n],
                   .twos = sums->twos.parts[n],
                   .side_ones = sums->side_ones.parts[n],
                   .side_twos = sums->side_twos.parts[n]};
    return sum;
}

INLINE line next_line(const vec *terms, line_sum above, line_sum rows, line_sum below) {
    line next = {0};
#pragma GCC unroll 8
    for (int n = 0; n < PARTS; n++) {
        next.parts[n] = next_row(terms, part_of(&above, n), part_of(&rows, n), part_of(&below, n));
    }
    return next;
}

// ---- Every row, by gates ----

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

// ---- Only the light cone, by gates ----
//
// Each generation, one more row at the top and at the bottom is too far out to matter. To leave those out,
// the rows are counted from the middle, up in one half of a vector and down in the other, since the gates
// cannot tell up from down. Each half has an inner and an outer word, and these are the rows that they hold:
//
//     vector        0    1   ...   13   14   15             0    1    2   ...   13
//     inner word    0    1   ...   13   14   15     then    0    1    2   ...   13
//     outer word   16   17   ...   29   30   31            14   15   16   ...   27

#ifdef HAS_FOUR_WORDS

enum { CONE_VECTORS = 16, GENERATIONS_PER_SHRINK = 4 };

INLINE void join_from_middle(const leaf *const leaves[4], vec rows[CONE_VECTORS]) {
#pragma GCC unroll 8
    for (int n = 0; n < QUAD_LINES; n++) {
        int up = (QUAD_LINES - 1 - n) * LEAF_BANDS;
        int down = n * LEAF_BANDS;
        vec west = load_granules((const uint32_t *[]){leaves[0]->rows + up, leaves[2]->rows + down}, 0);
        vec east = load_granules((const uint32_t *[]){leaves[1]->rows + up, leaves[3]->rows + down}, 0);
        vec low = zip_low(west, east);
        vec high = zip_high(west, east);
        rows[n] = (vec){high[1], low[1], low[2], high[2]};
        rows[n + QUAD_LINES] = (vec){high[0], low[0], low[3], high[3]};
    }
}

// From `count` vectors to two fewer.
INLINE void shrink_cone(vec rows[CONE_VECTORS], int count) {
    const vec last[2] = {rows[count - 2], rows[count - 1]};
#pragma GCC unroll 14
    for (int n = count - 3; n >= 2; n--) {
        rows[n] = (vec){rows[n][0], rows[n - 2][1], rows[n][2], rows[n - 2][3]};
    }
    rows[1] = (vec){rows[1][0], last[1][0], rows[1][2], last[1][2]};
    rows[0] = (vec){rows[0][0], last[0][0], rows[0][2], last[0][2]};
}

// With eight vectors left, they are just the middle's rows.
INLINE void cut_from_middle(const vec rows[CONE_VECTORS], leaf *middle) {
#pragma GCC unroll 8
    for (int n = 0; n < QUAD_LINES; n++) {
        vec up = rows[QUAD_LINES - 1 - n];
        vec four = (vec){up[1], up[0], rows[n][2], rows[n][3]} >> LEAF_SIDE / 2;
        narrow_words(middle->rows + n * LEAF_BANDS, four);
    }
}

INLINE void step_by_gates(const wide_circuit turns[2], const leaf *const leaves[4], int generations,
                          leaf *middle) {
    vec with_ends[CONE_VECTORS + 2];
    vec *rows = with_ends + 1;
    int done = 0;
    join_from_middle(leaves, rows);
#pragma GCC unroll 4
    for (int count = CONE_VECTORS; count > QUAD_LINES; count -= 2) {
        for (; generations - done > (count - 2 - QUAD_LINES) / 2 * GENERATIONS_PER_SHRINK; done++) {
            vec first = rows[0];
            vec last = rows[count - 1];
            rows[-1] = (vec){first[2], last[0], first[0], last[2]};
            rows[count] = (vec){first[1], first[1], first[3], first[3]};
            step_two_by_two(terms_in_turn(turns, done), rows, rows, count);
        }
        shrink_cone(rows, count);
    }
    cut_from_middle(rows, middle);
}

#else

INLINE void step_by_gates(const wide_circuit turns[2], const leaf *const leaves[4], int generations,
                          leaf *middle) {
    line lines[QUAD_LINES] = {0};
    join_leaves(leaves, lines);
    step_quad(turns, lines, generations);
    cut_middle(lines, middle);
}

#endif

// ---- Only the rows that are awake ----
//
// For any table, where a look-up costs so much that it pays to step only some rows.
// A row is awake if it, or one beside it, differs from two generations ago. Any other is about to repeat
// itself, and its next state is already in the other of two buffers. Cells too far out to reach the middle in
// the generations that remain wake nothing, and may come out wrong.

#ifdef HAS_SLOW_BYTE_LOOK_UP

enum { QUAD_ROWS = 2 * LEAF_SIDE, RIM_ROWS = LEAF_SIDE / 2 };

// The rows, or the columns, that can reach the middle in so many generations.
INLINE uint64_t within_reach(int generations) {
    int beyond = RIM_ROWS - generations;
    return UINT64_MAX << 2 * beyond >> beyond;
}

// Returns a bit for each row that is not empty.
INLINE uint64_t join_in_order(const leaf *const leaves[4], uint64_t *rows) {
    uint64_t occupied = 0;
#pragma GCC unroll 64
    for (int y = 0; y < QUAD_ROWS; y++) {
        rows[y] = row_of_leaves(leaves, y);
        occupied |= (uint64_t)(rows[y] != 0) << y;
    }
    return occupied;
}

// One generation. Returns a bit for each row in which it changed the `columns` of `next`.
INLINE uint64_t look_up_awake(const circuit *rule, const uint64_t *now, uint64_t *next, uint64_t awake,
                              uint64_t columns) {
    const byte_table table = load_table(rule->packed);
    uint64_t changed = 0;
    while (awake != 0) {
        int y = __builtin_ctzll(awake);
        const vec rows[3] = {load(now + y - 1), load(now + y), load(now + y + 1)};
        const vec west[3] = {rows[0] << 1, rows[1] << 1, rows[2] << 1};
        const vec east[3] = {rows[0] >> 1, rows[1] >> 1, rows[2] >> 1};
        vec found = look_up(table, west, east);
        changed |= nonzero_words((found ^ load(next + y)) & columns) << y;
        store(next + y, found);
        awake &= ~(low_bits(VEC_WORDS) << y);
    }
    return changed;
}

// The generations before the first are taken to be empty. So the first cells count as a change twice: when
// they appear, and two generations later, when their buffer is written again.
INLINE void step_awake_rows(circuit_turns turns, const leaf *const leaves[4], int generations, leaf *middle) {
    uint64_t buffers[2][QUAD_ROWS + VEC_WORDS] = {0};
    uint64_t first_cells = join_in_order(leaves, buffers[0]);
    uint64_t changed = 0;
    for (int done = 0; done < generations; done++) {
        uint64_t needed = within_reach(generations - done - 1);
        changed |= done < 2 ? first_cells : 0;
        uint64_t awake = (changed << 1 | changed | changed >> 1) & needed;
        changed = look_up_awake(turns.of[done % 2], buffers[done % 2], buffers[1 - done % 2], awake, needed);
        changed &= needed;
    }
    for (int y = 0; y < LEAF_SIDE; y++) {
        middle->rows[leaf_row(y)] = (uint32_t)(buffers[generations % 2][RIM_ROWS + y] >> RIM_ROWS);
    }
}

#endif

// ---- Choosing the way ----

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

static KERNEL_TARGET void step_leaves(circuit_turns turns, const leaf *const leaves[4], int generations,
                                      leaf *middle) {
    if (generations == 0) {
        line lines[QUAD_LINES] = {0};
        join_leaves(leaves, lines);
        cut_middle(lines, middle);
    } else if (turns.of[0]->kind == GATES_OF_LIFE) {
        step_by_gates(NULL, leaves, generations, middle);
    } else if (turns.of[0]->kind == GATES_OF_COUNTS) {
        wide_circuit wide[2] = {widen(turns.of[0]), widen(turns.of[1])};
        step_by_gates(wide, leaves, generations, middle);
    } else {
        decide_leaves(turns, leaves, generations, middle);
    }
}

#endif  // CSRC_KERNELS_STEP_LEAVES_H_
