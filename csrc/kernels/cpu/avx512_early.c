// AVX-512 as Skylake and Cascade Lake have it.
#include "kernels/kernel.h"

#ifdef __x86_64__

#define KERNEL_TARGET __attribute__((target("avx512f,avx512bw,bmi2,popcnt")))

#include "kernels/cpu/avx512.h"

static inline KERNEL_TARGET vec from_west(vec cell, vec west) { return (cell + cell) | west >> 63; }
static inline KERNEL_TARGET vec from_east(vec cell, vec east) { return cell >> 1 | east << 63; }

static bool runs_here(void) { return __builtin_cpu_supports("avx512bw"); }

#include "kernels/body.h"

const kernel avx512_early_kernel = KERNEL_NAMED("avx512");

#endif
