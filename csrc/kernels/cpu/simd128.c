// The kernel for WebAssembly's 128-bit vectors.
#include "kernels/kernel.h"

#ifdef __wasm_simd128__

#include <wasm_simd128.h>

#define KERNEL_TARGET

typedef uint64_t vec __attribute__((vector_size(16)));

// A shuffle's lanes must be written out. Once this is inlined, n is known and one of them is left.
static inline vec align_lanes(vec low, vec high, int n) {
    v128_t a = (v128_t)low;
    v128_t b = (v128_t)high;
    return (vec)(n == 0   ? a
                 : n == 1 ? wasm_i32x4_shuffle(a, b, 1, 2, 3, 4)
                 : n == 2 ? wasm_i32x4_shuffle(a, b, 2, 3, 4, 5)
                          : wasm_i32x4_shuffle(a, b, 3, 4, 5, 6));
}

static inline vec widen_lanes(const uint32_t *first, const uint32_t *second) {
    (void)second;
    return (vec)wasm_u64x2_load32x2(first);
}

static inline vec zip_low(vec a, vec b) { return (vec)wasm_i32x4_shuffle((v128_t)a, (v128_t)b, 0, 4, 1, 5); }
static inline vec zip_high(vec a, vec b) { return (vec)wasm_i32x4_shuffle((v128_t)a, (v128_t)b, 2, 6, 3, 7); }
static inline vec load_granules(const uint32_t *const *sources, int at) {
    return (vec)wasm_v128_load(sources[0] + at);
}

static inline void store_granules(uint32_t *to, int stride, vec value) {
    (void)stride;
    wasm_v128_store(to, (v128_t)value);
}

static inline uint64_t pack_word(const uint8_t *cells) {
    uint64_t word = 0;
    for (int x = 0; x < 64; x += 16) {
        word |= (uint64_t)wasm_i8x16_bitmask(wasm_i8x16_ne(wasm_v128_load(cells + x), wasm_i8x16_splat(0)))
                << x;
    }
    return word;
}

// Gives each byte a copy of the eight bits that hold its cell, then keeps its own.
static inline void unpack_word(uint64_t word, uint8_t *cells) {
    for (int x = 0; x < 64; x += 16) {
        vec source = {0, 0x0101010101010101};
        vec own = (vec)wasm_i8x16_swizzle(wasm_u16x8_splat((uint16_t)(word >> x)), (v128_t)source) &
                  0x8040201008040201;
        wasm_v128_store(cells + x, wasm_u8x16_min((v128_t)own, wasm_u8x16_splat(1)));
    }
}

#define HAS_SIXTEEN_BYTE_LOOK_UP

static inline vec pick_of_sixteen(const uint8_t *table, int first, vec indices) {
    v128_t own = wasm_i8x16_sub((v128_t)indices, wasm_u8x16_splat((uint8_t)first));
    return (vec)wasm_i8x16_swizzle(wasm_v128_load(table + first), own);
}

// A browser without them refuses the whole module.
#include "kernels/body.h"

// The page has no arrays and no census, and their loops would only make it larger.
const kernel simd128_kernel = {KERNEL_FOR_UNIVERSES("simd128", CPU_BASELINE)};

#endif
