// Steps a block that is folded, has an elementary rule, or is counted on the way: see cells/block.h.
#ifndef CSRC_KERNELS_STEP_BLOCK_WITH_H_
#define CSRC_KERNELS_STEP_BLOCK_WITH_H_

#include "kernels/decide.h"

// ---- Counting ----

#ifdef HAS_WORD_COUNTS
typedef vec bit_count;  // for each word apart
#else
typedef uint64_t bit_count;
INLINE bit_count count_each_word(uint64_t word) { return (uint64_t)__builtin_popcountll(word); }
#endif

enum { WORDS_COUNTED = sizeof(bit_count) / 8 };

typedef struct {
    bit_count alive;
    bit_count born;
} lane_counts;

INLINE bit_count load_to_count(const uint64_t *words) {
    bit_count loaded;
    memcpy(&loaded, words, sizeof loaded);
    return loaded;
}

// `across` has a mask for each lane.
INLINE void count_lines(const uint64_t *across, const uint64_t *rows, column_set stepped, int64_t lines,
                        lane_counts *counts) {
    lane_counts found = *counts;
    for (int64_t lane = 0; lane < LINE_WORDS; lane += WORDS_COUNTED) {
        const bit_count mask = load_to_count(across + lane);
#pragma GCC unroll 2
        for (int64_t at = lane; at < lines * LINE_WORDS; at += LINE_WORDS) {
            bit_count alive = load_to_count(stepped.out + at) & load_to_count(rows + at) & mask;
            found.alive += count_each_word(alive);
            found.born += count_each_word(alive & ~load_to_count(stepped.middle + at));
        }
    }
    *counts = found;
}

// Of a column that has just been stepped. Its old cells last until the next one is.
INLINE void count_column(const block_part *own, int64_t column, column_set stepped, int64_t lines,
                         lane_counts *counts) {
    const int64_t x = 64 * column;
    uint64_t across[LINE_WORDS];
    if (x < own->left || x + 64 > own->rights[LINE_WORDS - 1]) {
        for (int lane = 0; lane < LINE_WORDS; lane++) {
            across[lane] = low_bits(max_i64(own->rights[lane] - x, 0)) & ~low_bits(max_i64(own->left - x, 0));
        }
        count_lines(across, own->rows, stepped, lines, counts);
    } else {
        count_lines(memset(across, UINT8_MAX, sizeof across), own->rows, stepped, lines, counts);
    }
}

// ---- Rows that do not see each other ----

// The rule as an exclusive-or of products, as in rules/circuit.h. Bits 4, 2 and 1 of a term's number stand
// for the west, the cell and the east.
INLINE wide_circuit row_circuit(unsigned row_rule) {
    wide_circuit rule = {0};
    unsigned products = row_rule ^ (row_rule & 0x55) << 1;
    products ^= (products & 0x33) << 2;
    products ^= (products & 0x0f) << 4;
    for (int n = 0; n < 8; n++) {
        rule.terms[n] = broadcast(products >> n & 1 ? UINT64_MAX : 0);
    }
    return rule;
}

INLINE vec next_in_row(const vec *terms, vec west, vec cell, vec east) {
    return xor_and(four_terms(terms, east, cell), four_terms(terms + 4, east, cell), west);
}

INLINE void step_rows_apart(const vec *terms, column_set columns, int64_t lines) {
    for (int64_t at = 0; at < lines * LINE_WORDS; at += VEC_WORDS) {
        row_sum row = sum_at(columns, at);
        store(columns.out + at, next_in_row(terms, row.west, row.cell, row.east));
    }
}

// `lines` is the block's, and a constant if it is 1.
INLINE void step_elementary(const block_step job, int64_t lines, lane_counts *counts) {
    const block cells = {job.cells.words, job.cells.columns, lines};
    const block_part none = {0};
    const block_part own = job.counted != NULL ? *job.counted : none;
    lane_counts found = *counts;
    const wide_circuit rule = row_circuit(job.row_rule);
    for (int64_t n = 0; n < cells.columns; n++) {
        column_set columns = nth_to_step(cells, n, job.drift);
        step_rows_apart(rule.terms, columns, lines);
        if (job.counted != NULL) {
            count_column(&own, job.drift < 0 ? n : cells.columns - 1 - n, columns, lines, &found);
        }
    }
    *counts = found;
}

// A block of one line is walked along its row instead, so that each word is loaded only once.
INLINE void step_along_row(block cells, unsigned row_rule, int drift) {
    const int64_t stride = (int64_t)-drift * LINE_WORDS;
    const wide_circuit rule = row_circuit(row_rule);
    for (int64_t lane = 0; lane < LINE_WORDS; lane += VEC_WORDS) {
        uint64_t *at = cells.words + (drift < 0 ? 0 : cells.columns - 1) * LINE_WORDS + lane;
        vec cell = load(at);
        vec behind = cell;
#pragma GCC unroll 4
        for (int64_t left = cells.columns - 1; left > 0; left--, at += stride) {
            vec ahead = load(at + stride);
            store(at - stride, next_in_row(rule.terms, from_west(cell, drift < 0 ? behind : ahead), cell,
                                           from_east(cell, drift < 0 ? ahead : behind)));
            behind = cell;
            cell = ahead;
        }
        store(at - stride, next_in_row(rule.terms, from_west(cell, behind), cell, from_east(cell, behind)));
    }
}

// ---- Any other block ----

INLINE void step_column_of(const block_step *job, const vec *terms, column_set columns) {
    const row_sum dead = {0};
    const int64_t last = (job->cells.lines - 1) * LINE_WORDS;
    for (int64_t lane = 0; job->is_folded && lane < LINE_WORDS; lane += VEC_WORDS) {
        step_downwards(terms, columns, lane, last + lane, job->wraps ? sum_at(columns, last + lane) : dead,
                       job->wraps ? sum_at(columns, lane) : dead);
    }
    if (!job->is_folded) {
        step_column(terms, columns, job->cells.lines);
    }
}

INLINE rimmed_column rimmed_in(const block_step *job, column_set columns) {
    static const uint64_t EMPTY[LINE_WORDS] = {0};
    const column_set dead = {EMPTY, EMPTY, EMPTY, NULL, SIDES_SHIFTED};
    const int64_t aside = !job->is_folded;  // to the lane before, and the lane after
    const bool is_rimmed = job->wraps || !job->is_folded;
    rimmed_column column = {
        columns, is_rimmed ? columns_from(columns, (job->cells.lines - 1) * LINE_WORDS - aside) : dead,
        is_rimmed ? columns_from(columns, aside) : dead, job->cells.lines, false};
    return column;
}

SEPARATE void step_each_column(const circuit *rule, const block_step job, lane_counts *counts) {
    const wide_circuit wide = widen(rule);
    strip work;
    begin_strips(&work);
    for (int64_t n = 0; n < job.cells.columns; n++) {
        column_set columns = nth_to_step(job.cells, n, job.drift);
        if (rule->kind == GATES_OF_LIFE) {
            step_column_of(&job, NULL, columns);
        } else if (rule->kind == GATES_OF_COUNTS) {
            step_column_of(&job, wide.terms, columns);
        } else {
            decide_column(rule, &work, rimmed_in(&job, columns), LINE_WORDS / VEC_WORDS);
        }
        if (job.counted != NULL) {
            count_column(job.counted, job.drift < 0 ? n : job.cells.columns - 1 - n, columns, job.cells.lines,
                         counts);
        }
    }
}

static KERNEL_TARGET step_count step_block_with(const circuit *rule, const block_step *job) {
    lane_counts counts = {0};
    if (!job->is_elementary) {
        step_each_column(rule, *job, &counts);
    } else if (job->cells.lines > 1) {
        step_elementary(*job, job->cells.lines, &counts);
    } else if (job->counted != NULL) {
        step_elementary(*job, 1, &counts);
    } else if (job->drift < 0) {
        step_along_row(job->cells, job->row_rule, -1);
    } else {
        step_along_row(job->cells, job->row_rule, 1);
    }
    uint64_t words[2][WORDS_COUNTED];
    memcpy(words, &counts, sizeof words);
    step_count total = {0};
    for (int n = 0; n < WORDS_COUNTED; n++) {
        total.alive += (int64_t)words[0][n];
        total.born += (int64_t)words[1][n];
    }
    return total;
}

#endif  // CSRC_KERNELS_STEP_BLOCK_WITH_H_
