// The kernel for any processor: a vector is one 64-bit word.
#include <stdbool.h>

#include "base/vector.h"
#include "cells/byte_map.h"

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#error "the kernels read 32-bit lanes and bytes as little-endian words"
#endif

static inline vec align_lanes(vec low, vec high, int n) { return low >> 32 * n | high << (64 - 32 * n); }
static inline vec zip_low(vec a, vec b) { return (uint32_t)a | b << 32; }
static inline vec zip_high(vec a, vec b) { return a >> 32 | b >> 32 << 32; }
static inline uint64_t pack_word(const uint8_t *cells) { return pack_few(cells, 64); }
static inline void unpack_word(uint64_t word, uint8_t *cells) { unpack_few(word, 64, cells); }

static inline vec widen_lanes(const uint32_t *first, const uint32_t *second) {
    (void)second;
    return *first;
}

static inline vec load_granules(const uint32_t *const *sources, int at) {
    return sources[0][at] | (uint64_t)sources[0][at + 1] << 32;
}

static inline void store_granules(uint32_t *to, int stride, vec value) {
    (void)stride;
    memcpy(to, &value, sizeof value);
}

#include "kernels/body.h"

const kernel portable_kernel = KERNEL_NAMED("portable", CPU_BASELINE);
