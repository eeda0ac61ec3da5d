// The rule as logic gates, on the vector type of the including file. See body.h.
#ifndef CSRC_KERNELS_GATES_H_
#define CSRC_KERNELS_GATES_H_

#include <string.h>

#include "kernels/kernel.h"

#define INLINE static inline __attribute__((always_inline)) KERNEL_TARGET

enum { VEC_WORDS = sizeof(vec) / 8, VEC_LANES = sizeof(vec) / 4, PARTS = LINE_WORDS / VEC_WORDS };

INLINE vec load(const void *address) {
    vec value;
    memcpy(&value, address, sizeof value);
    return value;
}

INLINE void store(void *address, vec value) { memcpy(address, &value, sizeof value); }

INLINE vec broadcast(uint64_t word) {
    const vec zero = {0};
    return zero | word;
}

// A row of cells, with the two-bit sum of each cell and those beside it. It serves three rows of output.
typedef struct {
    vec cell;
    vec low;
    vec high;
    vec sides_low;  // the sum without the cell itself
    vec sides_high;
} row_sum;

#ifdef KERNEL_HAS_GATE3

INLINE vec parity(vec a, vec b, vec c) { return GATE3(a, b, c, 0x96); }
INLINE vec majority(vec a, vec b, vec c) { return GATE3(a, b, c, 0xe8); }
INLINE vec xor_and(vec a, vec b, vec c) { return GATE3(a, b, c, 0x78); }

// With the row's sum, nine gates. The last three tables were found by search, and are tested on all cases.
INLINE vec life_gates(row_sum above, row_sum row, row_sum below) {
    vec ones = parity(above.low, row.low, below.low);
    vec carry = majority(above.low, row.low, below.low);
    vec twos = parity(above.high, row.high, below.high);
    vec fours = majority(above.high, row.high, below.high);
    return GATE3(ones, GATE3(carry, twos, fours, 0xbc), GATE3(ones, fours, row.cell, 0xca), 0x42);
}

#else

INLINE vec parity(vec a, vec b, vec c) { return a ^ c ^ b; }
INLINE vec majority(vec a, vec b, vec c) { return (a & c) | ((a ^ c) & b); }
INLINE vec xor_and(vec a, vec b, vec c) { return a ^ (b & c); }

// With the row's sum, nineteen gates. There are two or three neighbours if exactly one of four twos is set.
INLINE vec life_gates(row_sum above, row_sum row, row_sum below) {
    vec odd = parity(above.low, row.sides_low, below.low);
    vec carry = majority(above.low, row.sides_low, below.low);
    vec odd_twos = above.high ^ below.high ^ row.sides_high ^ carry;
    vec paired_twos = (above.high & below.high) | (row.sides_high & carry);
    return odd_twos & ~paired_twos & (odd | row.cell);
}

#endif

INLINE row_sum sum_row(vec west, vec cell, vec east) {
    row_sum sum = {cell, parity(west, cell, east), majority(west, cell, east), west ^ east, west & east};
    return sum;
}

// For rows that end with their word or lane. What the end cells see beyond is wrong, like all of a rim.
INLINE row_sum sum_alone(vec cells) { return sum_row(cells + cells, cells, cells >> 1); }

// The part of a circuit's polynomial that four terms make of two bits.
INLINE vec four_terms(const vec *terms, vec first, vec second) {
    return xor_and(xor_and(terms[0], terms[1], first), xor_and(terms[2], terms[3], first), second);
}

INLINE vec rule_gates(const vec *terms, row_sum above, row_sum row, row_sum below) {
    vec bit0 = parity(above.low, row.low, below.low);
    vec carry = majority(above.low, row.low, below.low);
    vec twos = parity(above.high, row.high, below.high);
    vec fours = majority(above.high, row.high, below.high);
    vec bit1 = carry ^ twos;
    vec bit2 = xor_and(fours, carry, twos);
    vec bit3 = fours & ~bit2;
    vec lower = xor_and(four_terms(terms, row.cell, bit0), four_terms(terms + 4, row.cell, bit0), bit1);
    vec upper = xor_and(four_terms(terms + 8, row.cell, bit0), four_terms(terms + 12, row.cell, bit0), bit1);
    return xor_and(xor_and(lower, upper, bit2), xor_and(terms[16], terms[17], bit0), bit3);
}

// `terms` is NULL for B3/S23. Each loop is inlined once for either case, so the test costs nothing.
INLINE vec next_row(const vec *terms, row_sum above, row_sum row, row_sum below) {
    return terms == NULL ? life_gates(above, row, below) : rule_gates(terms, above, row, below);
}

typedef struct {
    vec terms[CIRCUIT_TERMS];
} wide_circuit;

INLINE wide_circuit widen(const circuit *rule) {
    wide_circuit wide = {0};
    for (int n = 0; n < CIRCUIT_TERMS; n++) {
        wide.terms[n] = broadcast(rule->terms[n]);
    }
    return wide;
}

#endif  // CSRC_KERNELS_GATES_H_
