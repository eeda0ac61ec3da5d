// Steps any table of the 512 neighbourhoods on a processor that can look up a vector of bytes at once. That
// costs as much as DECISIONS_PER_LOOK_UP decisions of a diagram, whatever the table.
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

// The next state of one vector. `west` and `east` start with the row above it.
INLINE vec look_up(byte_table table, const vec west[3], const vec east[3]) {
    vec found = broadcast(0);
#pragma GCC unroll 8
    for (int turn = 0; turn < 8; turn++) {
        vec above = three_cells(west[0], east[0], turn, 3);
        vec row = three_cells(west[1], east[1], turn, 0);
        vec below = three_cells(west[2], east[2], turn, 0);
        found = add_picked_bit(found, turn, pick_bytes(table, above, below), row);
    }
    return found;
}

// A column's cells, from the row above it to the row below.
typedef struct {
    const vec *west;
    const vec *east;
    vec *next;
    int pitch;
    int rows;
    bool is_alone;  // its rows end with their words, and `west` and `east` are the cells themselves
} looked_up_column;

INLINE vec west_at(looked_up_column column, int row) {
    vec cells = column.west[row * column.pitch];
    return column.is_alone ? cells + cells : cells;
}

INLINE vec east_at(looked_up_column column, int row) {
    vec cells = column.east[row * column.pitch];
    return column.is_alone ? cells >> 1 : cells;
}

#endif

// ---- In a hashed table ----
//
// Where one instruction looks up only sixteen bytes, it pays to have fewer: see rules/circuit.h. And a row's
// codes serve twice, as the row below and then as the row above.
//
//     load_part(bytes)                 sixteen of them, again and again
//     shuffle_bytes(table, indices)    by the low four bits of each index, or 0 if it has its top bit
//     shift_in_bit(found, bytes, bit)  shifts each byte down, and sets its top bit if `bytes` has `bit`

#ifdef HAS_SLOW_BYTE_LOOK_UP

INLINE vec in_each_byte(uint8_t byte) { return broadcast(byte * UINT64_C(0x0101010101010101)); }

// Four cells side by side serve two turns, which each have their own tables.
typedef struct {
    vec codes[2];
    vec bits[2];
    vec parts[MOST_PARTS];  // each as its difference from the next, since a sum picks from all those too
} hashed_vectors;

INLINE hashed_vectors load_hashed(const hashed_table *table, int parts) {
    static const uint8_t ROWS[2][PART_BYTES] = {{0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7},
                                                {0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7}};
    hashed_vectors loaded = {0};
    uint64_t codes;
    memcpy(&codes, table->codes, sizeof codes);
    // With one part, the codes themselves push the sums that are beyond it past 127.
    codes += parts == 1 ? (128 - SUMS_PER_PART) / 2 * UINT64_C(0x0101010101010101) : 0;
    for (int n = 0; n < 2; n++) {
        loaded.codes[n] = shuffle_bytes(broadcast(codes), load_part(ROWS[n]));
        loaded.bits[n] = shuffle_bytes(broadcast(0x8040201008040201), load_part(ROWS[n]));
    }
    for (int n = 0; n < parts; n++) {
        const uint8_t *own = table->bytes + n * PART_BYTES;
        loaded.parts[n] = n + 1 < parts ? load_part(own) ^ load_part(own + PART_BYTES) : load_part(own);
    }
    return loaded;
}

// In each byte, the two cells from `2 * quarter` on, and those beside them.
INLINE vec four_cells(vec west, vec east, int quarter) {
    return (quarter < 3 ? west >> 2 * quarter : east >> 4) & in_each_byte(0xf);
}

INLINE vec pick_by_sums(const hashed_vectors *table, int parts, vec sums) {
    vec picked = shuffle_bytes(table->parts[parts - 1], sums);
#pragma GCC unroll 2
    for (int n = 0; n < parts - 1; n++) {
        picked ^=
            shuffle_bytes(table->parts[n], sums + in_each_byte((uint8_t)(128 - (n + 1) * SUMS_PER_PART)));
    }
    return picked;
}

INLINE void code_row(const hashed_vectors *table, vec west, vec east, vec codes[8]) {
#pragma GCC unroll 8
    for (int turn = 0; turn < 8; turn++) {
        codes[turn] = shuffle_bytes(table->codes[turn % 2], four_cells(west, east, turn / 2));
    }
}

// A row's next state, given the row below. That row's codes then replace the `codes` of the row above, and
// its cells replace the row's `own`.
INLINE vec look_up_by_codes(const hashed_vectors *table, int parts, vec west, vec east, vec codes[8],
                            vec own[4]) {
    vec found = broadcast(0);
#pragma GCC unroll 8
    for (int turn = 0; turn < 8; turn++) {
        vec below = four_cells(west, east, turn / 2);
        vec code = shuffle_bytes(table->codes[turn % 2], below);
        vec picked = pick_by_sums(table, parts, codes[turn] + code);
        found = shift_in_bit(found, picked, shuffle_bytes(table->bits[turn % 2], own[turn / 2]));
        codes[turn] = code;
        own[turn / 2] = turn % 2 == 1 ? below : own[turn / 2];
    }
    return found;
}

// The rows must be even in number.
INLINE void look_up_hashed(const hashed_table *hashed, int parts, looked_up_column column) {
    const hashed_vectors table = load_hashed(hashed, parts);
    vec codes[2][8];
    vec own[4];
    code_row(&table, west_at(column, 0), east_at(column, 0), codes[0]);
    code_row(&table, west_at(column, 1), east_at(column, 1), codes[1]);
#pragma GCC unroll 4
    for (int quarter = 0; quarter < 4; quarter++) {
        own[quarter] = four_cells(west_at(column, 1), east_at(column, 1), quarter);
    }
    for (int y = 0; y < column.rows; y += 2) {
#pragma GCC unroll 2
        for (int n = 0; n < 2; n++) {
            column.next[(y + n) * column.pitch] = look_up_by_codes(&table, parts, west_at(column, y + n + 2),
                                                                   east_at(column, y + n + 2), codes[n], own);
        }
    }
}

#endif

// ---- Choosing the table ----

#ifdef HAS_BYTE_LOOK_UP

INLINE void look_up_packed(const circuit *rule, looked_up_column column) {
    const byte_table table = load_table(rule->packed);
    vec west[3] = {{0}, west_at(column, 0), west_at(column, 1)};
    vec east[3] = {{0}, east_at(column, 0), east_at(column, 1)};
#pragma GCC unroll 8
    for (int y = 0; y < column.rows; y++) {
        west[0] = west[1];
        east[0] = east[1];
        west[1] = west[2];
        east[1] = east[2];
        west[2] = west_at(column, y + 2);
        east[2] = east_at(column, y + 2);
        column.next[y * column.pitch] = look_up(table, west, east);
    }
}

// The results may replace the cells.
INLINE void look_up_column(const circuit *rule, looked_up_column column) {
#ifdef HAS_SLOW_BYTE_LOOK_UP
    if (column.rows % 2 != 0 || rule->hashed.parts == 0) {
        look_up_packed(rule, column);
    } else if (rule->hashed.parts == 1) {
        look_up_hashed(&rule->hashed, 1, column);
    } else if (rule->hashed.parts == 2) {
        look_up_hashed(&rule->hashed, 2, column);
    } else {
        look_up_hashed(&rule->hashed, MOST_PARTS, column);
    }
#else
    look_up_packed(rule, column);
#endif
}

#endif

#endif  // CSRC_KERNELS_LOOK_UP_H_
