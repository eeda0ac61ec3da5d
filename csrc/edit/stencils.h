// Turns a pattern into what life_find looks for: a stencil for each phase and orientation that differs.
//
// A stencil is a list of probes, each of which asks for a state at an offset from one live cell, the anchor.
// There is one for each live cell, and for each cell of the margin, which must be dead.
#ifndef CSRC_EDIT_STENCILS_H_
#define CSRC_EDIT_STENCILS_H_

#include "base/run.h"
#include "cells/points.h"
#include "life_analysis.h"

// Offsets are cut into square pieces. The home piece has the anchor at its middle.
enum { PIECE_SIDE = 32, HOME_PIECE = 0 };

typedef struct {
    point piece;  // how far its corner is from that of the home piece
    uint8_t x;    // within it
    uint8_t y;
    uint8_t state;
} probe;

typedef struct {
    size_t end;     // of its probes, which are in the order of their pieces, but with the home piece first
    point anchor;   // from the corner of the live cells' bounding box
    int parity;     // that x + y must have at that corner, among triangles; or else -1
    int32_t phase;  // this and the next are as in life_match
    int32_t orientation;
} stencil_form;

typedef struct {
    list forms;     // of stencil_form
    list probes;    // of probe
    int64_t reach;  // no probe is more rows or columns from its anchor
} stencil_set;

// Those too large for the universe's grid are left out. Free `out` whatever the status.
life_status stencils_make(const life_universe *universe, const life_find_request *request,
                          const life_allocator *allocator, run *progress, stencil_set *out,
                          life_report *report);
void stencils_free(stencil_set *stencils);

#endif  // CSRC_EDIT_STENCILS_H_
