// Any rule is a function of a cell and the total of its 3x3 square, from 0 to 9.
//
// For totals up to 7 that is a function of four bits, written as an exclusive-or of their products: terms[n]
// is all ones if the product of the bits that n selects is among them. This form takes two gates a term where
// a multiplexer takes three. The last two terms correct the totals 8 and 9, whose low bits read as 0 and 1.
#include "kernels/kernel.h"

enum { LIFE_BIRTH = 1 << 3, LIFE_SURVIVAL = 1 << 2 | 1 << 3, PRODUCTS = 16 };

static uint64_t outcome(life_rule rule, int cell, int total) {
    int totals = cell ? rule.survival << 1 : rule.birth;
    return (totals >> total & 1) != 0 ? UINT64_MAX : 0;
}

circuit circuit_of(life_rule rule) {
    circuit gates = {.is_life = rule.birth == LIFE_BIRTH && rule.survival == LIFE_SURVIVAL};
    for (int n = 0; n < PRODUCTS; n++) {
        gates.terms[n] = outcome(rule, n & 1, n >> 1);
    }
    uint64_t at_eight = outcome(rule, 0, 0) ^ outcome(rule, 0, 8);
    uint64_t at_nine = outcome(rule, 1, 1) ^ outcome(rule, 1, 9);
    // A live cell never has a total of 0, so that case is free to make one correction suit both states at 8.
    gates.terms[1] = outcome(rule, 1, 8) ^ at_eight;
    gates.terms[PRODUCTS] = at_eight;
    gates.terms[PRODUCTS + 1] = at_eight ^ at_nine;
    for (int bit = 1; bit < PRODUCTS; bit *= 2) {
        for (int n = 0; n < PRODUCTS; n++) {
            gates.terms[n] ^= (n & bit) != 0 ? gates.terms[n ^ bit] : 0;
        }
    }
    return gates;
}
