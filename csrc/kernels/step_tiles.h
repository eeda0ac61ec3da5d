// The tiles engine's loop. It steps a group of tiles at once, one in each 32-bit lane, so that a vector is
// the same row of each and nothing moves between lanes until the group is done.
#ifndef CSRC_KERNELS_STEP_TILES_H_
#define CSRC_KERNELS_STEP_TILES_H_

#include "kernels/decide.h"

// Tiles are turned into lanes by way of granules: a few rows of one tile, of which a vector holds several.
enum {
    GRANULE_ROWS = VEC_LANES < 4 ? VEC_LANES : 4,
    GRANULES = VEC_LANES / GRANULE_ROWS,
    PADDED_SIDE = TILE_SIDE + 2 * TILE_HALO,
};

INLINE vec in_each_lane(uint32_t bits) { return broadcast((uint64_t)bits << 32 | bits); }

// Exchanges rows and lanes within each granule.
INLINE void transpose(const vec *from, vec *to) {
    vec rows[GRANULE_ROWS] = {0};
#pragma GCC unroll 4
    for (int n = 0; n < GRANULE_ROWS; n++) {
        rows[n] = from[n];
    }
#pragma GCC unroll 4
    for (int width = 1; width < GRANULE_ROWS; width *= 2) {
        vec zipped[GRANULE_ROWS] = {0};
#pragma GCC unroll 4
        for (int n = 0; n < GRANULE_ROWS / 2; n++) {
            zipped[2 * n] = zip_low(rows[n], rows[n + GRANULE_ROWS / 2]);
            zipped[2 * n + 1] = zip_high(rows[n], rows[n + GRANULE_ROWS / 2]);
        }
        memcpy(rows, zipped, sizeof rows);
    }
#pragma GCC unroll 4
    for (int n = 0; n < GRANULE_ROWS; n++) {
        to[n] = rows[n];
    }
}

// Some rows of the tiles in one direction, with the halos that the tiles beside those give them.
INLINE void gather_rows(const tile *cells, const uint32_t *const around[GRANULES], int direction, int first,
                        int count, vec *out) {
    const uint32_t *sources[3][GRANULES] = {0};
#pragma GCC unroll 12
    for (int n = 0; n < 3 * GRANULES; n++) {
        sources[n % 3][n / 3] = cells[around[n / 3][direction - 1 + n % 3]].rows;
    }
#pragma GCC unroll 6
    for (int y = 0; y < count; y += GRANULE_ROWS) {
        vec west = load_granules(sources[0], first + y) >> TILE_SIDE;
        vec east = load_granules(sources[2], first + y) << TILE_SIDE;
        vec with_west = xor_and(load_granules(sources[1], first + y), west, in_each_lane(0x0000000f));
        out[y] = xor_and(with_west, east, in_each_lane(0xf0000000));
    }
}

INLINE void gather_group(const tile_batch *batch, const uint32_t *group, vec rows[PADDED_SIDE]) {
    for (int place = 0; place < GRANULE_ROWS; place++) {
        const uint32_t *around[GRANULES] = {0};
#pragma GCC unroll 4
        for (int n = 0; n < GRANULES; n++) {
            around[n] = batch->links[group[n * GRANULE_ROWS + place]].around;
        }
        vec *out = rows + place;
        gather_rows(batch->cells, around, TILE_ITSELF - 3, TILE_SIDE - TILE_HALO, TILE_HALO, out);
        gather_rows(batch->cells, around, TILE_ITSELF, 0, TILE_SIDE, out + TILE_HALO);
        gather_rows(batch->cells, around, TILE_ITSELF + 3, 0, TILE_HALO, out + TILE_HALO + TILE_SIDE);
    }
    for (int y = 0; y < PADDED_SIDE; y += GRANULE_ROWS) {
        transpose(rows + y, rows + y);
    }
}

// One generation for all but `rim` rows at the top and at the bottom. `to` may be `from`.
INLINE void step_rows(const vec *terms, const vec *from, vec *to, int rim) {
    row_sum above = sum_alone(from[rim - 1]);
    row_sum row = sum_alone(from[rim]);
    for (int y = rim; y < PADDED_SIDE - rim; y += 2) {
        row_sum below = sum_alone(from[y + 1]);
        to[y] = next_row(terms, above, row, below);
        above = below;
        row_sum further = sum_alone(from[y + 2]);
        to[y + 1] = next_row(terms, row, below, further);
        row = further;
    }
}

// Sets the bit of a direction in each lane that has any of `bits`. Adding 2^31 - 1 carries into a lane's top
// bit unless it was zero, and never beyond, since `bits` is below 2^31.
INLINE vec flag_if_any(vec lanes, uint32_t bits, int direction) {
    vec overflow = (lanes & in_each_lane(bits)) + in_each_lane(0x7fffffff);
    return overflow >> (31 - direction) & in_each_lane(1u << direction);
}

// For each lane, the directions that can see a difference.
INLINE vec reach_of_changes(const vec *before, const vec *after) {
    vec bands[3] = {0};
#pragma GCC unroll 24
    for (int y = TILE_HALO; y < TILE_HALO + TILE_SIDE; y++) {
        bands[y < 2 * TILE_HALO ? 0 : y < TILE_SIDE ? 1 : 2] |= before[y] ^ after[y];
    }
    bands[1] |= bands[0] | bands[2];
    vec reach = broadcast(0);
#pragma GCC unroll 9
    for (int direction = 0; direction < TILES_AROUND; direction++) {
        reach |= flag_if_any(bands[direction / 3], tile_bits_seen_from(direction % 3), direction);
    }
    return reach;
}

INLINE void scatter_group(const vec rows[PADDED_SIDE], tile *next) {
    for (int y = 0; y < TILE_SIDE; y += GRANULE_ROWS) {
        vec granules[GRANULE_ROWS] = {0};
        transpose(rows + TILE_HALO + y, granules);
#pragma GCC unroll 4
        for (int place = 0; place < GRANULE_ROWS; place++) {
            store_granules(next[place].rows + y, GRANULE_ROWS * TILE_SIDE,
                           granules[place] & in_each_lane(tile_bits_seen_from(1)));
        }
    }
}

// As step_rows does.
INLINE void decide_rows(const circuit *rule, strip *work, const vec *from, vec *to, int rim) {
    const uint64_t *first = (const void *)(from + rim);
    column_set rows = {first, first, first, (void *)(to + rim), SIDES_IN_WORD};
    int count = PADDED_SIDE - 2 * rim;
    rimmed_column column = {rows, columns_from(rows, -VEC_WORDS), columns_from(rows, count * VEC_WORDS),
                            count, false};
    decide_column(rule, work, column, 1);
}

// Diagrams need a strip to work in, and counts other than Life's need their terms. The unneeded are NULL.
INLINE void step_each_group(circuit_turns turns, strip *work, const wide_circuit wide[2], tile_batch batch) {
    for (size_t first = 0; first < batch.count; first += VEC_LANES) {
        vec before[PADDED_SIDE];
        vec after[PADDED_SIDE];
        const vec *latest = before;
        gather_group(&batch, batch.awake + first, before);
        for (int generation = 0; generation < batch.generations; generation++) {
            int rim = TILE_HALO + 1 - batch.generations + generation;
            if (work != NULL) {
                decide_rows(turns.of[generation % 2], work, latest, after, rim);
            } else {
                step_rows(terms_in_turn(wide, generation), latest, after, rim);
            }
            latest = after;
        }
        store(batch.changes + first, reach_of_changes(before, latest));
        scatter_group(latest, batch.next + first);
    }
}

SEPARATE void decide_tiles(circuit_turns turns, const tile_batch *batch) {
    strip work;
    begin_strips(&work);
    step_each_group(turns, &work, NULL, *batch);
}

static KERNEL_TARGET void step_tiles(circuit_turns turns, const tile_batch *batch) {
    if (turns.of[0]->kind == GATES_OF_LIFE) {
        step_each_group(turns, NULL, NULL, *batch);
    } else if (turns.of[0]->kind == GATES_OF_COUNTS) {
        wide_circuit wide[2] = {widen(turns.of[0]), widen(turns.of[1])};
        step_each_group(turns, NULL, wide, *batch);
    } else {
        decide_tiles(turns, batch);
    }
}

#endif  // CSRC_KERNELS_STEP_TILES_H_
