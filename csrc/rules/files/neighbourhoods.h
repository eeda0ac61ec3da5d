// The neighbourhoods and symmetries that a @TABLE can name.
#ifndef CSRC_RULES_FILES_NEIGHBOURHOODS_H_
#define CSRC_RULES_FILES_NEIGHBOURHOODS_H_

#include "rules/files/section.h"

enum { MOST_SYMMETRIES = 7 };

// The neighbours stand in a ring. A transition also holds after each of `turns` evenly spaced turns of it.
typedef struct {
    const char *name;
    int turns;
    bool reflects;  // and after swapping east with west
    bool permutes;  // in any order at all
} table_symmetry;

typedef struct {
    const char *name;
    int neighbours;
    int places[MOST_NEIGHBOURS];  // in the order of a transition's entries, as table.h numbers them
    int tree_neighbours;          // of the smallest tree that has those places
    table_symmetry symmetries[MOST_SYMMETRIES];
} table_neighbourhood;

// These read the rest of the line. A mistake gives NULL.
const table_neighbourhood *read_neighbourhood(section *reader);
const table_symmetry *read_symmetry(section *reader, const table_neighbourhood *neighbourhood);

int position_in_ring(const table_neighbourhood *neighbourhood, int place);  // -1 if it is not there
unsigned places_in_ring(const table_neighbourhood *neighbourhood);          // as a set

static inline int images_under(const table_symmetry *symmetry) {
    return symmetry->turns << symmetry->reflects;
}
// In one of those images, which of the transition's neighbours is found at `position` in the ring.
int neighbour_in_image(const table_symmetry *symmetry, int neighbours, int image, int position);

#endif  // CSRC_RULES_FILES_NEIGHBOURHOODS_H_
