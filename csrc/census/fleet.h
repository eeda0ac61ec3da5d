// Spaceships that have been lifted out of a bowl. Half of the work of stepping a soup would go on its
// gliders, but while nothing comes near one, its cells are known without stepping.
//
// The slabs along each ship's course are guarded. They are empty, and as soon as one changes, the ship is put
// back. The guard is so wide that this is always in time.
#ifndef CSRC_CENSUS_FLEET_H_
#define CSRC_CENSUS_FLEET_H_

#include "analysis/bodies.h"
#include "census/bowl.h"

enum { FLEET_SHAPES = 64 };

typedef struct {
    lab *work;
    bowl *home;                     // all cells but those of the ships
    list ships;                     // of body; no two ever meet
    list cells;                     // of point
    list afloat;                    // of point: the ships' cells
    uint32_t shapes[FLEET_SHAPES];  // hashes of the small clusters that this soup has shown
} fleet;

fleet fleet_of(lab *work, bowl *home);
void fleet_free(fleet *away);
void fleet_sow(fleet *away, points cells);  // starts afresh, with cells in any order

// Advances the soup from a generation, by whole steps. False if it outgrows the bowl, and is lost.
bool fleet_advance(fleet *away, int64_t generation, int64_t generations);
bool fleet_is_asleep(fleet *away);  // whether all cells in the bowl are

// These take the bowl and the ships together. The points are lent until the next call.
size_t fleet_population(fleet *away, int64_t generation);
points fleet_read(fleet *away, int64_t generation);

#endif  // CSRC_CENSUS_FLEET_H_
