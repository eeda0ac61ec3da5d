// What there is to know of a life_grid, and Golly's suffix for one. A side of 0 is open, but in a seed or a
// request, two zeros leave the size unsaid.
//
//     :P80,25      dead edges                 :K80*,25     a Klein bottle; the * follows the mirrored side
//     :T80,25      a torus                    :K80*+1,25   the same, with the mirror moved onto a cell
//     :T80+3,25    a shifted torus            :C80,25      a cross-surface, with both sides mirrored
//     :T0,25       a tube                     :S25         a sphere
#ifndef CSRC_RULES_GRID_H_
#define CSRC_RULES_GRID_H_

#include "base/text.h"
#include "cells/orientation.h"

// How two edges are joined. To find the cell of the field that one beyond the edge stands for, turn it as
// orient_rectangle does, add (dx, dy), and take the remainders by the width and the height.
typedef struct {
    orientation turn;
    int64_t dx;
    int64_t dy;
} seam;

static inline bool grid_is_plane(const life_grid *space) { return space->edges == LIFE_EDGES_PLANE; }
static inline bool grid_is_field(const life_grid *space) { return space->width != 0 && space->height != 0; }
static inline bool grid_has_size(const life_grid *space) { return space->width != 0 || space->height != 0; }

static inline bool grids_are_same(const life_grid *a, const life_grid *b) {
    return a->edges == b->edges && a->width == b->width && a->height == b->height &&
           a->twists_x == b->twists_x && a->shift == b->shift;
}

// Whether opposite edges meet just as they are.
static inline bool grid_wraps(const life_grid *space) {
    return space->edges == LIFE_EDGES_TORUS || space->edges == LIFE_EDGES_TUBE;
}

// Whether edges meet in some other way, which grid_seam tells.
static inline bool grid_is_twisted(const life_grid *space) {
    return !grid_wraps(space) && !grid_is_plane(space) && space->edges != LIFE_EDGES_DEAD;
}

// A shifted torus is a torus too.
static inline bool grid_has_edges(const life_grid *space, life_edges edges) {
    return space->edges == edges || (space->edges == LIFE_EDGES_SHIFTED && edges == LIFE_EDGES_TORUS);
}

// `across` is -1 beyond the left edge, 1 beyond the right, and else 0. `down` is the same for y.
seam grid_seam(const life_grid *space, int across, int down);
// The cells that a piece from there stands for. They start on the field, and may run off its far edges.
rectangle seam_source(const life_grid *space, seam way, rectangle piece);

// All of its cells, as far as a rectangle reaches.
rectangle grid_area(const life_grid *space);
// The size that a grid has if nothing gives it one.
life_grid grid_usual(life_edges edges);
// The same grid as Golly would name it: with its shift reduced, and a torus with an open side as a tube.
life_grid grid_tidied(life_grid space);
// Refuses a grid that no universe can have.
life_status grid_check(const life_grid *space, life_report *report);
life_status grid_check_for_array(const life_grid *space, life_report *report);  // its limits are a raster's
bool fits_field(int64_t width, int64_t height);  // these two go by the limits on size
bool fits_raster(int64_t width, int64_t height);

// Reads a suffix, from its colon on. An empty one leaves `out` as it is.
life_status suffix_parse(span text, life_grid *out, life_report *report);

#endif  // CSRC_RULES_GRID_H_
