// Steps any table by looking it up, where the processor can look up 64 bytes at once. That costs about as
// much as a dozen decisions, whatever the table.
//
// Each byte of a vector holds eight cells, which take turns. In a cell's turn, the three cells above it and
// the three below are shifted to the bottom of the byte, and pick one of the table's 64 bytes. Its own row's
// three then pick a bit of that byte: see `packed` in rules/circuit.h.
//
//     pick_bytes(table, indices)                    for each byte, the table's that its low six bits pick
//     add_where_bit(sums, added, words, positions)  adds to each byte whose position is set in its word
#ifndef CSRC_KERNELS_LOOK_UP_H_
#define CSRC_KERNELS_LOOK_UP_H_

#include "cells/packing.h"
#include "kernels/gates.h"

#ifdef HAS_BYTE_LOOK_UP

enum { DECISIONS_PER_LOOK_UP = 12 };

// In each byte, the cell `turn` with its western and eastern neighbours, from bit `lowest` up.
INLINE vec three_cells(vec west, vec east, int turn, int lowest) {
    int shift = turn < 2 ? turn - lowest : turn - 2 - lowest;
    vec cells = turn < 2 ? west : east;
    return shift >= 0 ? cells >> shift : cells << -shift;
}

// The next states of eight rows. `west` and `east` start at the row above the first.
INLINE void look_up_rows(const circuit *rule, const vec *west, const vec *east, vec next[8]) {
    const vec table = load(rule->packed);
    const vec low_three = broadcast(7 * EACH_BYTE);
    const vec byte_starts = broadcast(0x3830282018100800);
#pragma GCC unroll 8
    for (int y = 0; y < 8; y++) {
        vec found = broadcast(0);
#pragma GCC unroll 8
        for (int turn = 0; turn < 8; turn++) {
            vec above = three_cells(west[y], east[y], turn, 3);
            vec row = three_cells(west[y + 1], east[y + 1], turn, 0);
            vec below = three_cells(west[y + 2], east[y + 2], turn, 0);
            vec outcomes = pick_bytes(table, choose(low_three, below, above));
            found = add_where_bit(found, broadcast(EACH_BYTE << turn), outcomes,
                                  choose(low_three, row, byte_starts));
        }
        next[y] = found;
    }
}

#endif

#endif  // CSRC_KERNELS_LOOK_UP_H_
