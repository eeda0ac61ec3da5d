// What is read from a stack: the births and deaths in each field, which fields differ, and one field's cells.
#ifndef CSRC_KERNELS_READ_STACK_H_
#define CSRC_KERNELS_READ_STACK_H_

#include "kernels/gates.h"

enum {
    ADDED_IN_PAIRS = 4,  // digits, by which sixteen lines have become one line of carries
    BYTES_FETCHED_AHEAD = 2048,
};

// Adds the cells of sixteen lines that are alive in `some` and not in `others`. Two lines and a digit give a
// new digit and one line of carries, so each digit has half as much to add as the one below.
INLINE void add_lines(stack_counts *counts, int64_t at, const uint64_t *some, const uint64_t *others) {
    vec bits[STACK_LINES_COUNTED];
#pragma GCC unroll 16
    for (int n = 0; n < STACK_LINES_COUNTED; n++) {
        bits[n] = load(some + n * LINE_WORDS + at) & ~load(others + n * LINE_WORDS + at);
    }
#pragma GCC unroll 4
    for (int place = 0; place < ADDED_IN_PAIRS; place++) {
        int pairs = STACK_LINES_COUNTED / 2 >> place;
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
    for (int place = ADDED_IN_PAIRS; place < STACK_COUNT_DIGITS; place++) {
        vec digit = load(counts->digits[place] + at);
        store(counts->digits[place] + at, digit ^ bits[0]);
        bits[0] &= digit;
    }
}

static KERNEL_TARGET void count_changes(const stack *fields, stack_counts *born, stack_counts *died) {
    const uint64_t *before = fields->before;
    const uint64_t *after = fields->after;
    int64_t words = fields->width * fields->height * LINE_WORDS;
    *born = *died = (stack_counts){0};
    for (int64_t first = 0; first < words; first += STACK_LINES_COUNTED * LINE_WORDS) {
        for (int64_t at = 0; at < LINE_WORDS; at += VEC_WORDS) {
            add_lines(born, at, after + first, before + first);
            add_lines(died, at, before + first, after + first);
        }
    }
}

static KERNEL_TARGET void compare_stacks(const stack *one, const stack *other, uint64_t unlike[LINE_WORDS]) {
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
INLINE void turn_bytes(const uint64_t *from, uint64_t *to) {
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

static KERNEL_TARGET void turn_stack(const stack *fields) {
    int64_t words = fields->width * fields->height / 8 * 8 * LINE_WORDS;
    for (int64_t first = 0; first < words; first += 8 * LINE_WORDS) {
        for (int64_t at = first; at < first + LINE_WORDS; at += VEC_WORDS) {
            turn_bytes(fields->before + at, fields->after + at);
        }
    }
}

// A film is far larger than the cache, and the next field usually follows, so its memory is asked for early.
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

#endif  // CSRC_KERNELS_READ_STACK_H_
