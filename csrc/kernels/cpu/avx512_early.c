// AVX-512 as Skylake and Cascade Lake have it.
#include "kernels/kernel.h"

#ifdef __x86_64__

#define KERNEL_TARGET __attribute__((target("avx512f,avx512bw,avx512dq,bmi2,popcnt")))

#include "kernels/cpu/avx512.h"

// The body uses what that defines.
#include "kernels/body.h"

const kernel avx512_early_kernel = KERNEL_NAMED("avx512", CPU_AVX512_EARLY);

#endif
