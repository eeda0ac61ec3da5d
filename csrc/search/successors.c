#include "search/successors.h"

#include <string.h>

enum {
    HALF_BITS = LIFE_SHIP_MAX_COLUMNS / 2 + 1,
    HALF_MASK = MOST_HALF_ROWS - 1,
    SET_WORDS = MOST_HALF_ROWS / 32,
    NANOSECONDS_PER_ROW = 60,
};

// What a list holds.
typedef enum { ROWS_BELOW = 1, ANY_ROW_BELOW, FUTURES, POSSIBLE_W, POSSIBLE_U } list_kind;

// In one half. If V or P is chosen already, it stands in place of the row ABOVE it.
typedef struct {
    int side;
    bool knows_v;
    bool knows_p;
    unsigned beside_1;  // its own columns
    unsigned above_2;
    unsigned beside_2;
    unsigned above_3;
    unsigned beside_3;
} lookahead;

static uint64_t key_of(list_kind kind, int side, unsigned a, unsigned b, unsigned c) {
    return (uint64_t)(kind * HALVES + side) << 3 * HALF_BITS | a << 2 * HALF_BITS | b << HALF_BITS | c;
}

// ---- One generation ----

static word_list list_rows_below(row_solver *solver, list_cache *cache, uint64_t key) {
    const row_half *half = &solver->tables->halves[key >> 3 * HALF_BITS & 1];
    half_future future = future_of(half, key >> 2 * HALF_BITS & HALF_MASK, key >> HALF_BITS & HALF_MASK);
    unsigned next = key & HALF_MASK;
    unsigned compared = key >> (3 * HALF_BITS + 1) == ANY_ROW_BELOW ? ESCAPES : ESCAPES | HALF_MASK;
    uint32_t *rows = list_cache_room(cache);
    unsigned count = 0;
    for (unsigned below = 0; below < half->count; below++) {
        rows[count] = below;
        count += (evolve_half(&future, below) & compared) == next;
    }
    solver->effort += half->count;
    return list_cache_add(cache, key, count);
}

// The halves that can lie below two others, so that the middle one evolves as the key says.
static inline word_list rows_below(row_solver *solver, int which_cache, uint64_t key) {
    word_list rows = list_cache_find(&solver->caches[which_cache], key);
    return rows.words != NULL ? rows : list_rows_below(solver, &solver->caches[which_cache], key);
}

// A copy lasts while other lists are added.
static unsigned copy_rows_below(row_solver *solver, uint64_t key, uint32_t copy[MOST_HALF_ROWS]) {
    word_list rows = rows_below(solver, INNER_CACHE, key);
    memcpy(copy, rows.words, rows.count * sizeof *copy);
    return rows.count;
}

// Adds all that `middle` can evolve into to a set.
static void add_futures(row_solver *solver, int side, unsigned above, unsigned middle,
                        uint32_t set[SET_WORDS]) {
    list_cache *cache = &solver->caches[INNER_CACHE];
    uint64_t key = key_of(FUTURES, side, above, middle, 0);
    word_list futures = list_cache_find(cache, key);
    if (futures.words == NULL) {
        const row_half *half = &solver->tables->halves[side];
        half_future future = future_of(half, above, middle);
        uint32_t *words = memset(list_cache_room(cache), 0, 2 * SET_WORDS * sizeof *words);
        for (unsigned below = 0; below < half->count; below++) {
            unsigned next = evolve_half(&future, below);
            words[next / 32] |= UINT32_C(1) << next % 32;
        }
        solver->effort += half->count;
        futures = list_cache_add(cache, key, half->own / 32 + 1);
    }
    for (unsigned word = 0; word < futures.count; word++) {
        set[word] |= futures.words[word];
    }
}

// ---- Two and three generations ----

static word_list list_possible_w(row_solver *solver, const lookahead *known, unsigned v, uint64_t key) {
    const row_half *half = &solver->tables->halves[known->side];
    uint32_t set[SET_WORDS] = {0};
    uint32_t ps[MOST_HALF_ROWS];
    uint32_t qs[MOST_HALF_ROWS];
    ps[0] = known->above_3;
    uint64_t p_key =
        key_of(ROWS_BELOW, known->side, known->above_3, known->beside_3, known->beside_2 & half->own);
    unsigned p_count = known->knows_p ? 1 : copy_rows_below(solver, p_key, ps);
    for (unsigned p = 0; p < p_count; p++) {
        unsigned q_count =
            copy_rows_below(solver, key_of(ROWS_BELOW, known->side, known->beside_3, ps[p], v), qs);
        for (unsigned q = 0; q < q_count; q++) {
            add_futures(solver, known->side, ps[p], qs[q], set);
        }
        solver->effort += 10 * (q_count + 1);
    }
    uint32_t *ws = list_cache_room(&solver->caches[INNER_CACHE]);
    unsigned count = 0;
    for (unsigned w = 0; w < half->count; w++) {
        ws[count] = w;
        count += set[(w & half->own) / 32] >> (w & half->own) % 32 & 1;
    }
    return list_cache_add(&solver->caches[INNER_CACHE], key, count);
}

static uint64_t longer_key(uint64_t key, unsigned a, unsigned b, const lookahead *known) {
    return ((key << HALF_BITS | a) << HALF_BITS | b) << 2 | (unsigned)(known->knows_v << 1 | known->knows_p);
}

// The halves of W that some P, Q and S allow, beside these columns of V.
static word_list possible_w(row_solver *solver, const lookahead *known, unsigned v) {
    unsigned beside_2 = known->knows_p ? 0 : known->beside_2 & solver->tables->halves[known->side].own;
    uint64_t key =
        longer_key(key_of(POSSIBLE_W, known->side, known->above_3, known->beside_3, beside_2), v, 0, known);
    word_list ws = list_cache_find(&solver->caches[INNER_CACHE], key);
    return ws.words != NULL ? ws : list_possible_w(solver, known, v, key);
}

// Each word has a half of U, and above that the 16-bit set of the seams of V and W that evolve into it.
static word_list list_possible_u(row_solver *solver, const lookahead *known, uint64_t key) {
    const row_half *half = &solver->tables->halves[known->side];
    uint16_t seams[2 * MOST_HALF_ROWS];
    memset(seams, 0, half->count * sizeof *seams);
    uint32_t vs[MOST_HALF_ROWS];
    vs[0] = known->above_2;
    uint64_t v_key = key_of(ROWS_BELOW, known->side, known->above_2, known->beside_2, known->beside_1);
    unsigned v_count = known->knows_v ? 1 : copy_rows_below(solver, v_key, vs);
    for (unsigned v = 0; v < v_count; v++) {
        word_list ws = possible_w(solver, known, vs[v] & half->own);
        half_future future = future_of(half, known->beside_2, vs[v]);
        unsigned v_seam = 1u << 4 * seam_of(half, vs[v]);
        for (unsigned w = 0; w < ws.count; w++) {
            seams[evolve_half(&future, ws.words[w])] |= (uint16_t)(v_seam << seam_of(half, ws.words[w]));
        }
        solver->effort += 10 + ws.count;
    }
    uint32_t *us = list_cache_room(&solver->caches[OUTER_CACHE]);
    unsigned count = 0;
    for (unsigned u = 0; u < half->count; u++) {
        us[count] = (uint32_t)seams[u & half->own] << 16 | u;
        count += seams[u & half->own] != 0;
    }
    return list_cache_add(&solver->caches[OUTER_CACHE], key, count);
}

static inline word_list possible_u(row_solver *solver, const lookahead *known) {
    uint64_t key =
        longer_key(key_of(POSSIBLE_U, known->side, known->above_2, known->beside_2, known->beside_1),
                   known->above_3, known->beside_3, known);
    word_list us = list_cache_find(&solver->caches[OUTER_CACHE], key);
    return us.words != NULL ? us : list_possible_u(solver, known, key);
}

// ---- The new row ----

typedef struct {
    unsigned count;
    uint16_t values[MOST_HALF_ROWS];
    uint64_t seams[MOST_HALF_ROWS];
} possible_halves;

static inline void keep_possible(row_solver *solver, const row_half *half, word_list rows, word_list us,
                                 half_future future, possible_halves *out) {
    uint64_t *seams = solver->seams;
    unsigned own = half->own;
    int seam_shift = half->seam_shift;
    for (unsigned row = 0; row < rows.count; row++) {
        seams[rows.words[row] & own] = 0;
    }
    for (unsigned u = 0; u < us.count; u++) {
        uint32_t word = us.words[u];
        seams[evolve_half(&future, word & HALF_MASK)] |= (uint64_t)(word >> 16)
                                                         << 16 * (word >> seam_shift & 3);
    }
    unsigned count = 0;
    for (unsigned row = 0; row < rows.count; row++) {
        out->values[count] = (uint16_t)rows.words[row];
        out->seams[count] = seams[rows.words[row] & own];
        count += out->seams[count] != 0;
    }
    out->count = count;
    solver->effort += rows.count + us.count;
}

static inline __attribute__((always_inline)) void solve_half(row_solver *solver, const row_link *links,
                                                             const ship_row *here, int side,
                                                             possible_halves *out) {
    const row_tables *tables = solver->tables;
    const row_half *half = &tables->halves[side];
#define HALF(role) half_of(half, linked_row(tables, here, links[role]))
    bool knows_v = links[BELOW_2].offset < 0;
    bool knows_p = links[BELOW_3].offset < 0;
    bool knows_next = links[ABOVE_LATER].offset < 0;
    const lookahead known = {side,
                             knows_v,
                             knows_p,
                             knows_v ? 0 : HALF(BESIDE_1) & half->own,
                             HALF(knows_v ? BELOW_2 : ABOVE_2),
                             HALF(BESIDE_2),
                             HALF(knows_p ? BELOW_3 : ABOVE_3),
                             HALF(BESIDE_3)};
    word_list rows = rows_below(solver, OUTER_CACHE,
                                key_of(knows_next ? ROWS_BELOW : ANY_ROW_BELOW, side, HALF(TWO_ABOVE),
                                       HALF(ABOVE), knows_next ? HALF(ABOVE_LATER) & half->own : 0));
    word_list us = possible_u(solver, &known);
    half_future future = future_of(half, HALF(ABOVE_1), HALF(BESIDE_1));
#undef HALF
    keep_possible(solver, half, rows, us, future, out);
}

int find_successors(row_solver *solver, const ship_row *path, int32_t length, unsigned from, ship_row *out,
                    int most) {
    const row_link *links = solver->order->links[place_in_level(solver->order, length)];
    possible_halves left;
    possible_halves right;
    solve_half(solver, links, path + length, LEFT_HALF, &left);
    right.count = 0;
    if (left.count > 0) {
        solve_half(solver, links, path + length, RIGHT_HALF, &right);
    }
    int shift = solver->tables->halves[RIGHT_HALF].shift;
    int count = 0;
    for (unsigned r = 0; r < right.count && count < most; r++) {
        unsigned high = (unsigned)right.values[r] << shift;
        for (unsigned l = 0; l < left.count; l++) {
            unsigned row = high | left.values[l];
            out[count] = (ship_row)row;
            count += ((left.seams[l] & right.seams[r]) != 0) &
                     (left.values[l] >> shift == (right.values[r] & 3)) & (row >= from);
        }
    }
    solver->effort += NANOSECONDS_PER_ROW + left.count * right.count;
    return count < most ? count : most;
}
