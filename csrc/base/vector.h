// A vector is 64-bit words side by side, on which C's operators work. A file in kernels/cpu/ defines `vec`
// and KERNEL_TARGET, the attribute that lets a function use its instruction set. Otherwise a vector is one
// word.
#ifndef CSRC_BASE_VECTOR_H_
#define CSRC_BASE_VECTOR_H_

#include <stdint.h>
#include <string.h>

#ifndef KERNEL_TARGET
#define KERNEL_TARGET
typedef uint64_t vec;
#endif

// Vectors stay in registers only while no real call is made.
#define INLINE static inline __attribute__((always_inline, unused)) KERNEL_TARGET
// For a loop that needs much room on the stack, which its caller's other loops should not pay for.
#define SEPARATE static __attribute__((noinline)) KERNEL_TARGET

enum { VEC_WORDS = sizeof(vec) / 8, VEC_LANES = sizeof(vec) / 4 };

INLINE vec load(const void *address) {
    vec value;
    memcpy(&value, address, sizeof value);
    return value;
}

INLINE void store(void *address, vec value) { memcpy(address, &value, sizeof value); }

INLINE vec broadcast(uint64_t word) {
    const vec zero = {0};
    return zero | word;
}

#ifndef HAS_GATE3
INLINE vec xor_and(vec a, vec b, vec c) { return a ^ (b & c); }
INLINE vec choose(vec mask, vec if_set, vec if_clear) { return xor_and(if_clear, mask, if_set ^ if_clear); }
#else
INLINE vec xor_and(vec a, vec b, vec c) { return GATE3(a, b, c, 0x78); }
INLINE vec choose(vec mask, vec if_set, vec if_clear) { return GATE3(if_set, mask, if_clear, 0xe2); }
#endif

#endif  // CSRC_BASE_VECTOR_H_
