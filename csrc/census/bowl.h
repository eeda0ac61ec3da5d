// A bowl holds one soup in a slab_map, which is so large that hardly any outgrows it. It keeps count of where
// the cells are, so that nothing here costs more than they do.
#ifndef CSRC_CENSUS_BOWL_H_
#define CSRC_CENSUS_BOWL_H_

#include "analysis/lab.h"
#include "kernels/kernel.h"

typedef struct {
    slab_map map;
    const kernel *loops;
    circuit_turns turns;
    slab_set held;  // those that held cells at the last count; the map's stirred slabs have changed since
    size_t population;
    size_t populations[BANDS][SLAB_COLUMNS];
} bowl;

bowl *bowl_create(lab *work);                 // in the lab's rule; NULL after a failure
void bowl_free(const lab *work, bowl *soup);  // accepts NULL

// The slabs that hold any of an area of cells, as far as the bowl goes.
rectangle slabs_under(rectangle cells);
rectangle all_slabs(void);

void bowl_add(bowl *soup, points cells);  // in any order
// It wakes nothing, so no other cells may be within a step's reach of these.
void bowl_erase(bowl *soup, rectangle slabs);
void bowl_empty(bowl *soup);  // ready for another soup
// Advances by whole steps. Gives the generations that are left if a guarded slab changes, or the soup spills.
int64_t bowl_advance(bowl *soup, int64_t generations);
void bowl_count(bowl *soup);

// These need a count since the last change.
size_t bowl_population_in(const bowl *soup, rectangle slabs);
points bowl_read(lab *work, const bowl *soup, rectangle slabs, list *cells);  // replaces the list's points

#endif  // CSRC_CENSUS_BOWL_H_
