// Many small fields of one shape, as a stack: a line holds the same cell of 512 fields, a bit for each. A
// cell's neighbours are then whole lines, so there are no shifts and no margins.
#ifndef CSRC_CELLS_STACK_H_
#define CSRC_CELLS_STACK_H_

#include "cells/block.h"

// A line for each cell, row by row. Unless the edges wrap, `before` lies between two
// empty rows.
typedef struct {
    uint64_t *before;
    uint64_t *after;
    int64_t width;
    int64_t height;
    bool wraps;
} stack;

#endif  // CSRC_CELLS_STACK_H_
