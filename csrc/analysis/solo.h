// Runs a piece of a pattern on its own, a generation at a time.
//
// Most pieces are a few cells that run for a few generations, and would be done before an engine had set up
// its tiles. So while one fits, it is kept as a word for each row, and stepped by the kernel alone. Otherwise
// it runs in the context's scratch universe.
#ifndef CSRC_ANALYSIS_SOLO_H_
#define CSRC_ANALYSIS_SOLO_H_

#include "analysis/context.h"

// Cells may be born one row or column further out, and beyond that the kernel's block comes out wrong.
enum { SOLO_ROWS = 64, SOLO_MARGIN = 2, SOLO_MOST_ACROSS = SOLO_ROWS - 2 * SOLO_MARGIN };

typedef struct {
    analysis_context *context;
    int64_t generation;
    size_t population;
    bool is_small;
    // While it is small: its bounding box's corner and height, and the cells from there.
    point corner;
    int64_t height;
    uint64_t rows[SOLO_ROWS];
} solo_run;

void solo_start(solo_run *solo, analysis_context *context, points cells);
void solo_step(solo_run *solo);
points solo_read(solo_run *solo, list *cells);  // replaces the list's points

#endif  // CSRC_ANALYSIS_SOLO_H_
