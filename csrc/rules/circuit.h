// Any rule of births and survivals, as constants for the gates in game_of_life.c.
//
// The gates know the cell, c, and the total of its 3x3 cells as binary digits: d1, d2, d4 and d8. While the
// total is below 8, the next state is a function of four bits. Any such function is an exclusive-or of some
// of their 16 products, and terms[n] is all ones if the product that the bits of n select is among them:
//
//     n          0    1    2     3      4     5      6       7        8    ...      15
//     product    1    c    d1   c d1    d2   c d2   d1 d2   c d1 d2   d4   ...   c d1 d2 d4
//
// A rule in which cells live on an odd total is d1 alone, so only terms[2] is set. This form takes two gates
// a term, where choosing from a table takes three. The totals 8 and 9 look like 0 and 1 to those terms, so
// two more put that right: terms[16] for the product d8, and terms[17] for d8 d1.
#ifndef CSRC_RULES_CIRCUIT_H_
#define CSRC_RULES_CIRCUIT_H_

#include "game_of_life.h"

enum { MOST_NEIGHBOURS = 8, CIRCUIT_TERMS = 18 };

typedef struct {
    bool is_life;  // B3/S23 has quicker gates of its own, which need no terms
    uint64_t terms[CIRCUIT_TERMS];
} circuit;

// What a rule makes of a dead cell (0) and of a live one (1), for each number of live neighbours.
typedef struct {
    bool next[2][MOST_NEIGHBOURS + 1];
} outcomes;

circuit circuit_of(const outcomes *table, bool is_life);

#endif  // CSRC_RULES_CIRCUIT_H_
