// One generation of a Larger than Life rule: sums the window, adds up each cell's taps, and looks the result
// up among the births or the survivals.
#ifndef CSRC_KERNELS_STEP_RANGE_H_
#define CSRC_KERNELS_STEP_RANGE_H_

#include "kernels/running_sums.h"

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

// Steps every cell with the taps for one parity. The sweep for odd cells leaves the even ones as they are.
INLINE void sweep_window(const range_rule *rule, range_job job, sum_planes planes, const int64_t *offsets,
                         int odd, bool may_bisect, int size) {
    // Where there are too few rows for a strip, all of its rows are the same one.
    int64_t apart = job.after.height >= strip_rows(size);
    int64_t rows = apart == 1 ? strip_rows(size) : 1;
    const strip_rule copy = {rule->taps[odd],          offsets,      rule->births,
                             rule->survivals,          rule->states, apart * planes.pitch,
                             apart * job.before.stride};
    const uint8_t *middle = job.before.cells + rule->reach_y * job.before.stride + rule->reach_x;
    for (int64_t done = 0; done < job.after.height; done += rows) {
        int64_t top = done + rows <= job.after.height ? done : job.after.height - rows;
        for (int64_t x = 0; x < job.after.width; x += VEC_BYTES) {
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
    sum_planes planes = sum_window(rule, job->before, layout, job->scratch, size);
    int64_t *offsets = (int64_t *)job->scratch + layout.offsets_at / (int64_t)sizeof(int64_t);
    bool bisects = rule->births.count > MOST_INTERVALS_TRIED || rule->survivals.count > MOST_INTERVALS_TRIED;
    for (int odd = 0; odd < tap_lists(rule); odd++) {
        locate_taps(rule, &rule->taps[odd], planes, offsets, size);
        // A call in the loop, even if it is never made, would keep the sums out of registers. Sums of one
        // byte have no room for so many intervals.
        if (size > 1 && bisects) {
            sweep_window(rule, *job, planes, offsets, odd, true, size);
        } else {
            sweep_window(rule, *job, planes, offsets, odd, false, size);
        }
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
