// AVX-512 since Ice Lake and Zen 4, where one instruction shifts two words as one, or looks up 64 bytes.
#include "kernels/kernel.h"

#ifdef __x86_64__

#define KERNEL_TARGET \
    __attribute__((   \
        target("avx512f,avx512bw,avx512vbmi,avx512vbmi2,avx512bitalg,avx512vpopcntdq,bmi2,popcnt")))

#include "kernels/cpu/avx512.h"

#define HAS_TWO_WORD_SHIFTS

static inline KERNEL_TARGET vec from_west(vec cell, vec west) {
    return (vec)_mm512_shldi_epi64((__m512i)cell, (__m512i)west, 1);
}

static inline KERNEL_TARGET vec from_east(vec cell, vec east) {
    return (vec)_mm512_shrdi_epi64((__m512i)cell, (__m512i)east, 1);
}

#define HAS_BYTE_LOOK_UP

static inline KERNEL_TARGET vec pick_bytes(vec table, vec indices) {
    return (vec)_mm512_permutexvar_epi8((__m512i)indices, (__m512i)table);
}

static inline KERNEL_TARGET vec add_where_bit(vec sums, vec added, vec words, vec positions) {
    __mmask64 is_set = _mm512_bitshuffle_epi64_mask((__m512i)words, (__m512i)positions);
    return (vec)_mm512_mask_add_epi8((__m512i)sums, is_set, (__m512i)sums, (__m512i)added);
}

static bool runs_here(void) {
    return __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vbmi2") &&
           __builtin_cpu_supports("avx512vpopcntdq") && __builtin_cpu_supports("avx512vbmi") &&
           __builtin_cpu_supports("avx512bitalg");
}

#include "kernels/body.h"

const kernel avx512_kernel = KERNEL_NAMED("avx512");

#endif
