// Between an array's own numbers and a byte a cell. Each loop is simple enough for the compiler to make
// vector code of it, and is then as quick as the memory.
#ifndef CSRC_KERNELS_CONVERT_NUMBERS_H_
#define CSRC_KERNELS_CONVERT_NUMBERS_H_

#include "kernels/gates.h"

// ---- In ----
//
// Each of these gives the number's byte, and sets some bit of `wrong` unless that is exactly its value.

// From 2^23 on a float counts in ones, so adding that leaves a small whole number in its lowest bits.
INLINE uint8_t byte_of_single(float number, uint32_t *wrong) {
    float shifted = number + 0x1p23f;
    uint32_t bits = 0;
    memcpy(&bits, &shifted, sizeof bits);
    *wrong |= (bits ^ UINT32_C(0x4b000000)) >> 8 | (shifted - 0x1p23f != number);
    return (uint8_t)bits;
}

INLINE uint8_t byte_of_double(double number, uint64_t *wrong) {
    double shifted = number + 0x1p52;
    double error = shifted - 0x1p52 - number;
    uint64_t bits[2] = {0};
    memcpy(&bits[0], &shifted, sizeof shifted);
    memcpy(&bits[1], &error, sizeof error);
    *wrong |= (bits[0] ^ UINT64_C(0x4330000000000000)) >> 8 | bits[1] << 1;
    return (uint8_t)bits[0];
}

// A half has 13 fewer bits of fraction than a single, and its exponent's bias is 112 less.
enum { HALF_SHIFT = 13, HALF_BIAS = 112 << 10 };

// The sign lands in the exponent, so a negative number looks too large.
INLINE uint8_t byte_of_half(uint16_t half, uint32_t *wrong) {
    uint32_t bits = (uint32_t)(half + (half != 0) * HALF_BIAS) << HALF_SHIFT;
    float number = 0;
    memcpy(&number, &bits, sizeof number);
    return byte_of_single(number, wrong);
}

// Only the loop for the numbers' own size has anything to do, here and below.
INLINE bool narrow_floats(const life_numbers *from, uint8_t *restrict cells) {
    const size_t count = from->count;
    const void *values = from->values;
    uint32_t wrong = 0;
    uint64_t wide_wrong = 0;
    for (size_t n = 0, end = from->size == 2 ? count : 0; n < end; n++) {
        cells[n] = byte_of_half(((const uint16_t *)values)[n], &wrong);
    }
    for (size_t n = 0, end = from->size == 4 ? count : 0; n < end; n++) {
        cells[n] = byte_of_single(((const float *)values)[n], &wrong);
    }
    for (size_t n = 0, end = from->size == 8 ? count : 0; n < end; n++) {
        cells[n] = byte_of_double(((const double *)values)[n], &wide_wrong);
    }
    return wrong == 0 && wide_wrong == 0;
}

INLINE bool narrow_integers(const life_numbers *from, uint8_t *restrict cells) {
    const size_t count = from->count;
    const void *values = from->values;
    uint16_t any_of_2 = 0;
    uint32_t any_of_4 = 0;
    uint64_t any_of_8 = 0;
    for (size_t n = 0, end = from->size == 2 ? count : 0; n < end; n++) {
        any_of_2 |= ((const uint16_t *)values)[n];
        cells[n] = (uint8_t)((const uint16_t *)values)[n];
    }
    for (size_t n = 0, end = from->size == 4 ? count : 0; n < end; n++) {
        any_of_4 |= ((const uint32_t *)values)[n];
        cells[n] = (uint8_t)((const uint32_t *)values)[n];
    }
    for (size_t n = 0, end = from->size == 8 ? count : 0; n < end; n++) {
        any_of_8 |= ((const uint64_t *)values)[n];
        cells[n] = (uint8_t)((const uint64_t *)values)[n];
    }
    return (any_of_2 | any_of_4 | any_of_8) <= UINT8_MAX;
}

static KERNEL_TARGET bool narrow(const life_numbers *from, uint8_t *cells) {
    return from->are_floats ? narrow_floats(from, cells) : narrow_integers(from, cells);
}

// ---- Out ----

INLINE uint16_t half_of_byte(uint8_t cell) {
    float number = cell;
    uint32_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return (uint16_t)((bits >> HALF_SHIFT) - (cell != 0) * HALF_BIAS);
}

static KERNEL_TARGET void widen_bytes(const uint8_t *restrict cells, const life_numbers *to) {
    const size_t floats = to->are_floats ? to->count : 0;
    const size_t integers = to->count - floats;
    const int size = to->size;
    uint16_t *of_2 = to->values;
    uint32_t *of_4 = to->values;
    uint64_t *of_8 = to->values;
    float *singles = to->values;
    double *doubles = to->values;
    for (size_t n = 0, end = size == 2 ? floats : 0; n < end; n++) {
        of_2[n] = half_of_byte(cells[n]);
    }
    for (size_t n = 0, end = size == 4 ? floats : 0; n < end; n++) {
        singles[n] = cells[n];
    }
    for (size_t n = 0, end = size == 8 ? floats : 0; n < end; n++) {
        doubles[n] = cells[n];
    }
    for (size_t n = 0, end = size == 2 ? integers : 0; n < end; n++) {
        of_2[n] = cells[n];
    }
    for (size_t n = 0, end = size == 4 ? integers : 0; n < end; n++) {
        of_4[n] = cells[n];
    }
    for (size_t n = 0, end = size == 8 ? integers : 0; n < end; n++) {
        of_8[n] = cells[n];
    }
}

// ---- Transposing ----

// A perfect shuffle moves the highest bit of each byte's place to the bottom. So four of them turn 16 rows of
// 64 bytes into 64 rows of 16.
static KERNEL_TARGET void transpose_tile(uint8_t tiles[2][TRANSPOSED_BYTES]) {
    for (int turn = 0; turn < 4; turn++) {
        const uint8_t *restrict from = tiles[turn % 2];
        uint8_t *restrict to = tiles[1 - turn % 2];
        for (int n = 0; n < TRANSPOSED_BYTES / 2; n++) {
            to[2 * n] = from[n];
            to[2 * n + 1] = from[TRANSPOSED_BYTES / 2 + n];
        }
    }
}

#endif  // CSRC_KERNELS_CONVERT_NUMBERS_H_
