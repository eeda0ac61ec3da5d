// A grid is a universe's size, and how its edges join. Golly writes it after the rule, as in B3/S23:T80,25.
#ifndef CSRC_RULES_GRID_H_
#define CSRC_RULES_GRID_H_

#include "base/text.h"

enum { GRID_TEXT_SIZE = 48 };

// The plane's width and height are 0. So is any part that a seed or a request leaves unsaid.
typedef struct {
    life_edges edges;
    int64_t width;
    int64_t height;
} grid;

static inline bool grid_is_plane(const grid *space) { return space->edges == LIFE_EDGES_PLANE; }
static inline bool grid_wraps(const grid *space) { return space->edges == LIFE_EDGES_TORUS; }

// Refuses a grid that no universe can have.
life_status grid_check(const grid *space, life_report *report);
// Reads a suffix, from its colon on. An empty one leaves `out` as it is.
life_status grid_parse(span text, grid *out, life_report *report);
void grid_format(const grid *space, char text[GRID_TEXT_SIZE]);  // the plane has no suffix

#endif  // CSRC_RULES_GRID_H_
