#include "kernels/kernel.h"

#ifdef __aarch64__

#include <arm_neon.h>

#define KERNEL_TARGET

typedef uint64x2_t vec;

#define HAS_TWO_WORD_SHIFTS
static inline vec from_west(vec cell, vec west) { return vsriq_n_u64(cell + cell, west, 63); }
static inline vec from_east(vec cell, vec east) { return vsliq_n_u64(cell >> 1, east, 63); }

static inline vec align_lanes(vec low, vec high, int n) {
    const uint8x16_t bytes = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    uint8x16x2_t both = {{(uint8x16_t)low, (uint8x16_t)high}};
    return (vec)vqtbl2q_u8(both, bytes + (uint8_t)(4 * n));
}

static inline vec widen_lanes(const uint32_t *first, const uint32_t *second) {
    (void)second;
    return vmovl_u32(vld1_u32(first));
}

static inline vec zip_low(vec a, vec b) { return (vec)vzip1q_u32((uint32x4_t)a, (uint32x4_t)b); }
static inline vec zip_high(vec a, vec b) { return (vec)vzip2q_u32((uint32x4_t)a, (uint32x4_t)b); }
static inline vec load_granules(const uint32_t *const *sources, int at) {
    return (vec)vld1q_u32(sources[0] + at);
}

static inline void store_granules(uint32_t *to, int stride, vec value) {
    (void)stride;
    vst1q_u32(to, (uint32x4_t)value);
}

static inline uint8x16_t bit_of_each_byte(void) { return (uint8x16_t)vdupq_n_u64(0x8040201008040201); }

static inline uint8x16_t weigh_cells(const uint8_t *cells) {
    uint8x16_t bytes = vld1q_u8(cells);
    return vtstq_u8(bytes, bytes) & bit_of_each_byte();
}

static inline uint64_t pack_word(const uint8_t *cells) {
    uint8x16_t fours = vpaddq_u8(vpaddq_u8(weigh_cells(cells), weigh_cells(cells + 16)),
                                 vpaddq_u8(weigh_cells(cells + 32), weigh_cells(cells + 48)));
    return vgetq_lane_u64((vec)vpaddq_u8(fours, fours), 0);
}

static inline void unpack_word(uint64_t word, uint8_t *cells) {
    for (int x = 0; x < 64; x += 16) {
        uint8x16_t copies =
            vcombine_u8(vdup_n_u8((uint8_t)(word >> x)), vdup_n_u8((uint8_t)(word >> x >> 8)));
        vst1q_u8(cells + x, vtstq_u8(copies, bit_of_each_byte()) & 1);
    }
}

#define HAS_SIXTEEN_BYTE_LOOK_UP

static inline vec pick_of_sixteen(const uint8_t *table, int first, vec indices) {
    return (vec)vqtbl1q_u8(vld1q_u8(table + first), (uint8x16_t)indices - (uint8_t)first);
}

#include "kernels/body.h"

const kernel neon_kernel = KERNEL_NAMED("neon", CPU_BASELINE);

#endif
