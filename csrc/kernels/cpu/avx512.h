// What the two AVX-512 kernels share.
#ifndef CSRC_KERNELS_CPU_AVX512_H_
#define CSRC_KERNELS_CPU_AVX512_H_

#include <immintrin.h>
#include <stdint.h>

typedef uint64_t vec __attribute__((vector_size(64)));

// GCC finds thirteen instructions for the rule where nine will do, so the gates are written out.
#define HAS_GATE3
#define GATE3(a, b, c, table) \
    ((vec)_mm512_ternarylogic_epi64((__m512i)(a), (__m512i)(b), (__m512i)(c), table))

static inline KERNEL_TARGET vec align_lanes(vec low, vec high, int n) {
    __m512i lanes = _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    return (vec)_mm512_permutex2var_epi32((__m512i)low, _mm512_add_epi32(lanes, _mm512_set1_epi32(n)),
                                          (__m512i)high);
}

static inline KERNEL_TARGET vec widen_lanes(const uint32_t *first, const uint32_t *second) {
    return (vec)_mm512_cvtepu32_epi64(_mm256_loadu2_m128i((const void *)second, (const void *)first));
}

static inline KERNEL_TARGET vec zip_low(vec a, vec b) {
    return (vec)_mm512_unpacklo_epi32((__m512i)a, (__m512i)b);
}
static inline KERNEL_TARGET vec zip_high(vec a, vec b) {
    return (vec)_mm512_unpackhi_epi32((__m512i)a, (__m512i)b);
}

static inline KERNEL_TARGET vec load_granules(const uint32_t *const *sources, int at) {
    __m256i low = _mm256_loadu2_m128i((const void *)(sources[1] + at), (const void *)(sources[0] + at));
    __m256i high = _mm256_loadu2_m128i((const void *)(sources[3] + at), (const void *)(sources[2] + at));
    return (vec)_mm512_inserti64x4(_mm512_castsi256_si512(low), high, 1);
}

static inline KERNEL_TARGET void store_granules(uint32_t *to, int stride, vec value) {
    _mm_storeu_si128((void *)to, _mm512_castsi512_si128((__m512i)value));
    _mm_storeu_si128((void *)(to + stride), _mm512_extracti32x4_epi32((__m512i)value, 1));
    _mm_storeu_si128((void *)(to + 2 * stride), _mm512_extracti32x4_epi32((__m512i)value, 2));
    _mm_storeu_si128((void *)(to + 3 * stride), _mm512_extracti32x4_epi32((__m512i)value, 3));
}

static inline KERNEL_TARGET uint64_t pack_word(const uint8_t *cells) {
    __m512i bytes = _mm512_loadu_si512(cells);
    return _mm512_test_epi8_mask(bytes, bytes);
}

static inline KERNEL_TARGET void unpack_word(uint64_t word, uint8_t *cells) {
    _mm512_storeu_si512(cells, _mm512_maskz_mov_epi8(word, _mm512_set1_epi8(1)));
}

#define HAS_NONZERO_WORDS

static inline KERNEL_TARGET uint64_t nonzero_words(vec value) {
    return _mm512_test_epi64_mask((__m512i)value, (__m512i)value);
}

#define HAS_SIXTEEN_BYTE_LOOK_UP

// An index of 16 or more is pushed past 127, where it picks 0.
static inline KERNEL_TARGET vec pick_of_sixteen(const uint8_t *table, int first, vec indices) {
    __m512i own = _mm512_adds_epu8(_mm512_sub_epi8((__m512i)indices, _mm512_set1_epi8((char)first)),
                                   _mm512_set1_epi8(0x70));
    return (vec)_mm512_shuffle_epi8(_mm512_broadcast_i32x4(_mm_loadu_si128((const void *)(table + first))),
                                    own);
}

#endif  // CSRC_KERNELS_CPU_AVX512_H_
