// What the files in cpu/ are to a processor, this is to an NVIDIA GPU: a vector type and a few primitives,
// which warp.h lists. Only NVRTC reads it, as C++.
#ifndef CSRC_KERNELS_CUDA_DEVICE_H_
#define CSRC_KERNELS_CUDA_DEVICE_H_

// NVRTC has no standard headers.
typedef unsigned char uint8_t;
typedef decltype(0u) uint32_t;
typedef decltype(0) int32_t;
typedef decltype(0ull) uint64_t;
typedef decltype(0ll) int64_t;
typedef char16_t uint16_t;
typedef size_t uintptr_t;
#define UINT32_MAX 0xffffffffu
#define UINT64_C(number) number##ull
#define UINT64_MAX 0xffffffffffffffffull

#define KERNEL_TARGET
#define UNROLLED _Pragma("unroll")
#define SOME_ROWS_AT_ONCE _Pragma("unroll 4")

typedef uint32_t vec;

#define HAS_GATE3
#define GATE3(a, b, c, table) lop3<table>(a, b, c)

// xor_and and choose are left to the compiler, which can then drop the terms of a rule that are constant.
template <int table>
static inline vec lop3(vec a, vec b, vec c) {
    vec out = table == 0x78 ? a ^ (b & c) : (a & b) | (c & ~b);
    if (table != 0x78 && table != 0xe2) {
        asm("lop3.b32 %0, %1, %2, %3, %4;" : "=r"(out) : "r"(a), "r"(b), "r"(c), "n"(table));
    }
    return out;
}

#define HAS_TWO_WORD_SHIFTS
static inline vec from_west(vec cells, vec west_word) { return __funnelshift_l(west_word, cells, 1); }
static inline vec from_east(vec cells, vec east_word) { return __funnelshift_r(cells, east_word, 1); }

static inline int first_lane(void) { return threadIdx.x; }
static inline vec shuffle(vec words, vec lanes) { return __shfl_sync(UINT32_MAX, words, lanes); }
static inline vec multiply(vec a, vec b) { return a * b; }
static inline vec count_cells(vec cells) { return __popc(cells); }
static inline void add_at_once(int64_t *total, uint32_t count) { atomicAdd((uint64_t *)total, count); }

#endif  // CSRC_KERNELS_CUDA_DEVICE_H_
