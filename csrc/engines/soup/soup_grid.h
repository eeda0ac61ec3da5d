// Holds one soup of a census in a row_group_map, which is so large that hardly any soup outgrows it. It keeps
// count of where the cells are, so that nothing here costs more than they do.
//
// It has no table in engine.h, and no universe runs on it: a soup is over too soon to pay for one.
#ifndef CSRC_ENGINES_SOUP_SOUP_GRID_H_
#define CSRC_ENGINES_SOUP_SOUP_GRID_H_

#include "cells/points.h"
#include "kernels/kernel.h"

typedef struct {
    row_group_map map;
    const kernel *loops;
    circuit_turns turns;
    group_set held;  // the groups that had cells at the last count
    size_t population;
    size_t populations[BANDS][GROUP_COLUMNS];
    row_layer layers[];  // the map's
} soup_grid;

void group_set_clear(group_set *set);
void group_set_add(group_set *set, rectangle area);
bool group_set_has_any(const group_set *set, rectangle area);
bool group_sets_overlap(const group_set *a, const group_set *b);

// The groups that hold any of an area of cells, as far as the grid goes.
rectangle groups_under(rectangle cells);
rectangle all_groups(void);

// For a rule of two states or Generations. The second takes as many bytes of zeros as the first gives.
size_t soup_grid_size(int states);
void soup_grid_set_up(soup_grid *soup, const kernel *loops, circuit_turns turns, int states);

// With two states, the cells may be in any order, and may repeat.
void soup_grid_add(soup_grid *soup, points cells);
// It wakes nothing, so no other cells may be within a step's reach of these.
void soup_grid_erase(soup_grid *soup, rectangle groups);
void soup_grid_empty(soup_grid *soup);  // ready for another soup
// Advances by whole steps. Gives the generations that are left if a guarded group changes, or the soup
// overflows.
int64_t soup_grid_advance(soup_grid *soup, int64_t generations);
void soup_grid_count(soup_grid *soup);

// These need a count since the last change.
size_t soup_grid_population_in(const soup_grid *soup, rectangle groups);
void soup_grid_read(const soup_grid *soup, rectangle groups, point *out);  // that many, sorted
int soup_grid_state(const soup_grid *soup, point cell);

#endif  // CSRC_ENGINES_SOUP_SOUP_GRID_H_
