// Spaceships that have been lifted out of a soup. Half of the work of stepping a soup goes on its gliders,
// but while nothing could reach one, even at the speed of light, its cells are known without stepping.
#ifndef CSRC_ANALYSIS_FLEET_H_
#define CSRC_ANALYSIS_FLEET_H_

#include "analysis/bodies.h"

typedef struct {
    lab *work;
    life_universe *universe;  // all cells but those of the ships
    list ships;               // of body; no two ever meet
    list areas;               // of rectangle: the parts of the universe that hold cells
    list cells;               // of point
} fleet;

fleet fleet_of(lab *work, life_universe *universe);
void fleet_free(fleet *away);

// Puts back each ship that something might reach within `stride` generations, and lifts out lone ones that
// nothing can. Once there are ships, the universe may advance by no more than `stride` between calls.
void fleet_review(fleet *away, int64_t generation, int64_t stride);

// These take the universe and the ships together. The points are lent until the next call.
size_t fleet_population(fleet *away, int64_t generation);
points fleet_read(fleet *away, int64_t generation);

#endif  // CSRC_ANALYSIS_FLEET_H_
