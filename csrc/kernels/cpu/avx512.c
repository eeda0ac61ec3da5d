// AVX-512 since Ice Lake and Zen 4, where one instruction shifts two words as one, or looks up 64 bytes.
#include "kernels/kernel.h"

#ifdef __x86_64__

#define KERNEL_TARGET                                                                                       \
    __attribute__((                                                                                         \
        target("avx512f,avx512bw,avx512dq,avx512vbmi,avx512vbmi2,avx512bitalg,avx512vpopcntdq,bmi2,popcnt," \
               "prfchw")))

#include "kernels/cpu/avx512.h"

#define HAS_TWO_WORD_SHIFTS

static inline KERNEL_TARGET vec from_west(vec cell, vec west) {
    return (vec)_mm512_shldi_epi64((__m512i)cell, (__m512i)west, 1);
}

static inline KERNEL_TARGET vec from_east(vec cell, vec east) {
    return (vec)_mm512_shrdi_epi64((__m512i)cell, (__m512i)east, 1);
}

#define HAS_WORD_COUNTS

static inline KERNEL_TARGET vec count_each_word(vec words) {
    return (vec)_mm512_popcnt_epi64((__m512i)words);
}

#define HAS_BYTE_LOOK_UP

enum { DECISIONS_PER_LOOK_UP = 4, LOW_THREE_OF_FIRST = 0xe4 };  // a gate's table, given a mask of those bits

typedef __m512i byte_table;

static inline KERNEL_TARGET byte_table load_table(const uint8_t *bytes) { return _mm512_loadu_si512(bytes); }

static inline KERNEL_TARGET vec pick_bytes(byte_table table, vec above, vec below) {
    vec indices = GATE3(below, above, _mm512_set1_epi8(7), LOW_THREE_OF_FIRST);
    return (vec)_mm512_permutexvar_epi8((__m512i)indices, table);
}

static inline KERNEL_TARGET vec add_picked_bit(vec found, int turn, vec bytes, vec row) {
    vec places = GATE3(row, _mm512_set1_epi64(0x3830282018100800), _mm512_set1_epi8(7), LOW_THREE_OF_FIRST);
    __mmask64 is_set = _mm512_bitshuffle_epi64_mask((__m512i)bytes, (__m512i)places);
    __m512i bit = _mm512_set1_epi8((char)(1 << turn));
    return (vec)_mm512_mask_add_epi8((__m512i)found, is_set, (__m512i)found, bit);
}

#include "kernels/body.h"

const kernel avx512_kernel = KERNEL_NAMED("avx512", CPU_AVX512);

#endif
