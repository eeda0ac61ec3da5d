// Arithmetic on a vector as unsigned lanes of 1, 2, 4 or 8 bytes, which wrap around. `size` is a constant
// wherever these are inlined, so each comes down to an instruction or two.
#ifndef CSRC_KERNELS_SUM_LANES_H_
#define CSRC_KERNELS_SUM_LANES_H_

#include <stdbool.h>

#include "base/vector.h"

// For a loop over an array of vectors, which can then stay in registers.
#define UNROLLED _Pragma("GCC unroll 16")

enum { VEC_BYTES = sizeof(vec), WIDEST_SUM = 8 };

typedef uint8_t lanes_of_1 __attribute__((vector_size(sizeof(vec))));
typedef uint16_t lanes_of_2 __attribute__((vector_size(sizeof(vec))));
typedef uint32_t lanes_of_4 __attribute__((vector_size(sizeof(vec))));
typedef uint64_t lanes_of_8 __attribute__((vector_size(sizeof(vec))));

// Where the processor lacks vectors of this size, each of these is a long loop, and too slow to compile
// inline.
#ifndef LANEWISE
#define LANEWISE INLINE
#endif

#define IN_LANES(size, a, operation, b)                             \
    ((size) == 1   ? (vec)((lanes_of_1)(a)operation(lanes_of_1)(b)) \
     : (size) == 2 ? (vec)((lanes_of_2)(a)operation(lanes_of_2)(b)) \
     : (size) == 4 ? (vec)((lanes_of_4)(a)operation(lanes_of_4)(b)) \
                   : (vec)((lanes_of_8)(a)operation(lanes_of_8)(b)))

LANEWISE vec add_lanes(vec a, vec b, int size) { return IN_LANES(size, a, +, b); }
LANEWISE vec subtract_lanes(vec a, vec b, int size) { return IN_LANES(size, a, -, b); }
LANEWISE vec multiply_lanes(vec a, vec b, int size) { return IN_LANES(size, a, *, b); }
// These two set every bit of the lanes where they hold.
LANEWISE vec lanes_at_most(vec a, vec b, int size) { return IN_LANES(size, a, <=, b); }
LANEWISE vec equal_bytes(vec a, vec b) { return (vec)((lanes_of_1)a == (lanes_of_1)b); }

LANEWISE vec fill_lanes(int64_t value, int size) {
    const vec zero = {0};
    return size == 1   ? (vec)((lanes_of_1)zero + (uint8_t)value)
           : size == 2 ? (vec)((lanes_of_2)zero + (uint16_t)value)
           : size == 4 ? (vec)((lanes_of_4)zero + (uint32_t)value)
                       : broadcast((uint64_t)value);
}

// The bytes of `now`, moved up by `count` to let in the last of `before`. `count` is a power of two.
LANEWISE vec delay_bytes(vec before, vec now, int count) {
    vec delayed = align_lanes(before, now, VEC_LANES - (count + 3) / 4);
    int bits = 8 * (count % 4);
    return bits == 0 ? delayed : (vec)((lanes_of_4)now << bits | (lanes_of_4)delayed >> (32 - bits));
}

#endif  // CSRC_KERNELS_SUM_LANES_H_
