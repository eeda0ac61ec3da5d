// The tiles engine's loop. A tile with its margin is two lines: its even rows and its odd rows.
#ifndef CSRC_KERNELS_STEP_TILES_H_
#define CSRC_KERNELS_STEP_TILES_H_

#include "lines.h"

enum {
    INNER_BITS = 0x0ffffff0,
    WEST_BITS = 0x000000f0,  // the cells that are in a neighbour's margin
    EAST_BITS = 0x0f000000,
    NORTH_LANES = 0x000c,
    SOUTH_LANES = 0x3000,
};

INLINE vec in_each_lane(uint32_t bits) { return broadcast((uint64_t)bits << 32 | bits); }

// The even or odd rows of three tiles side by side, as far as the middle one's margin reaches.
INLINE line gather_band(const square *cells, const uint32_t three[3], int half) {
    line west = load_line(cells[three[0]].rows + half);
    line band = load_line(cells[three[1]].rows + half);
    line east = load_line(cells[three[2]].rows + half);
#pragma GCC unroll 8
    for (int n = 0; n < PARTS; n++) {
        vec with_west = xor_and(band.parts[n], west.parts[n] >> TILE_SIDE, in_each_lane(0x0000000f));
        band.parts[n] = xor_and(with_west, east.parts[n] << TILE_SIDE, in_each_lane(0xf0000000));
    }
    return band;
}

INLINE line gather(const square *cells, const uint32_t around[TILES_AROUND], int half) {
    line north = slide(gather_band(cells, around, half), TILE_SIDE / 2);
    line rows = gather_band(cells, around + 3, half);
    line south = slide(gather_band(cells, around + 6, half), -TILE_SIDE / 2);
#pragma GCC unroll 8
    for (int n = 0; n < PARTS; n++) {
        rows.parts[n] = parity(north.parts[n], rows.parts[n], south.parts[n]);
    }
    return rows;
}

INLINE line without_margin(line rows) {
    static const uint32_t inner[LINE_LANES] = {0,          0,          INNER_BITS, INNER_BITS, INNER_BITS,
                                               INNER_BITS, INNER_BITS, INNER_BITS, INNER_BITS, INNER_BITS,
                                               INNER_BITS, INNER_BITS, INNER_BITS, INNER_BITS};
    line mask = load_line(inner);
#pragma GCC unroll 8
    for (int n = 0; n < PARTS; n++) {
        rows.parts[n] &= mask.parts[n];
    }
    return rows;
}

// Which of a column of three directions can see any of `bits`.
INLINE unsigned column_reach(line rows, uint32_t bits) {
    unsigned lanes = 0;
#pragma GCC unroll 8
    for (int n = 0; n < PARTS; n++) {
        lanes |= lanes_in_use(rows.parts[n] & in_each_lane(bits)) << (n * VEC_LANES);
    }
    return ((lanes & NORTH_LANES) != 0) | (lanes != 0) << 3 | ((lanes & SOUTH_LANES) != 0) << 6;
}

// The directions that can see where two lines differ from a tile.
INLINE unsigned reach_of_change(const square *tile, line even, line odd) {
    line old_even = load_line(tile->rows);
    line old_odd = load_line(tile->rows + LINE_LANES);
    line change = {0};
#pragma GCC unroll 8
    for (int n = 0; n < PARTS; n++) {
        change.parts[n] = (even.parts[n] ^ old_even.parts[n]) | (odd.parts[n] ^ old_odd.parts[n]);
    }
    return column_reach(change, WEST_BITS) | column_reach(change, INNER_BITS) << 1 |
           column_reach(change, EAST_BITS) << 2;
}

INLINE bool step_each_tile(const vec *terms, tile_batch batch) {
    unsigned unheard = 0;
    for (size_t n = 0; n < batch.count; n++) {
        const tile_links *links = &batch.links[batch.awake[n]];
        line even = gather(batch.cells, links->around, 0);
        line odd = gather(batch.cells, links->around, LINE_LANES);
        for (int generation = 0; generation < batch.generations; generation++) {
            line_sum evens = sum_line(even);
            line_sum odds = sum_line(odd);
            even = next_line(terms, slide_sum(odds, -1), evens, odds);
            odd = next_line(terms, evens, odds, slide_sum(evens, 1));
        }
        even = without_margin(even);
        odd = without_margin(odd);
        store_line(batch.next[n].rows, even);
        store_line(batch.next[n].rows + LINE_LANES, odd);
        unsigned changes = reach_of_change(&batch.cells[batch.awake[n]], even, odd);
        batch.changes[n] = (uint16_t)changes;
        unheard |= changes & links->absent;
    }
    return unheard != 0;
}

static KERNEL_TARGET bool step_tiles(const circuit *rule, const tile_batch *batch) {
    bool unheard = false;
    if (rule->is_life) {
        unheard = step_each_tile(NULL, *batch);
    } else {
        wide_circuit wide = widen(rule);
        unheard = step_each_tile(wide.terms, *batch);
    }
    return unheard;
}

static KERNEL_TARGET unsigned tile_reach(const square *tile) {
    const line empty = {0};
    return reach_of_change(tile, empty, empty);
}

#endif  // CSRC_KERNELS_STEP_TILES_H_
