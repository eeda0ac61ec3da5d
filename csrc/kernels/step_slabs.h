// The census's loop. It copies ribbons with their margins end to end onto a tape, and steps that as if it
// were one tall ribbon. So no lane is idle, however short each is. What goes wrong at the joins stays in the
// margins.
//
// Here a vector is rows that follow each other, so the rows above and below are just loads from one row
// earlier and later. The rule must be isotropic: the gates get sums of columns, where they expect those of
// rows.
#ifndef CSRC_KERNELS_STEP_SLABS_H_
#define CSRC_KERNELS_STEP_SLABS_H_

#include "kernels/decide.h"
#include "kernels/sum_lanes.h"

// The end of a short loop is a surprise to the processor, so these go a good way at each turn, and overrun.
enum { ROWS_COPIED = 48, ROWS_KEPT = 32, SLABS_KEPT = ROWS_KEPT / SLAB_ROWS };

_Static_assert((int)ROWS_COPIED <= (int)COLUMN_OVERRUN && STRIP_ROWS * VEC_LANES + 2 <= TAPE_OVERRUN,
               "the map must leave room");

// ---- Onto the tape ----

INLINE void copy_with_margins(const uint32_t *rows, int count, uint32_t *out) {
    for (ptrdiff_t first = 0; first < count; first += ROWS_COPIED) {
#pragma GCC unroll 6
        for (ptrdiff_t y = first; y < first + ROWS_COPIED; y += VEC_LANES) {
            lanes_of_4 west = (lanes_of_4)load(rows + y - COLUMN_PITCH) >> TILE_SIDE;
            lanes_of_4 east = (lanes_of_4)load(rows + y + COLUMN_PITCH) << TILE_SIDE;
            store(out + y, (vec)west | load(rows + y) | (vec)east);
        }
    }
}

// A gap of one or two slabs costs no more to step than the margins of another ribbon would.
INLINE uint64_t with_gaps_closed(uint64_t slabs) {
    return slabs | (slabs << 1 & (slabs >> 1 | slabs >> 2)) | (slabs << 2 & slabs >> 1);
}

// How much of the map's tape and ribbons is in use.
typedef struct {
    int rows;
    int ribbons;
} reel;

// Takes the band's slabs out of those that are awake.
INLINE reel reel_in_band(slab_map *map, int band, reel used) {
    uint64_t *awake = map->awake.slabs[band];
    for (uint64_t columns = map->awake.columns[band]; columns != 0; columns &= columns - 1) {
        int x = lowest_bit(columns);
        for (uint64_t rest = with_gaps_closed(awake[x]); rest != 0;) {
            uint64_t run = lowest_run(rest);
            ribbon cut = {band, x, lowest_bit(run), __builtin_popcountll(run)};
            int rows = (cut.slabs + 2) * SLAB_ROWS;
            rest ^= run;
            copy_with_margins(map->rows + band_start(band, x) + (cut.first - 1) * SLAB_ROWS, rows,
                              map->tape + used.rows);
            map->ribbons[used.ribbons++] = cut;
            used.rows += rows;
        }
        awake[x] = 0;
    }
    map->awake.columns[band] = 0;
    return used;
}

INLINE reel reel_in(slab_map *map) {
    reel used = {0};
    for (int band = 0; band < BANDS; band++) {
        used = reel_in_band(map, band, used);
    }
    return used;
}

// ---- Along the tape ----

// One generation. Each result is stored over the row above its own, which has been read for the last time. So
// after a step a ribbon stands where its margin began.
INLINE void step_tape(const vec *terms, uint32_t *tape, int length) {
#pragma GCC unroll 2
    for (int y = 0; y < length; y += VEC_LANES) {
        row_sum own = sum_row(load(tape + y), load(tape + y + 1), load(tape + y + 2));
        row_sum west = {.ones = own.ones + own.ones, .twos = own.twos + own.twos};
        row_sum east = {.ones = own.ones >> 1, .twos = own.twos >> 1};
        store(tape + y, next_row(terms, west, own, east));
    }
}

// The same for a diagram, on a strip's worth of rows.
INLINE void decide_on_tape(const diagram *rule, strip *work, uint32_t *rows) {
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

SEPARATE void decide_tape(const diagram *rule, uint32_t *tape, int length) {
    strip work;
    begin_strips(&work);
    for (int y = 0; y < length; y += STRIP_ROWS * VEC_LANES) {
        decide_on_tape(rule, &work, tape + y);
    }
}

INLINE void step_generation(const circuit *rule, uint32_t *tape, int length) {
    if (rule->kind == GATES_OF_LIFE) {
        step_tape(NULL, tape, length);
    } else if (rule->kind == GATES_OF_COUNTS) {
        wide_circuit wide = widen(rule);
        step_tape(wide.terms, tape, length);
    } else {
        decide_tape(&rule->decisions, tape, length);
    }
}

// ---- Off the tape ----

#define EACH_ROW(word) word, word, word, word
#define EACH_SLAB(word)                                                                             \
    EACH_ROW(word), EACH_ROW(word), EACH_ROW(word), EACH_ROW(word), EACH_ROW(word), EACH_ROW(word), \
        EACH_ROW(word), EACH_ROW(word)

// Stores the rows of up to SLABS_KEPT slabs. In each byte of the answer, bit n says that that byte has
// changed in a row of slab n.
INLINE uint32_t keep_slabs(const uint32_t *stepped, uint32_t *rows, int slabs) {
    static const uint32_t OWN_CELLS[2 * ROWS_KEPT] = {EACH_SLAB(0x0ffffff0)};
    static const uint32_t BIT_OF_SLAB[ROWS_KEPT] = {
        EACH_ROW(0x01010101), EACH_ROW(0x02020202), EACH_ROW(0x04040404), EACH_ROW(0x08080808),
        EACH_ROW(0x10101010), EACH_ROW(0x20202020), EACH_ROW(0x40404040), EACH_ROW(0x80808080)};
    const uint32_t *kept = OWN_CELLS + (slabs < SLABS_KEPT ? SLABS_KEPT - slabs : 0) * SLAB_ROWS;
    vec flags = broadcast(0);
#pragma GCC unroll 8
    for (int y = 0; y < ROWS_KEPT; y += VEC_LANES) {
        vec old = load(rows + y);
        vec change = (old ^ load(stepped + y)) & load(kept + y);
        store(rows + y, old ^ change);
        flags |= ~(vec)((lanes_of_1)change == 0) & load(BIT_OF_SLAB + y);
    }
    uint64_t words[VEC_WORDS];
    store(words, flags);
    uint64_t any = 0;
    for (int n = 0; n < VEC_WORDS; n++) {
        any |= words[n];
    }
    return (uint32_t)(any | any >> 32);
}

// The slabs of a band with a change that each of three columns can see.
typedef struct {
    uint64_t west;
    uint64_t own;
    uint64_t east;
} slab_changes;

INLINE slab_changes keep_ribbon(slab_map *map, ribbon cut, const uint32_t *stepped) {
    uint32_t *rows = map->rows + band_start(cut.band, cut.x) + cut.first * SLAB_ROWS;
    slab_changes seen = {0};
    for (int slab = 0; slab < cut.slabs; slab += SLABS_KEPT) {
        uint64_t flags = keep_slabs(stepped + slab * SLAB_ROWS, rows + slab * SLAB_ROWS, cut.slabs - slab);
        uint64_t halves = flags | flags >> 16;
        // The west sees just a row's first byte, and the east its last.
        seen.west |= (flags & 0xff) << (cut.first + slab);
        seen.own |= ((halves | halves >> 8) & 0xff) << (cut.first + slab);
        seen.east |= flags >> 24 << (cut.first + slab);
    }
    return seen;
}

INLINE void wake_slabs(slab_set *awake, int band, int x, uint64_t west, uint64_t own, uint64_t east) {
    awake->slabs[band][x - 1] |= west;
    awake->slabs[band][x] |= own;
    awake->slabs[band][x + 1] |= east;
    awake->columns[band] |= (uint64_t)((west != 0) + 2 * (own != 0) + 4 * (east != 0)) << (x - 1);
}

INLINE uint64_t with_neighbours(uint64_t slabs) { return slabs | slabs << 1 | slabs >> 1; }

// Few changes are in the first or the last slab of a band.
SEPARATE void wake_other_bands(slab_map *map, ribbon cut, slab_changes seen) {
    enum { LAST = BAND_SLABS - 1 };
    if (cut.band > 0) {
        wake_slabs(&map->awake, cut.band - 1, cut.x, seen.west << LAST, seen.own << LAST, seen.east << LAST);
    }
    if (cut.band < BANDS - 1) {
        wake_slabs(&map->awake, cut.band + 1, cut.x, seen.west >> LAST, seen.own >> LAST, seen.east >> LAST);
    }
    map->has_spilt |=
        (cut.band == 0 && seen.own << LAST != 0) || (cut.band == BANDS - 1 && seen.own >> LAST != 0);
}

// Stores the ribbons, and wakes the slabs that see their changes. Says whether a guarded one has changed.
INLINE bool reel_out(slab_map *map, int ribbons) {
    const uint32_t *stepped = map->tape;
    uint64_t alarm = 0;
    for (int n = 0; n < ribbons; n++) {
        ribbon cut = map->ribbons[n];
        slab_changes seen = keep_ribbon(map, cut, stepped);
        stepped += (cut.slabs + 2) * SLAB_ROWS;
        wake_slabs(&map->awake, cut.band, cut.x, with_neighbours(seen.west), with_neighbours(seen.own),
                   with_neighbours(seen.east));
        if ((seen.own & (1 | UINT64_C(1) << (BAND_SLABS - 1))) != 0) {
            wake_other_bands(map, cut, seen);
        }
        slab_set_include(&map->stirred, cut.band, cut.x, seen.own);
        alarm |= map->guarded.slabs[cut.band][cut.x] & seen.own;
    }
    return alarm != 0;
}

// ---- The kernel's functions ----

INLINE bool edge_is_awake(const slab_map *map) {
    uint64_t columns = 0;
    for (int band = 0; band < BANDS; band++) {
        columns |= map->awake.columns[band];
    }
    return (columns & (1 | UINT64_C(1) << (SLAB_COLUMNS - 1))) != 0;
}

static KERNEL_TARGET int step_slabs(circuit_turns turns, slab_map *map, int steps) {
    for (bool must_stop = map->has_spilt; steps > 0 && !must_stop; steps--) {
        reel used = reel_in(map);
#pragma GCC unroll 1
        for (int generation = 0; generation < TILE_HALO; generation++) {
            step_generation(turns.of[generation % 2], map->tape, used.rows - 2 * (generation + 1));
        }
        must_stop = reel_out(map, used.ribbons);
        map->has_spilt |= edge_is_awake(map);
        must_stop |= map->has_spilt;
    }
    return steps;
}

static KERNEL_TARGET uint64_t count_slabs(const uint32_t *rows, uint64_t *slabs) {
    uint64_t population = 0;
    uint64_t held = 0;
    for (uint64_t rest = *slabs; rest != 0; rest &= rest - 1) {
        uint64_t halves[2];
        memcpy(halves, rows + __builtin_ctzll(rest) * SLAB_ROWS, sizeof halves);
        population += (uint64_t)(__builtin_popcountll(halves[0]) + __builtin_popcountll(halves[1]));
        held |= (uint64_t)((halves[0] | halves[1]) != 0) << __builtin_ctzll(rest);
    }
    *slabs = held;
    return population;
}

#endif  // CSRC_KERNELS_STEP_SLABS_H_
