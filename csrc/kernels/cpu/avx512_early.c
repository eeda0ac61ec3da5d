// AVX-512 as Skylake and Cascade Lake have it.
#include "kernels/kernel.h"

#ifdef __x86_64__

#define KERNEL_TARGET __attribute__((target("avx512f,avx512bw,bmi2,popcnt")))

#include "kernels/cpu/avx512.h"

static bool runs_here(void) { return __builtin_cpu_supports("avx512bw"); }

#include "kernels/body.h"

const kernel avx512_early_kernel = KERNEL_NAMED("avx512");

#endif
