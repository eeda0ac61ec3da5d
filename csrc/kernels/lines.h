// A line in registers, for HashLife's leaves. Its sixteen lanes have 32 bits each. It stays in
// registers only if the loops over its parts are unrolled.
#ifndef CSRC_KERNELS_LINES_H_
#define CSRC_KERNELS_LINES_H_

#include "kernels/gates.h"

enum { LINE_LANES = 16, PARTS = LINE_WORDS / VEC_WORDS };

typedef struct {
    vec parts[PARTS];
} line;

INLINE void store_line(void *address, line value) {
#pragma GCC unroll 8
    for (int n = 0; n < PARTS; n++) {
        store((vec *)address + n, value.parts[n]);
    }
}

INLINE vec part_or_zero(line value, int n) { return n >= 0 && n < PARTS ? value.parts[n] : broadcast(0); }

// Lane n becomes lane n + `by` of the old line, or zero if there is none.
INLINE line slide(line value, int by) {
    int whole = (by + LINE_LANES) / VEC_LANES - PARTS;
    int rest = (by + LINE_LANES) % VEC_LANES;
    line slid = {0};
#pragma GCC unroll 8
    for (int n = 0; n < PARTS; n++) {
        vec low = part_or_zero(value, n + whole);
        slid.parts[n] = rest == 0 ? low : align_lanes(low, part_or_zero(value, n + whole + 1), rest);
    }
    return slid;
}

typedef struct {
    line cell;
    line ones;
    line twos;
    line side_ones;
    line side_twos;
} line_sum;

INLINE line_sum sum_line(line cells) {
    line_sum sums = {.cell = cells};
#pragma GCC unroll 8
    for (int n = 0; n < PARTS; n++) {
        row_sum sum = sum_alone(cells.parts[n]);
        sums.ones.parts[n] = sum.ones;
        sums.twos.parts[n] = sum.twos;
        sums.side_ones.parts[n] = sum.side_ones;
        sums.side_twos.parts[n] = sum.side_twos;
    }
    return sums;
}

// Only for rows above or below, of which the gates for counts read nothing but the whole sum.
INLINE line_sum slide_sum(line_sum sums, int by) {
    line_sum slid = {.ones = slide(sums.ones, by), .twos = slide(sums.twos, by)};
    return slid;
}

INLINE row_sum part_of(const line_sum *sums, int n) {
    row_sum sum = {.cell = sums->cell.parts[n],
                   .ones = sums->ones.parts[n],
                   .twos = sums->twos.parts[n],
                   .side_ones = sums->side_ones.parts[n],
                   .side_twos = sums->side_twos.parts[n]};
    return sum;
}

INLINE line next_line(const vec *terms, line_sum above, line_sum rows, line_sum below) {
    line next = {0};
#pragma GCC unroll 8
    for (int n = 0; n < PARTS; n++) {
        next.parts[n] = next_row(terms, part_of(&above, n), part_of(&rows, n), part_of(&below, n));
    }
    return next;
}

#endif  // CSRC_KERNELS_LINES_H_
