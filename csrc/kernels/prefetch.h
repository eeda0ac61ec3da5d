#ifndef CSRC_KERNELS_PREFETCH_H_
#define CSRC_KERNELS_PREFETCH_H_

// Takes a cache line from any other core that has it. On x86-64, GCC's builtin would only share it.
static inline void prefetch_to_write(const void *address) {
#ifdef __x86_64__
    __asm__("prefetchw (%0)" : : "r"(address));
#else
    __builtin_prefetch(address, 1);
#endif
}

#endif  // CSRC_KERNELS_PREFETCH_H_
