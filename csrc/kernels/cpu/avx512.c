// AVX-512 since Ice Lake and Zen 4, where one instruction shifts two words as one.
#include "kernels/kernel.h"

#ifdef __x86_64__

#define KERNEL_TARGET __attribute__((target("avx512f,avx512bw,avx512vbmi2,avx512vpopcntdq,bmi2,popcnt")))

#include "kernels/cpu/avx512.h"

#define HAS_TWO_WORD_SHIFTS

static inline KERNEL_TARGET vec from_west(vec cell, vec west) {
    return (vec)_mm512_shldi_epi64((__m512i)cell, (__m512i)west, 1);
}

static inline KERNEL_TARGET vec from_east(vec cell, vec east) {
    return (vec)_mm512_shrdi_epi64((__m512i)cell, (__m512i)east, 1);
}

static bool runs_here(void) {
    return __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vbmi2") &&
           __builtin_cpu_supports("avx512vpopcntdq");
}

#include "kernels/body.h"

const kernel avx512_kernel = KERNEL_NAMED("avx512");

#endif
