// Life at its plainest, a byte a cell, to hold the kernels and engines to.
#ifndef TESTS_C_REFERENCE_H_
#define TESTS_C_REFERENCE_H_

#include "game_of_life.h"
#include "rules/table.h"

typedef struct {
    life_shape shape;  // a torus, or dead edges
    uint8_t *cells;
} plain_field;

life_rule conway(void);
uint64_t next_random(uint64_t *state);
life_rule random_rule(uint64_t *state, bool allow_b0);
rule_table plain_table(life_rule rule);
rule_table random_table(uint64_t *state);  // all but certain to have no symmetry

// Empty but for a soup that stays `border` cells from every edge.
plain_field plain_soup(life_shape shape, int64_t border, uint64_t *state);
void plain_step(const plain_field *field, int64_t generations);
// One generation under a table, in place of the field's own rule.
void plain_step_under(const plain_field *field, const rule_table *table);
void plain_free(const plain_field *field);

// A universe with the field's cells at (x, y); NULL on failure.
life_universe *universe_from(const plain_field *field, life_edges edges, const life_options *options,
                             int64_t x, int64_t y);
// Whether the universe has the field's cells at (x, y), and no others.
bool universe_matches(life_universe *universe, const plain_field *field, int64_t x, int64_t y);

#endif  // TESTS_C_REFERENCE_H_
