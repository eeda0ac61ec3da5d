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
    soup_grid *grid;  // all cells but those of the ships
    int64_t generation;
    list lifted;                         // of placed_object; no two ever meet
    list cells;                          // of point
    list ship_cells;                     // of point
    uint32_t shapes[SHAPES_REMEMBERED];  // hashes of the small clusters that this soup has shown
} escaping_ships;

// A slot for each of the soups that step together. They need not be at the same generation.
typedef struct {
    soup_grids *grids;
    escaping_ships each[MAPS_AT_ONCE];
} soup_slots;

void slots_open(soup_slots *slots, analysis_context *context);  // in the context's rule
void slots_close(soup_slots *slots);
// Advances the soups that have a bit in `running`, by whole steps. One that outgrows its grid is lost.
void slots_advance(soup_slots *slots, uint64_t running, int64_t generations);

void ships_start(escaping_ships *ships, points cells);  // with a new soup, as soup_grid_add takes it
static inline bool ships_are_lost(const escaping_ships *ships) { return ships->grid->map.has_overflowed; }
bool ships_grid_is_asleep(escaping_ships *ships);

// These take the grid and the ships together. The points are lent until the next call.
size_t ships_population(escaping_ships *ships);
points ships_read(escaping_ships *ships);

#endif  // CSRC_CENSUS_ESCAPING_SHIPS_H_
