// A stencil works on a field as an array holds it: a byte a cell, row after row, with no halo. It goes
// through the field once, and so is quicker for a few generations than moving the cells into an engine and
// out again.
//
// Each cell first gets a code from 0 to 7, whose bits say which are alive of its western neighbour, itself
// and its eastern neighbour. Its result is then looked up by three codes: its own, and those above and below.
// Both passes take a band of rows for one long row, so a narrow or small field fills the vectors as well as a
// wide one.
#ifndef CSRC_CELLS_STENCIL_H_
#define CSRC_CELLS_STENCIL_H_

#include "game_of_life.h"

enum { STENCIL_TABLE_BYTES = 64, STENCIL_COUNTS_APART = 16 };

// What it makes of the cells.
typedef struct {
    // A cell is alive if its bits under `alive_mask` make a number from 1 to `alive_most`.
    uint8_t alive_mask;
    uint8_t alive_most;
    int states;  // of a rule to step by, in which any past 1 decay; 0 to count neighbours instead
    // To step: a bit for each neighbourhood of rules/table.h, from the highest bit of each byte down, as in a
    // MAP. To count: how many neighbours each code stands for, in three tables, from the row above down.
    uint8_t table[STENCIL_TABLE_BYTES];
} stencil_rule;

// Where it works. A kernel may read a band's length either side of `alive` and `codes`, and pass the end of
// any of the four by a vector.
typedef struct {
    int64_t width;
    int64_t height;
    bool wraps;           // or else the edges are dead
    int64_t band;         // rows at a time: fewer than a field has, or those of some whole fields
    uint8_t *row_starts;  // for the band and a row more: 255 at the start of each row, and else 0
    uint8_t *top_rows;    // likewise for the first row of each field, if the band has whole fields
    uint8_t *alive;       // as large
    uint8_t *codes;       // for the field's first row, and then the band with a row above and below it
} stencil;

#endif  // CSRC_CELLS_STENCIL_H_
