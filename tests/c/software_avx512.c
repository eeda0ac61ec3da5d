// The AVX-512 kernel with each instruction done in software, so that its logic is tested on any processor.
#include "kernels/bytes.h"
#include "kernels/kernel.h"

#define KERNEL_TARGET

typedef uint64_t vec __attribute__((vector_size(64)));

static vec software_gate(vec a, vec b, vec c, int table) {
    vec out = a ^ a;
    for (int row = 0; row < 8; row++) {
        if (table >> row & 1) {
            out |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
        }
    }
    return out;
}

#define GATE3(a, b, c, table) software_gate(a, b, c, table)

static vec from_west(vec cell, vec west) { return cell << 1 | west >> 63; }
static vec from_east(vec cell, vec east) { return cell >> 1 | east << 63; }

static vec align_lanes(vec low, vec high, int n) {
    const vec both[2] = {low, high};
    vec out;
    memcpy(&out, (const char *)both + 4 * n, sizeof out);
    return out;
}

static vec widen_lanes(const uint32_t *first, const uint32_t *second) {
    return (vec){first[0], first[1], first[2], first[3], second[0], second[1], second[2], second[3]};
}

static unsigned lanes_in_use(vec value) {
    unsigned lanes = 0;
    for (int n = 0; n < 16; n++) {
        lanes |= (unsigned)((uint32_t)(value[n / 2] >> n % 2 * 32) != 0) << n;
    }
    return lanes;
}

static uint64_t pack_word(const uint8_t *cells) { return pack_few(cells, 64); }
static void unpack_word(uint64_t word, uint8_t *cells) { unpack_few(word, 64, cells); }
static bool runs_here(void) { return true; }

#include "kernels/body.h"

const kernel software_avx512_kernel = KERNEL_NAMED("avx512 in software");
