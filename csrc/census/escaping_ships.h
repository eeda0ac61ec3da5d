// Runs a soup on a soup_grid, but lifts out the spaceships that are clear of the rest. Half of the work of
// stepping a soup would go on its gliders, yet while nothing comes near one, its cells are known without
// stepping.
//
// The row groups along each ship's course are guarded. They are empty, and as soon as one changes, the ship
// is put back. The guard is so wide that this is always in time.
#ifndef CSRC_CENSUS_ESCAPING_SHIPS_H_
#define CSRC_CENSUS_ESCAPING_SHIPS_H_

#include "analysis/periodic.h"
#include "engines/soup/soup_grid.h"

enum { SHAPES_REMEMBERED = 64 };

typedef struct {
    analysis_context *context;
    soup_grid *grid;                     // all cells but those of the ships
    list lifted;                         // of placed_object; no two ever meet
    list cells;                          // of point
    list ship_cells;                     // of point
    uint32_t shapes[SHAPES_REMEMBERED];  // hashes of the small clusters that this soup has shown
} escaping_ships;

escaping_ships ships_of(analysis_context *context);  // with a grid in the context's rule
void ships_free(escaping_ships *ships);
void ships_start(escaping_ships *ships, points cells);  // with a new soup, whose cells may be in any order

// Advances the soup from a generation, by whole steps. False if it outgrows the grid, and is lost.
bool ships_advance(escaping_ships *ships, int64_t generation, int64_t generations);
bool ships_grid_is_asleep(escaping_ships *ships);

// These take the grid and the ships together. The points are lent until the next call.
size_t ships_population(escaping_ships *ships, int64_t generation);
points ships_read(escaping_ships *ships, int64_t generation);

#endif  // CSRC_CENSUS_ESCAPING_SHIPS_H_
