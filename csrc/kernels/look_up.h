// Steps any table by looking it up, where the processor can look up a vector of bytes at once. That costs as
// much as DECISIONS_PER_LOOK_UP decisions, whatever the table.
//
// Each byte of a vector holds eight cells, which take turns. In a cell's turn, the three cells above it and
// the three below are shifted to the bottom of the byte, and pick one of the table's 64 bytes. Its own row's
// three then pick a bit of that byte: see `packed` in rules/circuit.h.
//
//     load_table(bytes)                        a byte_table of the 64
//     pick_bytes(table, above, below)          by bits 3 to 5 of each byte of `above`, and 0 to 2 of `below`
//     add_picked_bit(found, turn, bytes, row)  by bits 0 to 2 of `row`; after turn 7, turn n's is at bit n
#ifndef CSRC_KERNELS_LOOK_UP_H_
#define CSRC_KERNELS_LOOK_UP_H_

#include "kernels/gates.h"

#ifdef HAS_BYTE_LOOK_UP

// In each byte, the cell `turn` with its western and eastern neighbours, from bit `lowest` up.
INLINE vec three_cells(vec west, vec east, int turn, int lowest) {
    int shift = turn < 2 ? turn - lowest : turn - 2 - lowest;
    vec cells = turn < 2 ? west : east;
    return shift >= 0 ? cells >> shift : cells << -shift;
}

// The next state of one vector. `west` and `east` start with the row above it, and a row is `parts` vectors.
INLINE vec look_up(byte_table table, const vec *west, const vec *east, int parts) {
    vec found = broadcast(0);
#pragma GCC unroll 8
    for (int turn = 0; turn < 8; turn++) {
        vec above = three_cells(west[0], east[0], turn, 3);
        vec row = three_cells(west[parts], east[parts], turn, 0);
        vec below = three_cells(west[2 * parts], east[2 * parts], turn, 0);
        found = add_picked_bit(found, turn, pick_bytes(table, above, below), row);
    }
    return found;
}

INLINE void look_up_rows(const circuit *rule, const vec *west, const vec *east, int parts, vec next[8]) {
    const byte_table table = load_table(rule->packed);
#pragma GCC unroll 8
    for (int y = 0; y < 8; y++) {
        next[y] = look_up(table, west + y, east + y, parts);
    }
}

#endif

#endif  // CSRC_KERNELS_LOOK_UP_H_
