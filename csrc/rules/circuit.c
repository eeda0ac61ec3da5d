#include "rules/circuit.h"

#include "game_of_life.c"

enum { PRODUCTS = 16, COST_OF_COUNTS = 2, DECISIONS_PER_COST = 3 };

// A live cell is part of its own total, which is therefore never 0.
static uint64_t outcome(life_counts counts, int cell, int total) {
    int neighbours = total - cell;
    return neighbours >= 0 && next_state(counts, cell, neighbours) ? UINT64_MAX : 0;
}

void circuit_terms(life_counts counts, uint64_t terms[CIRCUIT_TERMS]) {
    for (int n = 0; n < PRODUCTS; n++) {
        terms[n] = outcome(counts, n & 1, n >> 1);
    }
    uint64_t at_eight = outcome(counts, 0, 0) ^ outcome(counts, 0, 8);
    uint64_t at_nine = outcome(counts, 1, 1) ^ outcome(counts, 1, 9);
    // The case of a live cell with a total of 0 is free, so it is set to make one correction suit both states
    // at 8.
    terms[1] = outcome(counts, 1, 8) ^ at_eight;
    terms[PRODUCTS] = at_eight;
    terms[PRODUCTS + 1] = at_eight ^ at_nine;
    // So far terms[n] is the outcome when just the bits of n are set. Every product of some of those bits
    // adds to that outcome, so their share is taken out again, one bit at a time.
    for (int bit = 1; bit < PRODUCTS; bit *= 2) {
        for (int n = 0; n < PRODUCTS; n++) {
            terms[n] ^= (n & bit) != 0 ? terms[n ^ bit] : 0;
        }
    }
}

static circuit circuit_of_counts(life_counts counts) {
    circuit gates = {.kind = is_conways(counts) ? GATES_OF_LIFE : GATES_OF_COUNTS};
    circuit_terms(counts, gates.terms);
    return gates;
}

static circuit circuit_of_any(const rule_table *table) {
    circuit gates = {.kind = GATES_OF_DIAGRAM, .decisions = diagram_of(table)};
    for (unsigned n = 0; n < NEIGHBOURHOODS; n++) {
        bool next = table->next[orient_neighbourhood(n, ORIENTATION_NEGATES_X)];
        gates.packed[(n >> 6) * 8 + n % 8] |= (uint8_t)(next << (n >> 3) % 8);
    }
    return gates;
}

circuit circuit_of(const rule_table *table) {
    life_counts counts = {0};
    return table_as_counts(table, &counts) ? circuit_of_counts(counts) : circuit_of_any(table);
}

int circuit_cost(const circuit *gates) {
    return gates->kind == GATES_OF_LIFE
               ? 1
               : COST_OF_COUNTS + diagram_size(&gates->decisions) / DECISIONS_PER_COST;
}
