// The rule for the kernels' loops: the gates of game_of_life.c, and a circuit's terms as vectors.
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

#endif  // CSRC_KERNELS_GATES_H_
