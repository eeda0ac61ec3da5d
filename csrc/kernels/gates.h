// The rule for the kernels' loops: the gates of game_of_life.c, a circuit's terms as vectors, and gates for
// two rows.
#ifndef CSRC_KERNELS_GATES_H_
#define CSRC_KERNELS_GATES_H_

#include "game_of_life.c"
#include "kernels/kernel.h"

typedef struct {
    vec terms[CIRCUIT_TERMS];
} wide_circuit;

INLINE wide_circuit widen(const circuit *rule) {
    wide_circuit wide = {0};
    for (int n = 0; n < CIRCUIT_TERMS; n++) {
        wide.terms[n] = broadcast(rule->terms[n]);
    }
    return wide;
}

// The terms for a generation, of two circuits that take turns. Life has none.
INLINE const vec *terms_in_turn(const wide_circuit turns[2], int generation) {
    return turns != NULL ? turns[generation % 2].terms : NULL;
}

// ---- Two rows at once ----
//
// Without three-input gates, Life takes fewer if two rows share the sum of their own cells, and if a row's
// sums of three are in a Gray code. That makes 18 operations a row, with the shifts, where game_of_life.c
// has 21.

#ifdef HAS_GATE3
enum { GRAY_CODE_PAYS = false };
#else
enum { GRAY_CODE_PAYS = true };
#endif

INLINE bool uses_gray_code(const vec *terms) { return GRAY_CODE_PAYS && terms == NULL; }

// For a row that ends with its word. In the Gray code, `twos` is set if the sum is one or two.
INLINE row_sum sum_for_two(const vec *terms, vec cells) {
    vec unlike_east = cells ^ cells >> 1;
    vec unlike_west = unlike_east + unlike_east;
    row_sum gray = {.cell = cells, .ones = unlike_west ^ cells >> 1, .twos = unlike_west | unlike_east};
    return uses_gray_code(terms) ? gray : sum_alone(cells);
}

// `cell` is that of `one` or `other`, whichever is in the middle. The gates were found by search, and those
// that read only those two rows serve both.
INLINE vec gray_gates(row_sum one, row_sum other, row_sum third, vec cell) {
    vec odd_pair = one.ones ^ other.ones;
    vec other_twos = other.ones ^ other.twos;
    vec mixed = other_twos ^ one.twos;
    vec odd = third.ones ^ odd_pair;
    vec parts = other.ones ^ odd;
    vec enough = (odd_pair | mixed | parts) ^ (other_twos & (one.ones ^ one.twos));
    return (odd | cell) & enough & ~(third.twos ^ mixed ^ (odd_pair & ~parts));
}

// Steps two rows. `sums` has those of the row above and of the first, and is left ready for the next two.
INLINE void step_two_rows(const vec *terms, row_sum sums[2], const vec *from, vec *to) {
    row_sum rows[4] = {sums[0], sums[1]};
#pragma GCC unroll 2
    for (int n = 0; n < 2; n++) {
        sums[n] = rows[2 + n] = sum_for_two(terms, from[1 + n]);
        to[n] = uses_gray_code(terms) ? gray_gates(rows[1], rows[2], rows[3 * n], rows[1 + n].cell)
                                      : next_row(terms, rows[n], rows[n + 1], rows[n + 2]);
    }
}

// One generation of an even number of rows. It reads one more at each end. `to` may be `from`.
INLINE void step_two_by_two(const vec *terms, const vec *from, vec *to, int count) {
    row_sum sums[2] = {sum_for_two(terms, from[-1]), sum_for_two(terms, from[0])};
    if (uses_gray_code(terms)) {
#pragma GCC unroll 8  // the other gates would overflow the cache of decoded instructions
        for (int y = 0; y < count; y += 2) {
            step_two_rows(terms, sums, from + y, to + y);
        }
    } else {
        for (int y = 0; y < count; y += 2) {
            step_two_rows(terms, sums, from + y, to + y);
        }
    }
}

#endif  // CSRC_KERNELS_GATES_H_
