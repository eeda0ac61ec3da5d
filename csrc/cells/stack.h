// Many small fields of one shape, as a stack: a line holds the same cell of 512 fields, a bit for each. A
// cell's neighbours are then whole lines, so there are no shifts and no margins.
#ifndef CSRC_CELLS_STACK_H_
#define CSRC_CELLS_STACK_H_

#include "cells/block.h"

enum {
    STACK_FIELDS = 64 * LINE_WORDS,
    STACK_MOST_CELLS = 64 * 64,  // a stack of larger fields would leave the cache
    STACK_COUNT_DIGITS = 13,     // in binary, for so many cells
    STACK_LINES_COUNTED = 16,    // at a time
};

// A line for each cell, row by row. Unless the edges wrap, `before` lies between two empty rows. To be
// counted, both end in STACK_LINES_COUNTED empty lines.
typedef struct {
    uint64_t *before;
    uint64_t *after;
    int64_t width;
    int64_t height;
    bool wraps;
    // NULL, unless each field has a B/S rule of its own: then a line for each term of rules/circuit.h.
    const uint64_t *terms;
} stack;

// A number for each field, as a line for each binary digit.
typedef struct {
    uint64_t digits[STACK_COUNT_DIGITS][LINE_WORDS];
} stack_counts;

#endif  // CSRC_CELLS_STACK_H_
