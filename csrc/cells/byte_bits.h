// Between a byte a cell and a bit a cell, eight cells at a time.
#ifndef CSRC_CELLS_BYTE_BITS_H_
#define CSRC_CELLS_BYTE_BITS_H_

#include <stdint.h>

#define EACH_BYTE UINT64_C(0x0101010101010101)

// 1 in each byte that is not zero.
static inline uint64_t nonzero_bytes(uint64_t bytes) {
    return (((bytes & 0x7f * EACH_BYTE) + 0x7f * EACH_BYTE) | bytes) >> 7 & EACH_BYTE;
}

static inline uint64_t pack_eight(uint64_t bytes) {
    return nonzero_bytes(bytes) * UINT64_C(0x0102040810204080) >> 56;
}

// The lowest eight.
static inline uint64_t unpack_eight(uint64_t bits) {
    return nonzero_bytes((bits & 0xff) * EACH_BYTE & UINT64_C(0x8040201008040201));
}

#endif  // CSRC_CELLS_BYTE_BITS_H_
