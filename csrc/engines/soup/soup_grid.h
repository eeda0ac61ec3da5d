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
    group_set held;  // the groups that had cells at the last count
    size_t population;
    size_t populations[BANDS][GROUP_COLUMNS];
} soup_grid;

// The grids that can step together, under one rule of two states or Generations.
typedef struct {
    soup_grid each[MAPS_AT_ONCE];
    circuit_turns turns;
    row_group_batch batch;
    row_layer layers[];  // for the maps and the batch
} soup_grids;

void group_set_clear(group_set *set);
void group_set_add(group_set *set, rectangle area);
bool group_set_has_any(const group_set *set, rectangle area);
bool group_sets_overlap(const group_set *a, const group_set *b);

// The groups that hold any of an area of cells, as far as the grid goes.
rectangle groups_under(rectangle cells);
rectangle all_groups(void);

// The second takes as many bytes of zeros as the first gives.
size_t soup_grids_size(int states);
void soup_grids_set_up(soup_grids *grids, const kernel *loops, circuit_turns turns, int states);
// Advances those that have a bit in `running`, by whole steps. Gives the generations that are left if a
// guarded group changes, or a soup overflows.
int64_t soup_grids_advance(soup_grids *grids, uint64_t running, int64_t generations);

// With two states, the cells may be in any order, and may repeat.
void soup_grid_add(soup_grid *soup, points cells);
// It wakes nothing, so no other cells may be within a step's reach of these.
void soup_grid_erase(soup_grid *soup, rectangle groups);
void soup_grid_empty(soup_grid *soup);  // ready for another soup
void soup_grid_count(soup_grid *soup);

// These two need a count since the last change. The second lists that many cells, sorted, and needs room for
// one more.
size_t soup_grid_population_in(const soup_grid *soup, rectangle groups);
void soup_grid_read(const soup_grid *soup, rectangle groups, point *out);
int soup_grid_state(const soup_grid *soup, point cell);

#endif  // CSRC_ENGINES_SOUP_SOUP_GRID_H_
