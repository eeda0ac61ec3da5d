#include "rules/circuit.h"

enum { PRODUCTS = 16 };

// A live cell is part of its own total, which is therefore never 0.
static uint64_t outcome(const outcomes *table, int cell, int total) {
    int neighbours = total - cell;
    return neighbours >= 0 && table->next[cell][neighbours] ? UINT64_MAX : 0;
}

circuit circuit_of(const outcomes *table, bool is_life) {
    circuit gates = {.is_life = is_life};
    for (int n = 0; n < PRODUCTS; n++) {
        gates.terms[n] = outcome(table, n & 1, n >> 1);
    }
    uint64_t at_eight = outcome(table, 0, 0) ^ outcome(table, 0, 8);
    uint64_t at_nine = outcome(table, 1, 1) ^ outcome(table, 1, 9);
    // The case of a live cell with a total of 0 is free, so it is set to make one correction suit both states
    // at 8.
    gates.terms[1] = outcome(table, 1, 8) ^ at_eight;
    gates.terms[PRODUCTS] = at_eight;
    gates.terms[PRODUCTS + 1] = at_eight ^ at_nine;
    // So far terms[n] is the outcome when just the bits of n are set. Every product of some of those bits
    // adds to that outcome, so their share is taken out again, one bit at a time.
    for (int bit = 1; bit < PRODUCTS; bit *= 2) {
        for (int n = 0; n < PRODUCTS; n++) {
            gates.terms[n] ^= (n & bit) != 0 ? gates.terms[n ^ bit] : 0;
        }
    }
    return gates;
}
