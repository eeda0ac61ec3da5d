// Which of x86-64's vector instructions this processor runs.
#ifndef CSRC_KERNELS_CPU_LEVEL_H_
#define CSRC_KERNELS_CPU_LEVEL_H_

// Each includes those before it. Any other architecture has only the first.
typedef enum { CPU_BASELINE, CPU_AVX2, CPU_AVX512_EARLY, CPU_AVX512 } cpu_level;

cpu_level cpu_level_here(void);

#endif  // CSRC_KERNELS_CPU_LEVEL_H_
