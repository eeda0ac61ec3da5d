// The GPU's kernels, built for a processor. A vector is a whole warp, and the warps of a launch take turns.
#include <stdint.h>
#include <string.h>

#include "life_cuda.h"

// Each kernel is this file, linked with another that defines these.
extern const life_cuda_constants FIXED;

#define KERNEL_TARGET
#define UNROLLED
#define SOME_ROWS_AT_ONCE

typedef uint64_t vec __attribute__((vector_size(4 * LIFE_CUDA_WARP_LANES)));
typedef uint32_t lanes_of_4 __attribute__((vector_size(sizeof(vec))));

#include "../c/software_gate.h"

#define HAS_TWO_WORD_SHIFTS
static vec from_west(vec cells, vec word) { return (vec)((lanes_of_4)cells << 1 | (lanes_of_4)word >> 31); }
static vec from_east(vec cells, vec word) { return (vec)((lanes_of_4)cells >> 1 | (lanes_of_4)word << 31); }

static int first_lane(void) { return 0; }
static vec multiply(vec a, vec b) { return (vec)((lanes_of_4)a * (lanes_of_4)b); }
static void add_at_once(int64_t *total, uint32_t count) { *total += count; }

static vec shuffle(vec words, vec lanes) {
    lanes_of_4 out = {0};
    for (int n = 0; n < LIFE_CUDA_WARP_LANES; n++) {
        out[n] = ((lanes_of_4)words)[((lanes_of_4)lanes)[n] % LIFE_CUDA_WARP_LANES];
    }
    return (vec)out;
}

static vec count_cells(vec cells) {
    lanes_of_4 out = {0};
    for (int n = 0; n < LIFE_CUDA_WARP_LANES; n++) {
        out[n] = (uint32_t)__builtin_popcount(((lanes_of_4)cells)[n]);
    }
    return (vec)out;
}

#include "kernels/cuda/bytes.h"
#include "kernels/cuda/step.h"

// Backwards, since a GPU keeps no order.
static void launch(const char *function, uint32_t warps, const life_cuda_job *job) {
    void (*kernel)(const warp_task *) = strcmp(function, "pack_strip") == 0     ? pack_strip
                                        : strcmp(function, "unpack_strip") == 0 ? unpack_strip
                                                                                : step_strip;
    for (uint32_t left = warps; left > 0; left--) {
        warp_task task = task_of(*job, left - 1);
        kernel(&task);
    }
}

void (*const LAUNCH)(const char *, uint32_t, const life_cuda_job *) = launch;  // for Python
