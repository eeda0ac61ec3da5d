// The AVX-512 kernel with each instruction done in software, so that its logic is tested on any processor.
#include "cells/byte_map.h"
#include "kernels/kernel.h"

#define KERNEL_TARGET
#define LANEWISE SEPARATE

typedef uint64_t vec __attribute__((vector_size(64)));

#include "software_gate.h"

static vec align_lanes(vec low, vec high, int n) {
    const vec both[2] = {low, high};
    vec out;
    memcpy(&out, (const char *)both + 4 * n, sizeof out);
    return out;
}

static vec widen_lanes(const uint32_t *first, const uint32_t *second) {
    vec words = {first[0], first[1], first[2], first[3], second[0], second[1], second[2], second[3]};
    return words;
}

static vec zip_from(vec a, vec b, int word) {
    vec out = a;
    for (int n = 0; n < 8; n++) {
        int from = n / 2 * 2 + word;
        out[n] = (uint32_t)(a[from] >> n % 2 * 32) | b[from] >> n % 2 * 32 << 32;
    }
    return out;
}

static vec zip_low(vec a, vec b) { return zip_from(a, b, 0); }
static vec zip_high(vec a, vec b) { return zip_from(a, b, 1); }

static vec load_granules(const uint32_t *const *sources, int at) {
    vec out = {0};
    for (int n = 0; n < 4; n++) {
        memcpy((char *)&out + 16 * n, sources[n] + at, 16);
    }
    return out;
}

static void store_granules(uint32_t *to, int stride, vec value) {
    for (int n = 0; n < 4; n++) {
        memcpy(to + n * stride, (const char *)&value + 16 * n, 16);
    }
}

static uint64_t pack_word(const uint8_t *cells) { return pack_few(cells, 64); }
static void unpack_word(uint64_t word, uint8_t *cells) { unpack_few(word, 64, cells); }
#include "kernels/body.h"

const kernel software_avx512_kernel = KERNEL_NAMED("avx512 in software", CPU_BASELINE);
