// One generation of a Larger than Life rule: takes running sums of the cells, adds up each cell's taps, and
// looks the result up among the births or the survivals.
#ifndef CSRC_KERNELS_STEP_RANGE_H_
#define CSRC_KERNELS_STEP_RANGE_H_

#include "kernels/kernel.h"
#include "kernels/sum_lanes.h"

// ---- Running sums, as rules/range.h describes them ----
//
// The cells are summed as one long row, in which the cell above is `pitch` cells back. What spills from one
// row into the next cancels in the taps, so the edges need no care.
//
// Sums wider than a byte are dealt out to as many planes as they have bytes. Each plane is then laid out like
// the cells, and widening or narrowing takes a shift and a mask. With two bytes:
//
//     cells      | 0 | 1 | 2 | 3 | 4 | 5 |
//     plane 0    |   0   |   2   |   4   |
//     plane 1    |   1   |   3   |   5   |

enum { MOST_DOUBLINGS = 6 };  // from one byte to the widest vector

typedef struct {
    uint8_t *origin;  // the sum for the first cell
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

INLINE void take_running_sums(const range_rule *rule, byte_map cells, range_layout layout, sum_planes planes,
                              int size) {
    uint8_t *scratch = planes.origin - layout.lead;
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
}

// ---- Taps ----

// A strip is a vector of cells from each of a few rows. They share the cost of the loops, and none waits for
// another's results.
enum { MOST_STRIP_ROWS = 4, MOST_STRIP_SUMS = WIDEST_SUM };

INLINE int strip_rows(int size) { return size == 1 ? MOST_STRIP_ROWS : MOST_STRIP_SUMS / size; }

// What stepping reads of the rule. As a local copy, it need not be read again after each store.
typedef struct {
    tap_list taps;
    const int64_t *offsets;  // of each tap, for each plane
    list births;
    list survivals;
    int states;
    int64_t sums_apart;  // the bytes from one of a strip's rows to the next
    int64_t cells_apart;
} strip_rule;

INLINE void locate_taps(const range_rule *rule, const tap_list *taps, sum_planes planes, int64_t *offsets,
                        int size) {
    const range_tap *all = taps->all.items;
    for (size_t n = 0; n < taps->all.count; n++) {
        int64_t cells = (all[n].y + rule->reach_y) * planes.pitch + all[n].x + rule->reach_x;
        for (int plane = 0; plane < size; plane++) {
            *offsets++ = sum_offset(planes, cells + plane, size);
        }
    }
}

// A strip's sums are a vector from each plane, for each of its rows. This reads the nth.
INLINE vec read_tap(const strip_rule *rule, const uint8_t *corner, size_t tap, int n, int size) {
    return load(corner + n / size * rule->sums_apart + rule->offsets[tap * size + n % size]);
}

INLINE void add_up_taps(const strip_rule *rule, const uint8_t *corner, vec *sums, int size) {
    const range_tap *all = rule->taps.all.items;
    size_t tap = 0;
    for (; tap < rule->taps.added; tap++) {
        UNROLLED
        for (int n = 0; n < strip_rows(size) * size; n++) {
            sums[n] = add_lanes(sums[n], read_tap(rule, corner, tap, n, size), size);
        }
    }
    for (; tap < rule->taps.added + rule->taps.subtracted; tap++) {
        UNROLLED
        for (int n = 0; n < strip_rows(size) * size; n++) {
            sums[n] = subtract_lanes(sums[n], read_tap(rule, corner, tap, n, size), size);
        }
    }
    for (; tap < rule->taps.all.count; tap++) {
        vec weight = fill_lanes(all[tap].weight, size);
        UNROLLED
        for (int n = 0; n < strip_rows(size) * size; n++) {
            vec term = multiply_lanes(read_tap(rule, corner, tap, n, size), weight, size);
            sums[n] = add_lanes(sums[n], term, size);
        }
    }
}

// Sets every bit of the lanes that the intervals hold, a lane at a time.
SEPARATE vec bisect_lanes(list intervals, vec sums, int size) {
    uint8_t bytes[VEC_BYTES];
    store(bytes, sums);
    for (int at = 0; at < VEC_BYTES; at += size) {
        int64_t sum = 0;
        for (int n = 0; n < size; n++) {
            sum |= (int64_t)((uint64_t)bytes[at + n] << 8 * n);
        }
        memset(bytes + at, intervals_hold(&intervals, sum) ? 0xFF : 0, (size_t)size);
    }
    return load(bytes);
}

// Sets every bit of the bytes in `found` whose cells have a sum that the intervals hold.
INLINE void find_sums(const list *intervals, const vec *sums, vec *found, bool may_bisect, int size) {
    const sum_interval *items = intervals->items;
    bool bisects = may_bisect && intervals->count > MOST_INTERVALS_TRIED;
    for (size_t tried = 0; tried < (bisects ? 1 : intervals->count); tried++) {
        vec least = fill_lanes(items[tried].least, size);
        vec length = fill_lanes(items[tried].most - items[tried].least, size);
        UNROLLED
        for (int n = 0; n < strip_rows(size) * size; n++) {
            // A sum below the interval wraps round to above it.
            vec held = bisects ? bisect_lanes(*intervals, sums[n], size)
                               : lanes_at_most(subtract_lanes(sums[n], least, size), length, size);
            found[n / size] |= held & fill_lanes(0xFF, size) << 8 * (n % size);
        }
    }
}

INLINE vec next_states(vec states, vec born, vec survives, int state_count) {
    vec ones = fill_lanes(1, 1);
    vec next;
    if (state_count == 2) {
        next = xor_and(born, born ^ survives, states) & ones;
    } else {
        vec stays = (equal_bytes(states, broadcast(0)) & ~born) | (equal_bytes(states, ones) & survives);
        next = add_lanes(states, ones & ~stays, 1);
        next &= ~equal_bytes(next, fill_lanes(state_count, 1));
    }
    return next;
}

INLINE void step_strip(const strip_rule *rule, const uint8_t *corner, const uint8_t *cells, vec *next,
                       bool may_bisect, int size) {
    vec sums[MOST_STRIP_SUMS];
    UNROLLED
    for (int n = 0; n < strip_rows(size) * size; n++) {
        sums[n] = broadcast(0);
    }
    add_up_taps(rule, corner, sums, size);
    vec born[MOST_STRIP_ROWS] = {0};
    vec survives[MOST_STRIP_ROWS] = {0};
    find_sums(&rule->births, sums, born, may_bisect, size);
    find_sums(&rule->survivals, sums, survives, may_bisect, size);
    UNROLLED
    for (int n = 0; n < strip_rows(size); n++) {
        next[n] = next_states(load(cells + n * rule->cells_apart), born[n], survives[n], rule->states);
    }
}

// Takes from `next` the cells whose x + y is odd, given that sum for the first.
INLINE vec with_odd_cells(vec old, vec next, int64_t first_sum) {
    return xor_and(old, old ^ next, fill_lanes(first_sum % 2 == 0 ? 0xFF00 : 0x00FF, 2));
}

// Steps the part with the taps for one parity. The sweep for odd cells leaves the even ones as they are.
INLINE void sweep_cells(const range_rule *rule, range_job job, sum_planes planes, const int64_t *offsets,
                        int odd, bool may_bisect, int size) {
    // Where there are too few rows for a strip, all of its rows are the same one.
    int64_t apart = rectangle_height(job.part) >= strip_rows(size);
    int64_t rows = apart == 1 ? strip_rows(size) : 1;
    const strip_rule copy = {rule->taps[odd],          offsets,      rule->births,
                             rule->survivals,          rule->states, apart * planes.pitch,
                             apart * job.before.stride};
    const uint8_t *middle = job.before.cells + rule->reach_y * job.before.stride + rule->reach_x;
    for (int64_t done = job.part.top; done < job.part.bottom; done += rows) {
        int64_t top = done + rows <= job.part.bottom ? done : job.part.bottom - rows;
        for (int64_t x = job.part.left; x < job.part.right; x += VEC_BYTES) {
            vec next[MOST_STRIP_ROWS];
            step_strip(&copy, planes.origin + top * planes.pitch + x, middle + top * job.before.stride + x,
                       next, may_bisect, size);
            UNROLLED
            for (int n = 0; n < strip_rows(size); n++) {
                int64_t y = top + n * apart;
                uint8_t *to = job.after.cells + y * job.after.stride + x;
                store(to, odd == 0 ? next[n] : with_odd_cells(load(to), next[n], y + job.starts_odd));
            }
        }
    }
}

INLINE void step_range_in_lanes(const range_rule *rule, const range_job *job, int size) {
    range_layout layout = range_layout_of(rule, job->after.width, job->after.height);
    sum_planes planes = {(uint8_t *)job->scratch + layout.lead, layout.pitch, layout.plane_size};
    bool is_first = job->part.left == 0 && job->part.top == 0;
    if (is_first) {
        take_running_sums(rule, job->before, layout, planes, size);
    }
    int64_t *offsets = (int64_t *)job->scratch + layout.offsets_at / (int64_t)sizeof(int64_t);
    bool bisects = rule->births.count > MOST_INTERVALS_TRIED || rule->survivals.count > MOST_INTERVALS_TRIED;
    for (int odd = 0; odd < tap_lists(rule); odd++) {
        if (is_first) {
            locate_taps(rule, &rule->taps[odd], planes, offsets, size);
        }
        // A call in the loop, even if it is never made, would keep the sums out of registers. Sums of one
        // byte have no room for so many intervals.
        if (size > 1 && bisects) {
            sweep_cells(rule, *job, planes, offsets, odd, true, size);
        } else {
            sweep_cells(rule, *job, planes, offsets, odd, false, size);
        }
        offsets += rule->taps[odd].all.count * (size_t)size;
    }
}

static KERNEL_TARGET void step_range(const range_rule *rule, const range_job *job) {
    if (rule->sum_bytes == 1) {
        step_range_in_lanes(rule, job, 1);
    } else if (rule->sum_bytes == 2) {
        step_range_in_lanes(rule, job, 2);
    } else if (rule->sum_bytes == 4) {
        step_range_in_lanes(rule, job, 4);
    } else {
        step_range_in_lanes(rule, job, 8);
    }
}

#endif  // CSRC_KERNELS_STEP_RANGE_H_
