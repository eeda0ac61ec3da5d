#include "kernels/cpu/level.h"

#ifdef __x86_64__

#include <cpuid.h>
#include <stdbool.h>

// The bits of XCR0 that say which registers the system saves when it switches threads.
enum { SAVES_256_BITS = 0x06, SAVES_512_BITS = 0xE6 };

static cpu_level level_of(bool has_avx2, bool has_avx512, bool is_recent) {
    return !has_avx2 ? CPU_BASELINE : !has_avx512 ? CPU_AVX2 : is_recent ? CPU_AVX512 : CPU_AVX512_EARLY;
}

static cpu_level ask_compilers_runtime(void) {
    return level_of(__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"),
                    __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq"),
                    __builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("avx512vbmi2") &&
                        __builtin_cpu_supports("avx512bitalg") && __builtin_cpu_supports("avx512vpopcntdq"));
}

static bool has_all(unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; }

// Any processor that has XSAVE also has leaf 7.
static cpu_level ask_processor(void) {
    unsigned eax = 0, ebx = 0, ecx = 0, edx = 0, saved = 0;
    __cpuid(1, eax, ebx, ecx, edx);
    if (has_all(ecx, bit_OSXSAVE | bit_AVX)) {
        __asm__ volatile("xgetbv" : "=a"(saved), "=d"(edx) : "c"(0));
        __cpuid_count(7, 0, eax, ebx, ecx, edx);
    }
    return level_of(has_all(saved, SAVES_256_BITS) && has_all(ebx, bit_AVX2 | bit_BMI2),
                    has_all(saved, SAVES_512_BITS) && has_all(ebx, bit_AVX512F | bit_AVX512BW | bit_AVX512DQ),
                    has_all(ecx, bit_AVX512VBMI | bit_AVX512VBMI2 | bit_AVX512BITALG | bit_AVX512VPOPCNTDQ));
}

// CPUID takes microseconds in a virtual machine, and a compiler's runtime remembers its answer. But zig's
// runtime denies everything, even SSE2, which every x86-64 has.
cpu_level cpu_level_here(void) {
    return __builtin_cpu_supports("sse2") ? ask_compilers_runtime() : ask_processor();
}

#else

cpu_level cpu_level_here(void) { return CPU_BASELINE; }

#endif
