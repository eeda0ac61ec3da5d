// Turns a window of cells into the running sums that rules/range.h describes.
//
// The window is summed as one long row, in which the cell above is `pitch` cells back. What spills from one
// row into the next cancels in the taps, so the edges need no care.
//
// Sums wider than a byte are dealt out to as many planes as they have bytes. Each plane is then laid out like
// the cells, and widening or narrowing takes a shift and a mask. With two bytes:
//
//     cells      | 0 | 1 | 2 | 3 | 4 | 5 |
//     plane 0    |   0   |   2   |   4   |
//     plane 1    |   1   |   3   |   5   |
#ifndef CSRC_KERNELS_RUNNING_SUMS_H_
#define CSRC_KERNELS_RUNNING_SUMS_H_

#include "cells/byte_map.h"
#include "kernels/sum_lanes.h"
#include "rules/range.h"

enum { MOST_DOUBLINGS = 6 };  // from one byte to the widest vector

typedef struct {
    uint8_t *origin;  // the sum for the window's first cell
    int64_t pitch;
    int64_t plane_size;
} sum_planes;

// What summing along rows remembers of the vector before.
typedef struct {
    vec partial[MOST_DOUBLINGS];
    vec total;
} row_carry;

// How many bytes after a sum in plane 0 is the sum for the cell that is `cells` later.
INLINE int64_t sum_offset(sum_planes planes, int64_t cells, int size) {
    int64_t plane = cells & (size - 1);
    return plane * planes.plane_size + cells - plane;
}

INLINE vec weigh_states(const range_rule *rule, vec cells) {
    vec weights = broadcast(0);
    for (int n = 0; n < rule->counted_states; n++) {
        weighted_state counted = rule->counted[n];
        weights |= equal_bytes(cells, fill_lanes(counted.state, 1)) & fill_lanes(counted.weight, 1);
    }
    return weights;
}

// Each lane gains the 1 before it, then the 2 before those, and so on, until it covers a vector's length.
// That is what it must add to the same lane of the last total.
INLINE void sum_along_row(vec *sums, row_carry *carry, int size) {
    vec recent = broadcast(0);
    UNROLLED
    for (int plane = 0; plane < size; plane++) {
        recent = add_lanes(recent, sums[plane], size);
    }
    int doublings = __builtin_ctz((unsigned)(VEC_BYTES / size));
    UNROLLED
    for (int n = 0; n < doublings; n++) {
        vec earlier = delay_bytes(carry->partial[n], recent, size << n);
        carry->partial[n] = recent;
        recent = add_lanes(recent, earlier, size);
    }
    carry->total = add_lanes(carry->total, recent, size);
    vec total = carry->total;
    UNROLLED
    for (int plane = size - 1; plane >= 0; plane--) {
        vec own = sums[plane];
        sums[plane] = total;
        total = subtract_lanes(total, own, size);
    }
}

// Does a pass's work on a vector for each plane, and stores them at `to`.
INLINE void store_summed(summing_pass pass, sum_planes planes, uint8_t *to, vec *sums, row_carry *carry,
                         int size) {
    if (pass.sums_rows) {
        sum_along_row(sums, carry, size);
    }
    int64_t lag = pass.dy * planes.pitch + pass.dx;
    UNROLLED
    for (int plane = 0; plane < size; plane++) {
        vec above = pass.dy != 0 ? load(to + sum_offset(planes, plane - lag, size)) : broadcast(0);
        store(to + plane * planes.plane_size, add_lanes(sums[plane], above, size));
    }
}

// The first pass, which reads the cells. If `weighs` is false, each state is its own weight.
INLINE void sum_cells(const range_rule *rule, summing_pass pass, bool weighs, byte_map cells,
                      sum_planes planes, int size) {
    row_carry carry = {0};
    for (int64_t y = 0; y < cells.height; y++) {
        for (int64_t x = 0; x < planes.pitch; x += VEC_BYTES) {
            // Beyond the row's end, any cells will do.
            vec states = load(cells.cells + y * cells.stride + (x < cells.width ? x : 0));
            vec weights = weighs ? weigh_states(rule, states) : states;
            vec sums[WIDEST_SUM] = {0};
            UNROLLED
            for (int plane = 0; plane < size; plane++) {
                sums[plane] = weights >> 8 * plane & fill_lanes(0xFF, size);
            }
            store_summed(pass, planes, planes.origin + y * planes.pitch + x, sums, &carry, size);
        }
    }
}

INLINE void sum_again(summing_pass pass, sum_planes planes, int64_t rows, int size) {
    row_carry carry = {0};
    for (int64_t at = 0; at < rows * planes.pitch; at += VEC_BYTES) {
        vec sums[WIDEST_SUM] = {0};
        UNROLLED
        for (int plane = 0; plane < size; plane++) {
            sums[plane] = load(planes.origin + plane * planes.plane_size + at);
        }
        store_summed(pass, planes, planes.origin + at, sums, &carry, size);
    }
}

INLINE sum_planes sum_window(const range_rule *rule, byte_map cells, range_layout layout, uint8_t *scratch,
                             int size) {
    sum_planes planes = {scratch + layout.lead, layout.pitch, layout.plane_size};
    for (int plane = 0; plane < size; plane++) {
        memset(scratch + plane * layout.plane_size, 0, (size_t)layout.lead);
        memset(scratch + (plane + 1) * layout.plane_size - layout.pitch, 0, (size_t)layout.pitch);
    }
    summing_pass first = rule->plan.passes[0];
    bool weighs = rule->states > 2 || rule->counted_states != 1 || rule->counted[0].state != 1 ||
                  rule->counted[0].weight != 1;
    // The commonest pass has a copy of the loop with its choices made.
    if (!weighs && first.sums_rows && first.dx == 0 && first.dy == 1) {
        sum_cells(rule, (summing_pass){true, 0, 1}, false, cells, planes, size);
    } else {
        sum_cells(rule, first, weighs, cells, planes, size);
    }
    for (int n = 1; n < rule->plan.count; n++) {
        sum_again(rule->plan.passes[n], planes, cells.height, size);
    }
    return planes;
}

#endif  // CSRC_KERNELS_RUNNING_SUMS_H_
