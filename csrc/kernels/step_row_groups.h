// The census's loop, on the cells of cells/row_groups.h. It gathers the active runs of several maps, with
// their halos, end to end in a buffer, steps that as if it were one tall run, and scatters the results. So no
// lane is idle, however short each run is. What goes wrong at the joins stays in the halos.
//
// Here a vector is rows that follow each other, so the rows above and below are just loads from one row
// earlier and later. The gates of a B/S rule get sums of columns, where they expect those of rows, which is
// all the same to them.
#ifndef CSRC_KERNELS_STEP_ROW_GROUPS_H_
#define CSRC_KERNELS_STEP_ROW_GROUPS_H_

#include "kernels/decay.h"
#include "kernels/decide.h"
#include "kernels/sum_lanes.h"

// The end of a short loop is often mispredicted. So a run is cut into parts, each of which is handled as if
// it were the longest.
enum { VEC_ROWS = sizeof(vec) / sizeof(half_row), PART_GROUPS = VEC_WORDS == 8 ? 14 : 12 };

_Static_assert((PART_GROUPS + 2) * GROUP_ROWS <= COLUMN_OVERRUN &&
                   MOST_BUFFERED_ROWS + STRIP_ROWS * VEC_ROWS <= LAYER_ROWS,
               "the map must leave room");

// The same place in a later half: the odd one, then the next layer's even one, and so on.
INLINE half_row *nth_half(half_row *rows, int n) {
    return (void *)((char *)rows + n * sizeof(row_layer) / 2);
}

// ---- Gathering ----

INLINE void copy_with_halo(const half_row *rows, half_row *out) {
    UNROLLED for (int y = 0; y < (PART_GROUPS + 2) * GROUP_ROWS; y += VEC_ROWS) {
        lanes_of_2 west = (lanes_of_2)load(rows + y - COLUMN_PITCH) >> HALF_SIDE;
        lanes_of_2 east = (lanes_of_2)load(rows + y + COLUMN_PITCH) << HALF_SIDE;
        store(out + y, (vec)west | load(rows + y) | (vec)east);
    }
}

// A gap of one or two groups costs no more to step than the halo of another run would.
INLINE uint64_t with_gaps_closed(uint64_t groups) {
    return groups | (groups << 1 & (groups >> 1 | groups >> 2)) | (groups << 2 & groups >> 1);
}

// How much of the buffers and of the parts is in use.
typedef struct {
    size_t rows;
    run_part *end;
} buffer_use;

// Takes the band's groups out of those that are awake. One loop goes through the columns and their parts.
INLINE buffer_use gather_band(row_group_map *map, size_t band, row_layer *buffers, int layers,
                              buffer_use used) {
    uint64_t *awake = map->awake.groups[band];
    uint64_t columns = map->awake.columns[band];
    map->awake.columns[band] = 0;
    map->changed.columns[band] |= columns;
    while (columns != 0) {
        size_t x = lowest_bit(columns);
        size_t first = lowest_bit(awake[x]);
        uint64_t rest = with_gaps_closed(awake[x]) >> first;
        size_t groups = lowest_bit(~rest | 1 << PART_GROUPS);
        rest >>= groups;
        awake[x] = rest << groups << first;
        columns &= columns - (rest == 0);
        half_row *rows = map->layers->halves[EVEN] + band_start(band, x) + first * GROUP_ROWS;
        *used.end++ = (run_part){map,        rows,           (uint32_t)used.rows, (uint8_t)band,
                                 (uint8_t)x, (uint8_t)first, (uint8_t)groups};
        for (int half = 0; half < 2 * layers; half++) {
            copy_with_halo(nth_half(rows, half) - GROUP_ROWS,
                           nth_half(buffers->halves[EVEN], half) + used.rows);
        }
        used.rows += (groups + 2 * (~rest & 1)) * GROUP_ROWS;  // the halos, unless the run goes on
    }
    return used;
}

INLINE buffer_use gather(row_group_map *map, row_layer *buffers, int layers, buffer_use used) {
    uint64_t bands = 0;
    UNROLLED for (int band = 0; band < BANDS; band++) {
        bands |= (uint64_t)(map->awake.columns[band] != 0) << band;
    }
    for (; bands != 0; bands &= bands - 1) {
        used = gather_band(map, lowest_bit(bands), buffers, layers, used);
    }
    return used;
}

// ---- Stepping ----

#ifndef HAS_GATE3
// Life in fewer gates, for one of two cells side by side, which share the sum of their own two columns. With
// the third column, the nine cells add up to 3 or 4 just if half of that, rounded up, is 2.
INLINE vec paired_gates(row_sum own, row_sum partner, row_sum third) {
    vec ones = own.ones ^ partner.ones;
    vec carry = own.ones & partner.ones;
    vec twos = parity(own.twos, carry, partner.twos);
    vec fours = (own.twos & partner.twos) | ((own.twos ^ partner.twos) & carry);
    vec half_is_odd = twos ^ third.twos ^ (ones | third.ones);
    vec half_is_two = ~half_is_odd & (fours ^ (twos | third.twos));
    return half_is_two & ((ones ^ third.ones) | own.cell);
}
#else
INLINE vec paired_gates(row_sum own, row_sum partner, row_sum third) {
    return life_gates(partner, own, third);
}
#endif

// One generation. Each result is stored over the row above its own, which has been read for the last time. So
// after a step a run stands where its halo began.
INLINE void step_buffer(const vec *terms, row_layer *buffer, size_t length) {
    half_row *evens = buffer->halves[EVEN];
    half_row *odds = buffer->halves[ODD];
    for (size_t y = 0; y < length; y += VEC_ROWS) {
        row_sum even = sum_row(load(evens + y), load(evens + y + 1), load(evens + y + 2));
        row_sum odd = sum_row(load(odds + y), load(odds + y + 1), load(odds + y + 2));
        row_sum west = {.ones = odd.ones + odd.ones, .twos = odd.twos + odd.twos};
        row_sum east = {.ones = even.ones >> 1, .twos = even.twos >> 1};
        store(evens + y,
              terms == NULL ? paired_gates(even, odd, west) : any_rule_gates(terms, west, even, odd));
        store(odds + y,
              terms == NULL ? paired_gates(odd, even, east) : any_rule_gates(terms, even, odd, east));
    }
}

// The same for a diagram, on a strip that has rows of both halves.
INLINE void decide_buffer_rows(const diagram *rule, strip *work, half_row *evens, half_row *odds) {
    enum { EACH = STRIP_ROWS / 2 };
    const decision *first = rule->decisions;
    for (int level = 0; level < PLACES; level++) {
        int place = rule->levels[level].place;
        vec looked_at[STRIP_ROWS];
        UNROLLED for (int n = 0; n < EACH; n++) {
            vec even = load(evens + n * VEC_ROWS + place / 3);
            vec odd = load(odds + n * VEC_ROWS + place / 3);
            looked_at[n] = place % 3 == 0 ? odd + odd : place % 3 == 1 ? even : odd;
            looked_at[EACH + n] = place % 3 == 0 ? even : place % 3 == 1 ? odd : even >> 1;
        }
        decide_level(first, rule->decisions + rule->levels[level].end, looked_at, work);
        first = rule->decisions + rule->levels[level].end;
    }
    memcpy(evens, work->slots[rule->answer], EACH * sizeof(vec));
    memcpy(odds, work->slots[rule->answer] + EACH, EACH * sizeof(vec));
}

SEPARATE void decide_buffer(const diagram *rule, row_layer *buffer, size_t length) {
    strip work;
    begin_strips(&work);
    for (size_t y = 0; y < length; y += STRIP_ROWS / 2 * VEC_ROWS) {
        decide_buffer_rows(rule, &work, buffer->halves[EVEN] + y, buffer->halves[ODD] + y);
    }
}

SEPARATE void step_any_rule(const circuit *rule, row_layer *buffer, size_t length) {
    if (rule->kind == GATES_OF_DIAGRAM) {
        decide_buffer(&rule->decisions, buffer, length);
    } else {
        wide_circuit wide = widen(rule);
        step_buffer(wide.terms, buffer, length);
    }
}

INLINE void step_generation(const circuit *rule, row_layer *buffer, size_t length) {
    if (rule->kind == GATES_OF_LIFE) {
        step_buffer(NULL, buffer, length);
    } else {
        step_any_rule(rule, buffer, length);
    }
}

INLINE layered_vec layers_at(const row_group_batch *batch, int layers, int half, size_t y) {
    layered_vec cells = {batch->buffers->halves[half] + y, sizeof(row_layer), layers};
    return cells;
}

// Under decay, a copy of the live cells is stepped. The layers stay in place, with `done` rows of halo used
// up.
INLINE void step_layers(const circuit *rule, const row_group_batch *batch, int layers, size_t done,
                        size_t length) {
    row_layer *live = batch->buffers + layers;
    for (int half = EVEN; half <= ODD; half++) {
        for (size_t y = 0; y < length + 2; y += VEC_ROWS) {
            store(live->halves[half] + y, live_cells(layers_at(batch, layers, half, done + y)));
        }
    }
    step_generation(rule, live, length);
    for (int half = EVEN; half <= ODD; half++) {
        for (size_t y = 0; y < length; y += VEC_ROWS) {
            count_up(layers_at(batch, layers, half, done + 1 + y), load(live->halves[half] + y),
                     batch->states - 1);
        }
    }
}

// ---- Scattering ----

#ifndef HAS_NONZERO_WORDS
INLINE uint64_t nonzero_words(vec value) {
    uint64_t words[VEC_WORDS];
    store(words, value);
    uint64_t bits = 0;
    for (int n = 0; n < VEC_WORDS; n++) {
        bits |= (uint64_t)(words[n] != 0) << n;
    }
    return bits;
}
#endif

// The groups with a change that each of three columns can see.
typedef struct {
    uint64_t west;
    uint64_t own;
    uint64_t east;
} group_changes;

// The bits of a group's half that they see.
static const uint64_t SEEN_FROM_WEST = 0x000c000c000c000c;
static const uint64_t SEEN_FROM_EAST = 0x3000300030003000;

// Stores a vector's bits that are `kept`, and gives those that have changed.
INLINE vec keep_rows(const half_row *stepped, vec kept, half_row *rows) {
    vec old = load(rows);
    vec change = (old ^ load(stepped)) & kept;
    store(rows, old ^ change);
    return change;
}

#define FOUR(word) word, word, word, word

INLINE group_changes keep_part(row_layer *buffers, int layers, const run_part *part) {
    enum { MOST = 16 };
    static const uint64_t OWN_CELLS[2 * MOST] = {FOUR(FOUR(0x3ffc3ffc3ffc3ffc))};
    half_row *stepped = buffers->halves[EVEN] + part->in_buffer + (layers > 1 ? GROUP_ROWS : 0);
    half_row *rows = part->rows;
    const uint64_t *own_cells = OWN_CELLS + MOST - part->groups;
    group_changes seen = {0};
    UNROLLED for (size_t group = 0; group < PART_GROUPS; group += VEC_WORDS) {
        vec kept = load(own_cells + group);
        vec change = broadcast(0);
        for (int half = 0; half < 2 * layers; half++) {
            change |= keep_rows(nth_half(stepped, half) + group * GROUP_ROWS, kept,
                                nth_half(rows, half) + group * GROUP_ROWS);
        }
        seen.west |= nonzero_words(change & SEEN_FROM_WEST) << group;
        seen.own |= nonzero_words(change) << group;
        seen.east |= nonzero_words(change & SEEN_FROM_EAST) << group;
    }
    group_changes in_band = {seen.west << part->first, seen.own << part->first, seen.east << part->first};
    return in_band;
}

INLINE void wake_groups(group_set *awake, size_t band, size_t x, uint64_t west, uint64_t own, uint64_t east) {
    uint64_t *groups = awake->groups[band] + x;
    groups[-1] |= west;
    groups[0] |= own;
    groups[1] |= east;
    awake->columns[band] |= (uint64_t)((west != 0) + 2 * (own != 0) + 4 * (east != 0)) << (x - 1);
}

INLINE uint64_t with_neighbours(uint64_t groups) { return groups | groups << 1 | groups >> 1; }

// Few changes are guarded, or at the rim of a band or of the map. Says whether the steps must stop.
INLINE bool note_rare_changes(row_group_map *map, size_t band, size_t x, group_changes seen) {
    enum { LAST = BAND_GROUPS - 1 };
    if (band > 0) {
        wake_groups(&map->awake, band - 1, x, seen.west << LAST, seen.own << LAST, seen.east << LAST);
    }
    if (band < BANDS - 1) {
        wake_groups(&map->awake, band + 1, x, seen.west >> LAST, seen.own >> LAST, seen.east >> LAST);
    }
    map->has_overflowed |= (band == 0 && seen.own << LAST != 0) ||
                           (band == BANDS - 1 && seen.own >> LAST != 0) || (x == 1 && seen.west != 0) ||
                           (x == GROUP_COLUMNS - 2 && seen.east != 0);
    map->is_alarmed |= (map->guarded.groups[band][x] & seen.own) != 0;
    return map->has_overflowed || map->is_alarmed;
}

// Stores the runs, and wakes the groups that see their changes. Says whether the steps must stop.
INLINE bool scatter(const row_group_batch *batch, int layers, const run_part *end) {
    const uint64_t band_rim = 1 | UINT64_C(1) << (BAND_GROUPS - 1);
    row_layer *buffers = batch->buffers;
    bool must_stop = false;
    for (const run_part *part = batch->parts; part < end; part++) {
        row_group_map *map = part->map;
        size_t band = part->band;
        size_t x = part->x;
        group_changes seen = keep_part(buffers, layers, part);
        wake_groups(&map->awake, band, x, with_neighbours(seen.west), with_neighbours(seen.own),
                    with_neighbours(seen.east));
        map->changed.groups[band][x] |= seen.own;
        bool is_rare =
            (seen.own & (map->guarded.groups[band][x] | band_rim)) != 0 || x < 2 || x >= GROUP_COLUMNS - 2;
        if (__builtin_expect(is_rare, false)) {
            must_stop |= note_rare_changes(map, band, x, seen);
        }
    }
    return must_stop;
}

// ---- The kernel's functions ----

INLINE bool step_gathered(circuit_turns turns, const row_group_batch *batch, int layers, buffer_use used) {
#pragma GCC unroll 1
    for (size_t done = 0; done < TILE_HALO; done++) {
        size_t length = used.rows - 2 * (done + 1);
        if (layers == 1) {
            step_generation(turns.of[done % 2], batch->buffers, length);
        } else {
            step_layers(turns.of[done % 2], batch, layers, done, length);
        }
    }
    return scatter(batch, layers, used.end);
}

INLINE int take_steps(circuit_turns turns, row_group_batch *batch, int layers, int steps) {
    bool must_stop = false;
    for (bool is_awake = true; steps > 0 && is_awake && !must_stop; steps--) {
        is_awake = false;
        for (size_t n = 0; n < batch->count;) {
            buffer_use used = {0, batch->parts};
            for (; n < batch->count && used.rows < ENOUGH_ROWS; n++) {
                used = gather(batch->maps[n], batch->buffers, layers, used);
            }
            is_awake |= used.rows > 0;
            must_stop |= used.rows > 0 && step_gathered(turns, batch, layers, used);
        }
    }
    return must_stop ? steps : 0;
}

SEPARATE int take_steps_with_decay(circuit_turns turns, row_group_batch *batch, int steps) {
    return take_steps(turns, batch, layers_for(batch->states), steps);
}

static KERNEL_TARGET int step_row_groups(circuit_turns turns, row_group_batch *batch, int steps) {
    return batch->states == LIFE_STATES ? take_steps(turns, batch, 1, steps)
                                        : take_steps_with_decay(turns, batch, steps);
}

static KERNEL_TARGET uint64_t count_row_groups(const row_group_map *map, size_t first_row, uint64_t *groups) {
    uint64_t population = 0;
    uint64_t held = 0;
    for (uint64_t rest = *groups; rest != 0; rest &= rest - 1) {
        size_t y = first_row + lowest_bit(rest) * GROUP_ROWS;
        uint64_t even = occupied_half(map, EVEN, y);
        uint64_t odd = occupied_half(map, ODD, y);
        population += (uint64_t)(__builtin_popcountll(even) + __builtin_popcountll(odd));
        held |= (uint64_t)((even | odd) != 0) << lowest_bit(rest);
    }
    *groups = held;
    return population;
}

#endif  // CSRC_KERNELS_STEP_ROW_GROUPS_H_
