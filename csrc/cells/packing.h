// Between bits and a byte a cell, eight cells at a time, with plain words.
#ifndef CSRC_CELLS_PACKING_H_
#define CSRC_CELLS_PACKING_H_

#include <stdint.h>
#include <string.h>

#define EACH_BYTE UINT64_C(0x0101010101010101)

// 1 in each byte that is not zero.
static inline uint64_t nonzero_bytes(uint64_t bytes) {
    return (((bytes & 0x7f * EACH_BYTE) + 0x7f * EACH_BYTE) | bytes) >> 7 & EACH_BYTE;
}

// `count` is at most 64.
static inline uint64_t pack_few(const uint8_t *cells, int64_t count) {
    uint64_t word = 0;
    int64_t x = 0;
    for (; x + 8 <= count; x += 8) {
        uint64_t bytes;
        memcpy(&bytes, cells + x, sizeof bytes);
        word |= nonzero_bytes(bytes) * UINT64_C(0x0102040810204080) >> 56 << x;
    }
    for (; x < count; x++) {
        word |= (uint64_t)(cells[x] != 0) << x;
    }
    return word;
}

static inline void unpack_few(uint64_t word, int64_t count, uint8_t *cells) {
    int64_t x = 0;
    for (; x + 8 <= count; x += 8) {
        uint64_t bytes = nonzero_bytes((word >> x & 0xff) * EACH_BYTE & UINT64_C(0x8040201008040201));
        memcpy(cells + x, &bytes, sizeof bytes);
    }
    for (; x < count; x++) {
        cells[x] = word >> x & 1;
    }
}

#endif  // CSRC_CELLS_PACKING_H_
