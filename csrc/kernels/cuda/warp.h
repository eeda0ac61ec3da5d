// A warp is 32 lanes that run in step, each with a word of 32 cells. On the GPU a lane is a thread, and a
// `vec` is its own word. The tests build the same code for a processor, where one `vec` holds all 32. So what
// differs from lane to lane is written as a loop over VEC_LANES, which on the GPU has one turn.
//
// Besides `vec`, from_west and from_east, these must be defined first:
//
//   FIXED                        the life_cuda_constants. The compiler knows them, so testing one is free.
//   first_lane()                 the number of a vector's first lane
//   shuffle(words, lanes)        gives each lane the word of the lane that it names
//   multiply(a, b)               in each lane
//   count_cells(cells)           in each lane
//   add_at_once(total, count)    atomically
//   UNROLLED                     before a loop over an array that must stay in registers
//   SOME_ROWS_AT_ONCE            before the loop down a band, so that its loads overlap
#ifndef CSRC_KERNELS_CUDA_WARP_H_
#define CSRC_KERNELS_CUDA_WARP_H_

#include "base/integer.h"
#include "base/vector.h"
#include "life_cuda.h"

enum { WARP_LANES = LIFE_CUDA_WARP_LANES, WORD_CELLS = 32 };

// One warp's share of a launch.
typedef struct {
    life_cuda_job job;
    int words;          // in a field's row
    int64_t row_words;  // in the batch's
    int64_t strip;
    int top;
    int bottom;  // the row after its last
} warp_task;

INLINE warp_task task_of(life_cuda_job job, uint32_t warp) {
    int words = (int)divide_up(job.width, WORD_CELLS);
    warp_task task = {job, words, job.fields * words, warp % (uint32_t)job.strips, 0, 0};
    task.top = (int)(job.top + warp / (uint32_t)job.strips * job.band_rows);
    task.bottom = (int)min_i64(task.top + job.band_rows, job.top + job.rows);
    return task;
}

// Where a row of the batch starts, among the words.
INLINE int64_t start_of_row(const warp_task *task, int layer, int y) {
    return layer * task->job.height * task->row_words + (uint32_t)y * task->row_words;
}

#endif  // CSRC_KERNELS_CUDA_WARP_H_
