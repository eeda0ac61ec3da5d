// The loops for a bit-sliced batch (cells/bitsliced.h): stepping it, counting and comparing its fields, and
// taking them out.
#ifndef CSRC_KERNELS_STEP_BITSLICED_H_
#define CSRC_KERNELS_STEP_BITSLICED_H_

#include "kernels/decide.h"

// ---- Stepping ----

// A field's rows are walked as a block's columns are, with x and y exchanged. That is all the same to a B/S
// rule, and a diagram is told of it.
INLINE column_set rows_around(bitsliced_batch fields, int64_t y) {
    int64_t stride = fields.width * LINE_WORDS;
    int64_t around = fields.wraps ? fields.height * stride : 0;
    const uint64_t *middle = fields.before + y * stride;
    column_set rows = {middle - stride + (y == 0 ? around : 0), middle,
                       middle + stride - (y + 1 == fields.height ? around : 0), fields.after + y * stride,
                       SIDES_IN_PLACE};
    return rows;
}

// `parts` has the terms for each vector of a line. Life has none.
INLINE void step_field_rows(const wide_circuit *parts, bitsliced_batch fields) {
    const row_sum dead = {0};
    int64_t last = (fields.width - 1) * LINE_WORDS;
    for (int64_t y = 0; y < fields.height; y++) {
        column_set rows = rows_around(fields, y);
        for (int64_t at = 0; at < LINE_WORDS; at += VEC_WORDS) {
            const vec *terms = parts != NULL ? parts[at / VEC_WORDS].terms : NULL;
            step_downwards(terms, rows, at, last + at, fields.wraps ? sum_at(rows, last + at) : dead,
                           fields.wraps ? sum_at(rows, at) : dead);
        }
    }
}

SEPARATE void decide_bitsliced(const circuit *rule, bitsliced_batch fields) {
    const uint64_t empty[LINE_WORDS] = {0};
    const column_set dead = {empty, empty, empty, NULL, SIDES_IN_PLACE};
    strip work;
    begin_strips(&work);
    for (int64_t y = 0; y < fields.height; y++) {
        column_set rows = rows_around(fields, y);
        rimmed_column row = {rows, fields.wraps ? columns_from(rows, (fields.width - 1) * LINE_WORDS) : dead,
                             fields.wraps ? rows : dead, fields.width, true};
        decide_column(rule, &work, row, LINE_WORDS / VEC_WORDS);
    }
}

INLINE void step_by_terms(const circuit *rule, bitsliced_batch fields) {
    wide_circuit parts[LINE_WORDS / VEC_WORDS];
    for (int at = 0; at < LINE_WORDS; at += VEC_WORDS) {
        for (int n = 0; n < CIRCUIT_TERMS; n++) {
            parts[at / VEC_WORDS].terms[n] =
                fields.terms != NULL ? load(fields.terms + n * LINE_WORDS + at) : broadcast(rule->terms[n]);
        }
    }
    step_field_rows(parts, fields);
}

static KERNEL_TARGET void step_bitsliced(const circuit *rule, const bitsliced_batch *fields) {
    if (fields->terms != NULL || rule->kind == GATES_OF_COUNTS) {
        step_by_terms(rule, *fields);
    } else if (rule->kind == GATES_OF_LIFE) {
        step_field_rows(NULL, *fields);
    } else {
        decide_bitsliced(rule, *fields);
    }
}

// ---- Reading ----

enum {
    ADDED_IN_PAIRS = 4,  // the low digits, after which sixteen lines have become one line of carries
    BYTES_FETCHED_AHEAD = 2048,
};

// Counts the cells of sixteen lines that are alive in `some` and not in `others`, by carry-save adders. Two
// lines and a digit give a new digit and one line of carries, so each digit has half as much to add as the
// one below.
INLINE void add_lines(bitsliced_counts *counts, int64_t at, const uint64_t *some, const uint64_t *others) {
    vec bits[BITSLICED_LINES_COUNTED];
#pragma GCC unroll 16
    for (int n = 0; n < BITSLICED_LINES_COUNTED; n++) {
        bits[n] = load(some + n * LINE_WORDS + at) & ~load(others + n * LINE_WORDS + at);
    }
#pragma GCC unroll 4
    for (int place = 0; place < ADDED_IN_PAIRS; place++) {
        int pairs = BITSLICED_LINES_COUNTED / 2 >> place;
        vec digit = load(counts->digits[place] + at);
#pragma GCC unroll 8
        for (int n = 0; n < pairs; n++) {
            vec carry = majority(bits[2 * n], digit, bits[2 * n + 1]);
            digit = parity(bits[2 * n], digit, bits[2 * n + 1]);
            bits[n] = carry;
        }
        store(counts->digits[place] + at, digit);
    }
#pragma GCC unroll 16
    for (int place = ADDED_IN_PAIRS; place < BITSLICED_COUNT_DIGITS; place++) {
        vec digit = load(counts->digits[place] + at);
        store(counts->digits[place] + at, digit ^ bits[0]);
        bits[0] &= digit;
    }
}

static KERNEL_TARGET void count_changes(const bitsliced_batch *fields, bitsliced_counts *born,
                                        bitsliced_counts *died) {
    const uint64_t *before = fields->before;
    const uint64_t *after = fields->after;
    int64_t words = fields->width * fields->height * LINE_WORDS;
    *born = *died = (bitsliced_counts){0};
    for (int64_t first = 0; first < words; first += BITSLICED_LINES_COUNTED * LINE_WORDS) {
        for (int64_t at = 0; at < LINE_WORDS; at += VEC_WORDS) {
            add_lines(born, at, after + first, before + first);
            add_lines(died, at, before + first, after + first);
        }
    }
}

static KERNEL_TARGET void compare_bitsliced(const bitsliced_batch *one, const bitsliced_batch *other,
                                            uint64_t unlike[LINE_WORDS]) {
    vec parts[LINE_WORDS / VEC_WORDS] = {0};
    int64_t words = one->width * one->height * LINE_WORDS;
    for (int64_t first = 0; first < words; first += LINE_WORDS) {
#pragma GCC unroll 8
        for (int at = 0; at < LINE_WORDS; at += VEC_WORDS) {
            parts[at / VEC_WORDS] |= load(one->before + first + at) ^ load(other->before + first + at);
        }
    }
    memcpy(unlike, parts, sizeof parts);
}

// Transposes 8x8 bytes, by exchanging opposite corners of every square of 4, then of 2, then of 1.
INLINE void transpose_bytes(const uint64_t *from, uint64_t *to) {
    const uint64_t low_halves[] = {0x00000000ffffffff, 0x0000ffff0000ffff, 0x00ff00ff00ff00ff};
    vec rows[8];
#pragma GCC unroll 8
    for (int n = 0; n < 8; n++) {
        rows[n] = load(from + n * LINE_WORDS);
    }
#pragma GCC unroll 12
    for (int exchange = 0; exchange < 12; exchange++) {
        int side = 4 >> exchange / 4;
        int upper = exchange % 4 / side * 2 * side + exchange % side;
        vec unlike = (rows[upper] >> 8 * side ^ rows[upper + side]) & broadcast(low_halves[exchange / 4]);
        rows[upper] ^= unlike << 8 * side;
        rows[upper + side] ^= unlike;
    }
#pragma GCC unroll 8
    for (int n = 0; n < 8; n++) {
        store(to + n * LINE_WORDS, rows[n]);
    }
}

static KERNEL_TARGET void transpose_bitsliced(const bitsliced_batch *fields) {
    int64_t words = fields->width * fields->height / 8 * 8 * LINE_WORDS;
    for (int64_t first = 0; first < words; first += 8 * LINE_WORDS) {
        for (int64_t at = first; at < first + LINE_WORDS; at += VEC_WORDS) {
            transpose_bytes(fields->before + at, fields->after + at);
        }
    }
}

// The frames are far larger than the cache, and the next field usually follows this one, so it is prefetched.
static KERNEL_TARGET void pick_field(const uint8_t *bytes, int64_t count, int bit, uint8_t *cells) {
    int64_t whole = count - count % (int64_t)sizeof(vec);
    for (int64_t at = 0; at < whole; at += (int64_t)sizeof(vec)) {
        __builtin_prefetch((const void *)((uintptr_t)(cells + at) + BYTES_FETCHED_AHEAD), 1);
        store(cells + at, load(bytes + at) >> bit & broadcast(0x0101010101010101));
    }
    for (int64_t at = whole; at < count; at++) {
        cells[at] = bytes[at] >> bit & 1;
    }
}

#endif  // CSRC_KERNELS_STEP_BITSLICED_H_
