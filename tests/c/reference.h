// Life at its plainest, a byte a cell, to hold the kernels and engines to.
#ifndef TESTS_C_REFERENCE_H_
#define TESTS_C_REFERENCE_H_

#include "game_of_life.h"
#include "rules/table.h"

// A B/S rule and a plain grid.
typedef struct {
    life_counts rule;
    life_edges edges;
    int64_t width;
    int64_t height;
} plain_shape;

typedef struct {
    plain_shape shape;  // a torus, or dead edges
    uint8_t *cells;
} plain_field;

life_counts conway(void);
uint64_t next_random(uint64_t *state);
life_counts random_rule(uint64_t *state, bool allow_b0);
rule_table plain_table(life_counts rule);
rule_table random_table(uint64_t *state);  // all but certain to have no symmetry

// Empty but for a soup that stays `border` cells from every edge.
plain_field plain_soup(plain_shape shape, int64_t border, uint64_t *state);
void plain_step(const plain_field *field, int64_t generations);
// One generation under a table, in place of the field's own rule.
void plain_step_under(const plain_field *field, const rule_table *table);
void plain_free(const plain_field *field);

life_status create_plain(const plain_shape *shape, const life_options *options, life_universe **out,
                         life_report *report);
life_status set_rule_text(life_universe *universe, const char *text, const life_rule_options *rules);

// `after` may be `before`.
typedef struct {
    plain_shape shape;
    size_t count;
    const uint8_t *before;
    uint8_t *after;
} plain_batch;

// Through the library, which keeps only the last frame.
life_status advance_batch(const plain_batch *fields, int64_t generations, const life_options *options,
                          const life_monitor *monitor);

// A universe with the field's cells at (x, y); NULL on failure.
life_universe *universe_from(const plain_field *field, life_edges edges, const life_options *options,
                             int64_t x, int64_t y);
// Whether the universe has the field's cells at (x, y), and no others.
bool universe_matches(life_universe *universe, const plain_field *field, int64_t x, int64_t y);

#endif  // TESTS_C_REFERENCE_H_
