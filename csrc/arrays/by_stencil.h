// Makes ready the stencil of cells/stencil.h, and films fields with it.
#ifndef CSRC_ARRAYS_BY_STENCIL_H_
#define CSRC_ARRAYS_BY_STENCIL_H_

#include "base/run.h"
#include "kernels/kernel.h"
#include "life_arrays.h"
#include "rules/rule.h"

// It takes a plain torus or dead edges, and the eight nearest cells.
static inline bool stencil_suits(const life_grid *space) {
    return grid_is_field(space) && !grid_is_twisted(space);
}

// It takes any number of fields, but needs less room if there will be few.
size_t stencil_bytes(const life_grid *space, int64_t fields);
stencil stencil_in(const life_grid *space, int64_t fields, uint8_t *zeroed);  // so many bytes

// `table` is as in a stencil_rule.
stencil_rule stencil_to_step(const life_grid *space, const uint8_t table[STENCIL_TABLE_BYTES], int states);
stencil_rule stencil_to_count(const life_grid *space, const life_rule *rule);

typedef struct {
    const kernel *kernel;
    stencil field;
    stencil_rule rule;
    run *progress;
} stencil_job;

// Whole frames of consecutive fields, for consecutive targets. Every cell is in a state of the rule.
life_status film_by_stencil(const stencil_job *job, const uint8_t *cells, int64_t fields,
                            const life_record *kept, int64_t target);

#endif  // CSRC_ARRAYS_BY_STENCIL_H_
