// Tries stencils on a square of 32x32 anchors, all at once: each probe is one shift and one AND for each row.
#ifndef CSRC_EDIT_STENCILS_H_
#define CSRC_EDIT_STENCILS_H_

#include "cells/quadtree.h"
#include "edit/workbench.h"

enum { ANCHORS_LEVEL = 5, ANCHORS_SIDE = 1 << ANCHORS_LEVEL, SIGHT_SIDE = 2 * ANCHORS_SIDE };

// Four squares of a tree, as nw, ne, sw, se. Coordinates count from its corner, and beyond it all is dead.
typedef struct {
    uint32_t squares[4];
    int level;  // of each
} quartet;

// All that one piece of a stencil can see from the anchors: the 64x64 cells from (x, y).
typedef struct {
    bool is_drawn;
    int64_t x;
    int64_t y;
    uint64_t words[SIGHT_SIDE];
    uint8_t states[SIGHT_SIDE * SIGHT_SIDE];  // if the rule has more than two
} sight;

typedef struct {
    const tree_view *cells;
    quartet around;
    int64_t x;  // the corner of the anchors
    int64_t y;
    sight home;  // round the anchors, where every stencil starts
    sight away;
} trial_ground;

void ground_move(trial_ground *ground, int64_t x, int64_t y);
// Sets bit x of rows[y] where the stencil fits. It gives how many probes it tried, and so what that cost.
size_t stencil_try(trial_ground *ground, const probe *first, const probe *end, uint64_t rows[ANCHORS_SIDE]);

#endif  // CSRC_EDIT_STENCILS_H_
