// The census's loop, on the cells of cells/row_groups.h. It gathers the active runs with their halos end to
// end in a buffer, steps that as if it were one tall run, and scatters the results. So no lane is idle,
// however short each run is. What goes wrong at the joins stays in the halos.
//
// Here a vector is rows that follow each other, so the rows above and below are just loads from one row
// earlier and later. The gates of a B/S rule get sums of columns, where they expect those of rows, which is
// all the same to them.
#ifndef CSRC_KERNELS_STEP_ROW_GROUPS_H_
#define CSRC_KERNELS_STEP_ROW_GROUPS_H_

#include "kernels/decide.h"
#include "kernels/sum_lanes.h"

// The end of a short loop is often mispredicted, so the loops take many rows at each turn, and overrun.
enum { ROWS_COPIED = 48, ROWS_KEPT = 32, GROUPS_KEPT = ROWS_KEPT / GROUP_ROWS };

_Static_assert((int)ROWS_COPIED <= (int)COLUMN_OVERRUN && STRIP_ROWS * VEC_LANES + 2 <= BUFFER_OVERRUN,
               "the map must leave room");

// ---- Gathering ----

INLINE void copy_with_halo(const uint32_t *rows, int count, uint32_t *out) {
    for (ptrdiff_t first = 0; first < count; first += ROWS_COPIED) {
#pragma GCC unroll 6
        for (ptrdiff_t y = first; y < first + ROWS_COPIED; y += VEC_LANES) {
            lanes_of_4 west = (lanes_of_4)load(rows + y - COLUMN_PITCH) >> TILE_SIDE;
            lanes_of_4 east = (lanes_of_4)load(rows + y + COLUMN_PITCH) << TILE_SIDE;
            store(out + y, (vec)west | load(rows + y) | (vec)east);
        }
    }
}

// A gap of one or two groups costs no more to step than the halo of another run would.
INLINE uint64_t with_gaps_closed(uint64_t groups) {
    return groups | (groups << 1 & (groups >> 1 | groups >> 2)) | (groups << 2 & groups >> 1);
}

// How much of the map's buffer and runs is in use.
typedef struct {
    int rows;
    int runs;
} buffer_use;

// Takes the band's groups out of those that are awake.
INLINE buffer_use gather_band(row_group_map *map, int band, buffer_use used) {
    uint64_t *awake = map->awake.groups[band];
    for (uint64_t columns = map->awake.columns[band]; columns != 0; columns &= columns - 1) {
        int x = lowest_bit(columns);
        for (uint64_t rest = with_gaps_closed(awake[x]); rest != 0;) {
            uint64_t bits = lowest_run(rest);
            active_run run = {band, x, lowest_bit(bits), __builtin_popcountll(bits)};
            int rows = (run.groups + 2) * GROUP_ROWS;
            rest ^= bits;
            copy_with_halo(map->rows + band_start(band, x) + (run.first - 1) * GROUP_ROWS, rows,
                           map->buffer + used.rows);
            map->runs[used.runs++] = run;
            used.rows += rows;
        }
        awake[x] = 0;
    }
    map->awake.columns[band] = 0;
    return used;
}

INLINE buffer_use gather(row_group_map *map) {
    buffer_use used = {0};
    for (int band = 0; band < BANDS; band++) {
        used = gather_band(map, band, used);
    }
    return used;
}

// ---- Stepping ----

// One generation. Each result is stored over the row above its own, which has been read for the last time. So
// after a step a run stands where its halo began.
INLINE void step_buffer(const vec *terms, uint32_t *buffer, int length) {
#pragma GCC unroll 2
    for (int y = 0; y < length; y += VEC_LANES) {
        row_sum own = sum_row(load(buffer + y), load(buffer + y + 1), load(buffer + y + 2));
        row_sum west = {.ones = own.ones + own.ones, .twos = own.twos + own.twos};
        row_sum east = {.ones = own.ones >> 1, .twos = own.twos >> 1};
        store(buffer + y, next_row(terms, west, own, east));
    }
}

// The same for a diagram, on a strip's worth of rows.
INLINE void decide_buffer_rows(const diagram *rule, strip *work, uint32_t *rows) {
    const decision *first = rule->decisions;
    for (int level = 0; level < PLACES; level++) {
        int place = rule->levels[level].place;
        vec looked_at[STRIP_ROWS];
#pragma GCC unroll 8
        for (int n = 0; n < STRIP_ROWS; n++) {
            vec cells = load(rows + n * VEC_LANES + place / 3);
            looked_at[n] = place % 3 == 0 ? cells + cells : place % 3 == 1 ? cells : cells >> 1;
        }
        decide_level(first, rule->decisions + rule->levels[level].end, looked_at, work);
        first = rule->decisions + rule->levels[level].end;
    }
    memcpy(rows, work->slots[rule->answer], sizeof *work->slots);
}

SEPARATE void decide_buffer(const diagram *rule, uint32_t *buffer, int length) {
    strip work;
    begin_strips(&work);
    for (int y = 0; y < length; y += STRIP_ROWS * VEC_LANES) {
        decide_buffer_rows(rule, &work, buffer + y);
    }
}

INLINE void step_generation(const circuit *rule, uint32_t *buffer, int length) {
    if (rule->kind == GATES_OF_LIFE) {
        step_buffer(NULL, buffer, length);
    } else if (rule->kind == GATES_OF_COUNTS) {
        wide_circuit wide = widen(rule);
        step_buffer(wide.terms, buffer, length);
    } else {
        decide_buffer(&rule->decisions, buffer, length);
    }
}

// ---- Scattering ----

#define EACH_ROW(word) word, word, word, word
#define EACH_GROUP(word)                                                                            \
    EACH_ROW(word), EACH_ROW(word), EACH_ROW(word), EACH_ROW(word), EACH_ROW(word), EACH_ROW(word), \
        EACH_ROW(word), EACH_ROW(word)

// Stores the rows of up to GROUPS_KEPT groups. In each byte of the answer, bit n says that that byte has
// changed in a row of group n.
INLINE uint32_t keep_groups(const uint32_t *stepped, uint32_t *rows, int groups) {
    static const uint32_t OWN_CELLS[2 * ROWS_KEPT] = {EACH_GROUP(0x0ffffff0)};
    static const uint32_t BIT_OF_GROUP[ROWS_KEPT] = {
        EACH_ROW(0x01010101), EACH_ROW(0x02020202), EACH_ROW(0x04040404), EACH_ROW(0x08080808),
        EACH_ROW(0x10101010), EACH_ROW(0x20202020), EACH_ROW(0x40404040), EACH_ROW(0x80808080)};
    const uint32_t *kept = OWN_CELLS + (groups < GROUPS_KEPT ? GROUPS_KEPT - groups : 0) * GROUP_ROWS;
    vec flags = broadcast(0);
#pragma GCC unroll 8
    for (int y = 0; y < ROWS_KEPT; y += VEC_LANES) {
        vec old = load(rows + y);
        vec change = (old ^ load(stepped + y)) & load(kept + y);
        store(rows + y, old ^ change);
        flags |= ~(vec)((lanes_of_1)change == 0) & load(BIT_OF_GROUP + y);
    }
    uint64_t words[VEC_WORDS];
    store(words, flags);
    uint64_t any = 0;
    for (int n = 0; n < VEC_WORDS; n++) {
        any |= words[n];
    }
    return (uint32_t)(any | any >> 32);
}

// The groups of a band with a change that each of three columns can see.
typedef struct {
    uint64_t west;
    uint64_t own;
    uint64_t east;
} group_changes;

INLINE group_changes keep_run(row_group_map *map, active_run run, const uint32_t *stepped) {
    uint32_t *rows = map->rows + band_start(run.band, run.x) + run.first * GROUP_ROWS;
    group_changes seen = {0};
    for (int group = 0; group < run.groups; group += GROUPS_KEPT) {
        uint64_t flags =
            keep_groups(stepped + group * GROUP_ROWS, rows + group * GROUP_ROWS, run.groups - group);
        uint64_t halves = flags | flags >> 16;
        // The west sees just a row's first byte, and the east its last.
        seen.west |= (flags & 0xff) << (run.first + group);
        seen.own |= ((halves | halves >> 8) & 0xff) << (run.first + group);
        seen.east |= flags >> 24 << (run.first + group);
    }
    return seen;
}

INLINE void wake_groups(group_set *awake, int band, int x, uint64_t west, uint64_t own, uint64_t east) {
    awake->groups[band][x - 1] |= west;
    awake->groups[band][x] |= own;
    awake->groups[band][x + 1] |= east;
    awake->columns[band] |= (uint64_t)((west != 0) + 2 * (own != 0) + 4 * (east != 0)) << (x - 1);
}

INLINE uint64_t with_neighbours(uint64_t groups) { return groups | groups << 1 | groups >> 1; }

// Few changes are in the first or the last group of a band.
SEPARATE void wake_other_bands(row_group_map *map, active_run run, group_changes seen) {
    enum { LAST = BAND_GROUPS - 1 };
    if (run.band > 0) {
        wake_groups(&map->awake, run.band - 1, run.x, seen.west << LAST, seen.own << LAST, seen.east << LAST);
    }
    if (run.band < BANDS - 1) {
        wake_groups(&map->awake, run.band + 1, run.x, seen.west >> LAST, seen.own >> LAST, seen.east >> LAST);
    }
    map->has_overflowed |=
        (run.band == 0 && seen.own << LAST != 0) || (run.band == BANDS - 1 && seen.own >> LAST != 0);
}

// Stores the runs, and wakes the groups that see their changes. Says whether a guarded one has changed.
INLINE bool scatter(row_group_map *map, int runs) {
    const uint32_t *stepped = map->buffer;
    uint64_t alarm = 0;
    for (int n = 0; n < runs; n++) {
        active_run run = map->runs[n];
        group_changes seen = keep_run(map, run, stepped);
        stepped += (run.groups + 2) * GROUP_ROWS;
        wake_groups(&map->awake, run.band, run.x, with_neighbours(seen.west), with_neighbours(seen.own),
                    with_neighbours(seen.east));
        if ((seen.own & (1 | UINT64_C(1) << (BAND_GROUPS - 1))) != 0) {
            wake_other_bands(map, run, seen);
        }
        group_set_include(&map->changed, run.band, run.x, seen.own);
        alarm |= map->guarded.groups[run.band][run.x] & seen.own;
    }
    return alarm != 0;
}

// ---- The kernel's functions ----

INLINE bool edge_is_awake(const row_group_map *map) {
    uint64_t columns = 0;
    for (int band = 0; band < BANDS; band++) {
        columns |= map->awake.columns[band];
    }
    return (columns & (1 | UINT64_C(1) << (GROUP_COLUMNS - 1))) != 0;
}

static KERNEL_TARGET int step_row_groups(circuit_turns turns, row_group_map *map, int steps) {
    for (bool must_stop = map->has_overflowed; steps > 0 && !must_stop; steps--) {
        buffer_use used = gather(map);
#pragma GCC unroll 1
        for (int generation = 0; generation < TILE_HALO; generation++) {
            step_generation(turns.of[generation % 2], map->buffer, used.rows - 2 * (generation + 1));
        }
        must_stop = scatter(map, used.runs);
        map->has_overflowed |= edge_is_awake(map);
        must_stop |= map->has_overflowed;
    }
    return steps;
}

static KERNEL_TARGET uint64_t count_row_groups(const uint32_t *rows, uint64_t *groups) {
    uint64_t population = 0;
    uint64_t held = 0;
    for (uint64_t rest = *groups; rest != 0; rest &= rest - 1) {
        uint64_t halves[2];
        memcpy(halves, rows + __builtin_ctzll(rest) * GROUP_ROWS, sizeof halves);
        population += (uint64_t)(__builtin_popcountll(halves[0]) + __builtin_popcountll(halves[1]));
        held |= (uint64_t)((halves[0] | halves[1]) != 0) << __builtin_ctzll(rest);
    }
    *groups = held;
    return population;
}

#endif  // CSRC_KERNELS_STEP_ROW_GROUPS_H_
