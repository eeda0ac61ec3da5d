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

INLINE void step_groups_by_gates(const wide_circuit wide[2], tile_batch batch) {
    for (size_t first = 0; first < batch.count; first += VEC_LANES) {
        vec before[PADDED_SIDE];
        vec after[PADDED_SIDE];
        const vec *latest = before;
        gather_group(&batch, batch.awake + first, before);
        for (int generation = 0; generation < batch.generations; generation++) {
            int rim = TILE_HALO + 1 - batch.generations + generation;
            step_two_by_two(terms_in_turn(wide, generation), latest + rim, after + rim,
                            PADDED_SIDE - 2 * rim);
            latest = after;
        }
        store(batch.changes + first, reach_of_changes(before, latest));
        scatter_group(latest, batch.next + first);
    }
}

// ---- Under a diagram ----
//
// A row costs so much that it pays to step only each tile's window. The windows are slid up their lanes until
// they line up, by one binary digit of the distance at a time, and their changes are slid back.

enum { LONGEST_SLIDE = 16 };

typedef struct {
    vec tops;
    int height;  // the greatest, to which the others are stretched
} group_window;

INLINE group_window window_of_group(const tile_window *windows) {
    int height = 0;
    uint32_t tops[VEC_LANES] = {0};
    for (int n = 0; n < VEC_LANES; n++) {
        height = windows[n].height > height ? windows[n].height : height;
    }
    for (int n = 0; n < VEC_LANES; n++) {
        tops[n] = (uint32_t)(windows[n].top < TILE_SIDE - height ? windows[n].top : TILE_SIDE - height);
    }
    group_window window = {load(tops), height};
    return window;
}

// All ones in the lanes that have a bit.
INLINE vec lanes_with(vec lanes, int bit) {
    vec ones = lanes >> __builtin_ctz((unsigned)bit) & in_each_lane(1);
    return (ones << 32) - ones;
}

INLINE void slide_up(group_window window, const vec from[PADDED_SIDE], vec to[PADDED_SIDE]) {
    const vec *rows = from;
    for (int by = LONGEST_SLIDE; by >= 2; by /= 2) {
        if (by <= TILE_SIDE - window.height || by == 2) {
            vec slides = lanes_with(window.tops, by);
            int end = (int)min_i64(window.height + 2 * TILE_HALO + by - 2, PADDED_SIDE);
            for (int y = 0; y < end; y += 2) {
                int source = y + by < PADDED_SIDE ? y + by : y;
                to[y] = choose(slides, rows[source], rows[y]);
                to[y + 1] = choose(slides, rows[source + 1], rows[y + 1]);
            }
            rows = to;
        }
    }
}

// The rows below the window must be empty.
INLINE void slide_down(group_window window, vec rows[TILE_SIDE]) {
    for (int by = 2; by <= TILE_SIDE - window.height; by *= 2) {
        vec slides = lanes_with(window.tops, by);
        for (int y = (int)min_i64(window.height + by - 2, TILE_SIDE - by) - 1; y >= 0; y--) {
            vec moved = rows[y] & slides;
            rows[y + by] |= moved;
            rows[y] ^= moved;
        }
    }
}

INLINE vec changed_pairs(const vec differences[TILE_SIDE]) {
    vec pairs = broadcast(0);
#pragma GCC unroll 12
    for (int n = 0; n < ROW_PAIRS; n++) {
        vec either = differences[2 * n] | differences[2 * n + 1];
        pairs |= flag_if_any(either, tile_bits_seen_from(1), TILES_AROUND + n);
    }
    return pairs;
}

// Gives the cells that change.
INLINE void decide_window(circuit_turns turns, strip *work, group_window window, int generations,
                          const vec before[PADDED_SIDE], vec differences[TILE_SIDE]) {
    vec slid[PADDED_SIDE];
    slide_up(window, before, slid);
    for (int y = 0; y < TILE_SIDE; y++) {
        differences[y] = y < window.height ? slid[TILE_HALO + y] : broadcast(0);
    }
    for (int generation = 0; generation < generations; generation++) {
        int beyond = generations - 1 - generation;
        vec *first = slid + TILE_HALO - beyond;
        decide_rows(turns.of[generation % 2], work, first, window.height + 2 * beyond);
    }
    for (int y = 0; y < window.height; y++) {
        differences[y] ^= slid[TILE_HALO + y];
    }
    slide_down(window, differences);
}

SEPARATE void decide_tiles(circuit_turns turns, tile_batch batch) {
    strip work;
    begin_strips(&work);
    for (size_t first = 0; first < batch.count; first += VEC_LANES) {
        vec before[PADDED_SIDE];
        vec after[PADDED_SIDE];
        vec differences[TILE_SIDE];
        gather_group(&batch, batch.awake + first, before);
        decide_window(turns, &work, window_of_group(batch.windows + first), batch.generations, before,
                      differences);
        for (int y = 0; y < TILE_SIDE; y++) {
            after[TILE_HALO + y] = before[TILE_HALO + y] ^ differences[y];
        }
        store(batch.changes + first, reach_of_changes(before, after) | changed_pairs(differences));
        scatter_group(after, batch.next + first);
    }
}

static KERNEL_TARGET void step_tiles(circuit_turns turns, const tile_batch *batch) {
    if (turns.of[0]->kind == GATES_OF_LIFE) {
        step_groups_by_gates(NULL, *batch);
    } else if (turns.of[0]->kind == GATES_OF_COUNTS) {
        wide_circuit wide[2] = {widen(turns.of[0]), widen(turns.of[1])};
        step_groups_by_gates(wide, *batch);
    } else {
        decide_tiles(turns, *batch);
    }
}

// A tile that another core has read must first be won back from it, which is best asked for early.
static KERNEL_TARGET void store_tiles(const tile *next, const uint32_t *numbers, size_t count, tile *cells) {
    enum { STRIDE = VEC_LANES < 8 ? VEC_LANES : 8 };
    for (size_t n = 0; n < count; n++) {
        const uint32_t *later =
            cells[numbers[n + LARGEST_TILE_GROUP < count ? n + LARGEST_TILE_GROUP : n]].rows;
        __builtin_prefetch(later, 1);
        __builtin_prefetch(later + TILE_SIDE - 1, 1);
        uint32_t *rows = cells[numbers[n]].rows;
#pragma GCC unroll 12
        for (int y = 0; y + VEC_LANES <= TILE_SIDE; y += STRIDE) {
            store(rows + y, load(next[n].rows + y));
        }
    }
}

#endif  // CSRC_KERNELS_STEP_TILES_H_
