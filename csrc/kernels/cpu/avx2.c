#include "kernels/kernel.h"

#ifdef __x86_64__

#include <immintrin.h>

#define KERNEL_TARGET __attribute__((target("avx2,bmi2,popcnt,prfchw")))

typedef uint64_t vec __attribute__((vector_size(32)));

static inline KERNEL_TARGET vec align_lanes(vec low, vec high, int n) {
    __m256i lanes = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
    __m256i count = _mm256_set1_epi32(n);
    __m256i kept = _mm256_blendv_epi8((__m256i)low, (__m256i)high, _mm256_cmpgt_epi32(count, lanes));
    return (vec)_mm256_permutevar8x32_epi32(kept, _mm256_add_epi32(lanes, count));
}

static inline KERNEL_TARGET vec widen_lanes(const uint32_t *first, const uint32_t *second) {
    (void)second;
    return (vec)_mm256_cvtepu32_epi64(_mm_loadu_si128((const void *)first));
}

static inline KERNEL_TARGET vec zip_low(vec a, vec b) {
    return (vec)_mm256_unpacklo_epi32((__m256i)a, (__m256i)b);
}
static inline KERNEL_TARGET vec zip_high(vec a, vec b) {
    return (vec)_mm256_unpackhi_epi32((__m256i)a, (__m256i)b);
}

static inline KERNEL_TARGET vec load_granules(const uint32_t *const *sources, int at) {
    return (vec)_mm256_loadu2_m128i((const void *)(sources[1] + at), (const void *)(sources[0] + at));
}

static inline KERNEL_TARGET void store_granules(uint32_t *to, int stride, vec value) {
    _mm256_storeu2_m128i((void *)(to + stride), (void *)to, (__m256i)value);
}

static inline KERNEL_TARGET uint64_t pack_half(const uint8_t *cells) {
    __m256i dead = _mm256_cmpeq_epi8(_mm256_loadu_si256((const void *)cells), _mm256_setzero_si256());
    return ~(uint32_t)_mm256_movemask_epi8(dead);
}

static inline KERNEL_TARGET uint64_t pack_word(const uint8_t *cells) {
    return pack_half(cells) | pack_half(cells + 32) << 32;
}

// Gives each byte a copy of the eight bits that hold its cell, then keeps its own.
static inline KERNEL_TARGET void unpack_half(uint32_t bits, uint8_t *cells) {
    __m256i source = _mm256_setr_epi64x(0, 0x0101010101010101, 0x0202020202020202, 0x0303030303030303);
    vec own = (vec)_mm256_shuffle_epi8(_mm256_set1_epi32((int)bits), source) & 0x8040201008040201;
    _mm256_storeu_si256((void *)cells, _mm256_min_epu8((__m256i)own, _mm256_set1_epi8(1)));
}

static inline KERNEL_TARGET void unpack_word(uint64_t word, uint8_t *cells) {
    unpack_half((uint32_t)word, cells);
    unpack_half((uint32_t)(word >> 32), cells + 32);
}

static inline KERNEL_TARGET vec load_part(const uint8_t *bytes) {
    return (vec)_mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)bytes));
}

static inline KERNEL_TARGET vec shuffle_bytes(vec table, vec indices) {
    return (vec)_mm256_shuffle_epi8((__m256i)table, (__m256i)indices);
}

#define HAS_SIXTEEN_BYTE_LOOK_UP

// An index of 16 or more is pushed past 127, where it picks 0.
static inline KERNEL_TARGET vec pick_of_sixteen(const uint8_t *table, int first, vec indices) {
    __m256i own = _mm256_adds_epu8(_mm256_sub_epi8((__m256i)indices, _mm256_set1_epi8((char)first)),
                                   _mm256_set1_epi8(0x70));
    return shuffle_bytes(load_part(table + first), (vec)own);
}

#define HAS_BYTE_LOOK_UP

enum { DECISIONS_PER_LOOK_UP = 20 };

// A shuffle looks up 16 bytes, and gives 0 for a negative index. So each quarter holds its difference from
// the one before, and an index picks from every quarter up to its own.
typedef struct {
    __m256i quarters[4];
} byte_table;

static inline KERNEL_TARGET byte_table load_table(const uint8_t *bytes) {
    byte_table table = {0};
    __m256i before = _mm256_setzero_si256();
    for (int n = 0; n < 4; n++) {
        __m256i quarter = (__m256i)load_part(bytes + 16 * n);
        table.quarters[n] = quarter ^ before;
        before = quarter;
    }
    return table;
}

static inline KERNEL_TARGET vec pick_bytes(byte_table table, vec above, vec below) {
    __m256i indices = (__m256i)((above & 0x3838383838383838) | (below & 0x0707070707070707));
    __m256i picked = _mm256_setzero_si256();
    for (int n = 0; n < 4; n++) {
        picked ^= _mm256_shuffle_epi8(table.quarters[n], indices);
        indices = _mm256_sub_epi8(indices, _mm256_set1_epi8(16));
    }
    return (vec)picked;
}

// Averaging with all ones, or with none, shifts that bit in at the top.
static inline KERNEL_TARGET vec shift_in_bit(vec found, vec bytes, vec bit) {
    return (vec)_mm256_avg_epu8((__m256i)found, _mm256_cmpeq_epi8((__m256i)(bytes & bit), (__m256i)bit));
}

static inline KERNEL_TARGET vec add_picked_bit(vec found, int turn, vec bytes, vec row) {
    (void)turn;
    vec bits = (vec)_mm256_set1_epi64x((int64_t)0x8040201008040201);
    return shift_in_bit(found, bytes, shuffle_bytes(bits, row & 0x0707070707070707));
}

#define HAS_SLOW_BYTE_LOOK_UP
#define HAS_NONZERO_WORDS

static inline KERNEL_TARGET uint64_t nonzero_words(vec value) {
    return (uint64_t)_mm256_movemask_pd((__m256d)(value == 0)) ^ 0xf;
}

#define HAS_FOUR_WORDS

static inline KERNEL_TARGET void narrow_words(uint32_t *to, vec words) {
    __m256i lows = _mm256_permutevar8x32_epi32((__m256i)words, _mm256_setr_epi32(0, 2, 4, 6, 0, 2, 4, 6));
    _mm_storeu_si128((void *)to, _mm256_castsi256_si128(lows));
}

#include "kernels/body.h"

const kernel avx2_kernel = KERNEL_NAMED("avx2", CPU_AVX2);

#endif
