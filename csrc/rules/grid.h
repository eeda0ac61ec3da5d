// A grid is a universe's size, and how its edges join. suffix.h reads and writes one as text.
#ifndef CSRC_RULES_GRID_H_
#define CSRC_RULES_GRID_H_

#include "cells/orientation.h"
#include "rules/seam.h"

// A side of 0 is open: it goes on for ever. The plane has two such sides. A tube has one, and so may dead
// edges. In a seed or a request, two zeros leave the size unsaid.
typedef struct {
    life_edges edges;
    int64_t width;
    int64_t height;
    // A shifted torus or a Klein bottle has one special seam. Either the top and bottom meet with x shifted
    // or mirrored, which marks the width, or the left and right meet with y so.
    bool marks_width;
    int64_t shift;
} grid;

static inline bool grid_is_plane(const grid *space) { return space->edges == LIFE_EDGES_PLANE; }
static inline bool grid_is_field(const grid *space) { return space->width != 0 && space->height != 0; }
static inline bool grid_has_size(const grid *space) { return space->width != 0 || space->height != 0; }

static inline bool grids_are_same(const grid *a, const grid *b) {
    return a->edges == b->edges && a->width == b->width && a->height == b->height &&
           a->marks_width == b->marks_width && a->shift == b->shift;
}

// Whether opposite edges meet just as they are.
static inline bool grid_wraps(const grid *space) {
    return space->edges == LIFE_EDGES_TORUS || space->edges == LIFE_EDGES_TUBE;
}

// Whether edges meet in some other way, which grid_seam tells.
static inline bool grid_is_twisted(const grid *space) {
    return !grid_wraps(space) && !grid_is_plane(space) && space->edges != LIFE_EDGES_DEAD;
}

// A shifted torus is a torus too.
static inline bool grid_has_edges(const grid *space, life_edges edges) {
    return space->edges == edges || (space->edges == LIFE_EDGES_SHIFTED && edges == LIFE_EDGES_TORUS);
}

// Whether a life_shape says all that there is to say of it.
static inline bool grid_is_shape(const grid *space) {
    bool has_plain_edges = space->edges == LIFE_EDGES_TORUS || space->edges == LIFE_EDGES_DEAD;
    return !grid_has_size(space) || (has_plain_edges && grid_is_field(space));
}

// `across` is -1 beyond the left edge, 1 beyond the right, and else 0. `down` is the same for y.
seam grid_seam(const grid *space, int across, int down);
static inline orientation seam_orientation(seam way) {
    return orientation_of(way.transposes, way.mirrors_x, way.mirrors_y);
}
// The cells that a piece from there stands for. They start on the field, and may run off its far edges.
rectangle seam_source(const grid *space, seam way, rectangle piece);

// All of its cells, as far as a rectangle reaches.
rectangle grid_area(const grid *space);
// The size that a grid has if nothing gives it one.
grid grid_usual(life_edges edges);
// The same grid as Golly would name it: with its shift reduced, and a torus with an open side as a tube.
grid grid_tidied(grid space);
// Refuses a grid that no universe can have.
life_status grid_check(const grid *space, life_report *report);
// Likewise, and one that the shape cannot say in full.
life_status grid_of_shape(const life_shape *shape, grid *out, life_report *report);
bool grid_allows_field(int64_t width, int64_t height);  // by the limits on size

#endif  // CSRC_RULES_GRID_H_
