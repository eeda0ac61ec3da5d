#include "search/successors.h"

#include <string.h>

#include "base/vector.h"

enum {
    HALF_BITS = LIFE_SHIP_MAX_COLUMNS / 2 + 1,
    HALF_MASK = MOST_HALF_ROWS - 1,
    MOST_VALUES_TO_MEMOIZE = 32,  // of a half whose seams are kept; wider ones come again too seldom
    NANOSECONDS_PER_ROW = 60,
};

// What a list holds.
typedef enum {
    ROWS_BELOW = 1,  // the halves that can lie below two others, so that the second evolves into a third
    ANY_ROWS_BELOW,  // into anything
    ROWS_BELOW_THAT_RISE,  // into themselves
    POSSIBLE_W,
    POSSIBLE_U,
    SEAMS,
} list_kind;

// One half of each row that bears on the new one, and which of V and P are among them.
typedef struct {
    const row_half *half;
    unsigned side;
    bool knows_v;
    bool knows_p;
    unsigned above_1;
    unsigned beside_1;
    unsigned above_2;  // or V
    unsigned beside_2;
    unsigned beside_3;  // this and the next are 0 unless P is known
    unsigned p;
} lookahead;

INLINE uint64_t key_of(list_kind kind, unsigned side, unsigned a, unsigned b, unsigned c) {
    return (uint64_t)(kind * HALVES + side) << 3 * HALF_BITS | a << 2 * HALF_BITS | b << HALF_BITS | c;
}

// ---- One generation back ----

SEPARATE word_list list_rows_below(row_solver *solver, list_cache *cache, uint64_t key) {
    const row_half *half = &solver->tables->halves[key >> 3 * HALF_BITS & 1];
    half_future future = future_of(half, key >> 2 * HALF_BITS & HALF_MASK, key >> HALF_BITS & HALF_MASK);
    uint64_t kind = (key >> 3 * HALF_BITS) / HALVES;
    unsigned compared = kind == ANY_ROWS_BELOW ? ESCAPES : HALF_MASK;
    uint32_t *rows = list_cache_room(cache);
    unsigned count = 0;
    for (unsigned below = 0; below < half->count; below++) {
        unsigned next = kind == ROWS_BELOW_THAT_RISE ? own_of(half, below) : key & HALF_MASK;
        rows[count] = below;
        count += (evolve_half(&future, below) & compared) == next;
    }
    solver->effort += half->count;
    return list_cache_add(cache, key, count);
}

INLINE word_list rows_below(row_solver *solver, int which_cache, uint64_t key) {
    word_list rows = list_cache_find(&solver->caches[which_cache], key);
    return rows.words != NULL ? rows : list_rows_below(solver, &solver->caches[which_cache], key);
}

// ---- Three generations back ----

SEPARATE word_list list_possible_w(row_solver *solver, const lookahead *known, unsigned v, uint64_t key) {
    const row_half *half = known->half;
    bool is_possible[MOST_HALF_ROWS];
    memset(is_possible, 0, half->count / 2);
    word_list qs =
        rows_below(solver, INNER_CACHE, key_of(ROWS_BELOW, known->side, known->beside_3, known->p, v));
    for (unsigned q = 0; q < qs.count; q++) {
        half_future future = future_of(half, known->p, qs.words[q]);
        for (unsigned s = 0; s < half->count; s++) {
            is_possible[evolve_half(&future, s)] = true;
        }
    }
    uint32_t *ws = list_cache_room(&solver->caches[INNER_CACHE]);
    unsigned count = 0;
    for (unsigned w = 0; qs.count > 0 && w < half->count; w++) {
        ws[count] = w;
        count += is_possible[own_of(half, w)];
    }
    solver->effort += (qs.count + 1) * half->count;
    return list_cache_add(&solver->caches[INNER_CACHE], key, count);
}

// The halves of W that some Q and S allow, with this half of V.
INLINE word_list possible_w(row_solver *solver, const lookahead *known, unsigned v) {
    word_list ws = {0};
    if (known->knows_p) {
        uint64_t key = key_of(POSSIBLE_W, known->side, known->beside_3, known->p, own_of(known->half, v));
        ws = list_cache_find(&solver->caches[INNER_CACHE], key);
        ws = ws.words != NULL ? ws : list_possible_w(solver, known, own_of(known->half, v), key);
    } else {
        ws = rows_below(solver, INNER_CACHE, key_of(ANY_ROWS_BELOW, known->side, known->beside_2, v, 0));
    }
    return ws;
}

// ---- Two generations back ----

// Each word has a half of U, and above that the 16-bit set of the seams of V and W that evolve into it.
SEPARATE word_list list_possible_u(row_solver *solver, const lookahead *known, uint64_t key) {
    const row_half half = *known->half;
    uint32_t seams[MOST_HALF_ROWS];
    memset(seams, 0, half.count / 2 * sizeof *seams);
    uint32_t vs[MOST_HALF_ROWS];
    word_list listed = {&known->above_2, 1};
    if (!known->knows_v) {
        listed = rows_below(
            solver, INNER_CACHE,
            key_of(ROWS_BELOW, known->side, known->above_2, known->beside_2, own_of(&half, known->beside_1)));
    }
    memcpy(vs, listed.words, listed.count * sizeof *vs);  // which would not outlast the lists of W
    for (unsigned v = 0; v < listed.count; v++) {
        word_list ws = possible_w(solver, known, vs[v]);
        half_future future = future_of(&half, known->beside_2, vs[v]);
        uint32_t v_seam = UINT32_C(1) << (16 + 4 * seam_of(&half, vs[v]));
        for (unsigned w = 0; w < ws.count; w++) {
            seams[evolve_half(&future, ws.words[w])] |= v_seam << seam_of(&half, ws.words[w]);
        }
        solver->effort += 10 + ws.count;
    }
    uint32_t *us = list_cache_room(&solver->caches[OUTER_CACHE]);
    unsigned count = 0;
    for (unsigned u = 0; u < half.count; u++) {
        us[count] = seams[own_of(&half, u)] | u;
        count += seams[own_of(&half, u)] != 0;
    }
    return list_cache_add(&solver->caches[OUTER_CACHE], key, count);
}

INLINE uint64_t lookahead_key(list_kind kind, const lookahead *known, unsigned beside_1) {
    uint64_t key = key_of(kind, known->side, known->above_2, known->beside_2, beside_1);
    return ((key << HALF_BITS | known->beside_3) << HALF_BITS | known->p) << 2 |
           (unsigned)(known->knows_v << 1 | known->knows_p);
}

INLINE word_list possible_u(row_solver *solver, const lookahead *known) {
    uint64_t key =
        lookahead_key(POSSIBLE_U, known, known->knows_v ? 0 : own_of(known->half, known->beside_1));
    word_list us = list_cache_find(&solver->caches[OUTER_CACHE], key);
    return us.words != NULL ? us : list_possible_u(solver, known, key);
}

// ---- The new row ----

// Fills in the solver's `seams`.
INLINE void find_seams(row_solver *solver, const lookahead *known) {
    word_list us = possible_u(solver, known);
    half_future future = future_of(known->half, known->above_1, known->beside_1);
    int seam_shift = known->half->seam_shift;
    memset(solver->seams, 0, known->half->count / 2 * sizeof *solver->seams);
    for (unsigned u = 0; u < us.count; u++) {
        uint32_t word = us.words[u];
        solver->seams[evolve_half(&future, word & HALF_MASK)] |= (uint64_t)(word >> 16)
                                                                 << 16 * (word >> seam_shift & 3);
    }
    solver->effort += us.count;
}

SEPARATE word_list list_seams(row_solver *solver, const lookahead *known, uint64_t key) {
    find_seams(solver, known);
    memcpy(list_cache_room(&solver->caches[OUTER_CACHE]), solver->seams,
           known->half->count * sizeof(uint32_t));
    return list_cache_add(&solver->caches[OUTER_CACHE], key, known->half->count);
}

// For each value of the new half's own columns, 8 bytes with the set of seams that allow it.
INLINE const void *possible_seams(row_solver *solver, const lookahead *known) {
    const void *seams = solver->seams;
    if (known->half->count <= MOST_VALUES_TO_MEMOIZE && !known->knows_p) {
        uint64_t key = lookahead_key(SEAMS, known, known->beside_1) << HALF_BITS | known->above_1;
        word_list listed = list_cache_find(&solver->caches[OUTER_CACHE], key);
        seams = listed.words != NULL ? listed.words : list_seams(solver, known, key).words;
    } else {
        find_seams(solver, known);
    }
    return seams;
}

typedef struct {
    unsigned count;
    uint16_t values[MOST_HALF_ROWS];
    uint64_t seams[MOST_HALF_ROWS];
} possible_halves;

INLINE lookahead lookahead_of(const row_half *half, unsigned side, const row_link *links,
                              const unsigned *rows) {
    lookahead known = {half,
                       side,
                       links[BELOW_2].offset < 0,
                       links[BELOW_3].offset < 0,
                       half_of(half, rows[ABOVE_1]),
                       half_of(half, rows[BESIDE_1]),
                       .beside_2 = half_of(half, rows[BESIDE_2])};
    known.above_2 = half_of(half, rows[known.knows_v ? BELOW_2 : ABOVE_2]);
    if (known.knows_p) {
        known.beside_3 = half_of(half, rows[BESIDE_3]);
        known.p = half_of(half, rows[BELOW_3]);
    }
    return known;
}

INLINE void solve_half(row_solver *solver, const row_link *links, const unsigned *rows, unsigned side,
                       possible_halves *out) {
    const row_half *half = &solver->tables->halves[side];
    row_link next = links[ABOVE_LATER];
    list_kind if_unknown = next.offset == 0 && !next.is_mirrored ? ROWS_BELOW_THAT_RISE : ANY_ROWS_BELOW;
    uint64_t key = key_of(next.offset < 0 ? ROWS_BELOW : if_unknown, side, half_of(half, rows[TWO_ABOVE]),
                          half_of(half, rows[ABOVE]), own_of(half, half_of(half, rows[ABOVE_LATER])));
    word_list lawful = rows_below(solver, OUTER_CACHE, key);
    const lookahead known = lookahead_of(half, side, links, rows);
    const char *seams = possible_seams(solver, &known);
    unsigned own = half->count / 2 - 1;
    unsigned count = 0;
    for (unsigned index = 0; index < lawful.count; index++) {
        uint32_t value = lawful.words[index];
        uint64_t allowed = load(seams + (value >> side & own) * sizeof allowed);
        out->values[count] = (uint16_t)value;
        out->seams[count] = allowed;
        count += allowed != 0;
    }
    out->count = count;
    solver->effort += lawful.count;
}

int find_successors(row_solver *solver, const ship_row *path, int32_t length, unsigned from, ship_row *out,
                    int most) {
    const row_link *links = solver->order->links[place_in_level(solver->order, length)];
    unsigned rows[ROW_ROLES];
    for (int role = 0; role < ROW_ROLES; role++) {
        rows[role] = links[role].offset < 0 ? linked_row(solver->tables, path + length, links[role]) : 0;
    }
    possible_halves left;
    possible_halves right;
    solve_half(solver, links, rows, LEFT_HALF, &left);
    right.count = 0;
    if (left.count > 0) {
        solve_half(solver, links, rows, RIGHT_HALF, &right);
    }
    int shift = solver->tables->halves[RIGHT_HALF].shift;
    int count = 0;
    for (unsigned r = 0; r < right.count && count < most; r++) {
        unsigned high = (unsigned)right.values[r] << shift;
        unsigned lefts = high + (1u << shift) > from ? left.count : 0;
        for (unsigned l = 0; l < lefts; l++) {
            unsigned row = high | left.values[l];
            out[count] = (ship_row)row;
            // With no branches, which the processor could not predict.
            unsigned meets = (left.seams[l] & right.seams[r]) != 0;
            unsigned agrees = left.values[l] >> shift == (right.values[r] & 3);
            unsigned is_untried = row >= from;
            count += (int)(meets & agrees & is_untried);
        }
    }
    solver->effort += NANOSECONDS_PER_ROW + left.count * right.count;
    return count < most ? count : most;
}
