// HashLife's base case for any table, where a look-up costs so much that it pays to step only some rows.
//
// A row is awake if it, or one beside it, differs from two generations ago. Any other is about to repeat
// itself, and its next state is already in the other of two buffers. Cells too far out to reach the middle in
// the generations that remain wake nothing, and may come out wrong.
#ifndef CSRC_KERNELS_STEP_AWAKE_ROWS_H_
#define CSRC_KERNELS_STEP_AWAKE_ROWS_H_

#include "cells/bitmap.h"
#include "kernels/look_up.h"

#ifdef HAS_SLOW_BYTE_LOOK_UP

enum { QUAD_ROWS = 2 * LEAF_SIDE, RIM_ROWS = LEAF_SIDE / 2 };

// The rows, or the columns, that can reach the middle in so many generations.
INLINE uint64_t within_reach(int generations) {
    int beyond = RIM_ROWS - generations;
    return UINT64_MAX << 2 * beyond >> beyond;
}

// Returns a bit for each row that is not empty.
INLINE uint64_t join_in_order(const leaf *const leaves[4], uint64_t *rows) {
    uint64_t occupied = 0;
#pragma GCC unroll 64
    for (int y = 0; y < QUAD_ROWS; y++) {
        rows[y] = row_of_leaves(leaves, y);
        occupied |= (uint64_t)(rows[y] != 0) << y;
    }
    return occupied;
}

// One generation. Returns a bit for each row in which it changed the `columns` of `next`.
INLINE uint64_t look_up_awake(const circuit *rule, const uint64_t *now, uint64_t *next, uint64_t awake,
                              uint64_t columns) {
    const byte_table table = load_table(rule->packed);
    uint64_t changed = 0;
    while (awake != 0) {
        int y = __builtin_ctzll(awake);
        const vec rows[3] = {load(now + y - 1), load(now + y), load(now + y + 1)};
        const vec west[3] = {rows[0] << 1, rows[1] << 1, rows[2] << 1};
        const vec east[3] = {rows[0] >> 1, rows[1] >> 1, rows[2] >> 1};
        vec found = look_up(table, west, east, 1);
        changed |= nonzero_words((found ^ load(next + y)) & columns) << y;
        store(next + y, found);
        awake &= ~(low_bits(VEC_WORDS) << y);
    }
    return changed;
}

// The past is taken to be empty. So the first cells wake their rows twice: once to be read, and once to be
// replaced.
INLINE void step_awake_rows(circuit_turns turns, const leaf *const leaves[4], int generations, leaf *middle) {
    uint64_t buffers[2][QUAD_ROWS + VEC_WORDS] = {0};
    uint64_t first_cells = join_in_order(leaves, buffers[0]);
    uint64_t changed = 0;
    for (int done = 0; done < generations; done++) {
        uint64_t needed = within_reach(generations - done - 1);
        changed |= done < 2 ? first_cells : 0;
        uint64_t awake = (changed << 1 | changed | changed >> 1) & needed;
        changed = look_up_awake(turns.of[done % 2], buffers[done % 2], buffers[1 - done % 2], awake, needed);
        changed &= needed;
    }
    for (int y = 0; y < LEAF_SIDE; y++) {
        middle->rows[leaf_row(y)] = (uint32_t)(buffers[generations % 2][RIM_ROWS + y] >> RIM_ROWS);
    }
}

#endif

#endif  // CSRC_KERNELS_STEP_AWAKE_ROWS_H_
