// A bit-sliced batch: many small fields of one shape, stepped together. A line (see block.h) holds the same
// cell of 512 fields, a bit for each. A cell's neighbours are then whole lines, so there are no shifts and no
// halos.
#ifndef CSRC_CELLS_BITSLICED_H_
#define CSRC_CELLS_BITSLICED_H_

#include "cells/block.h"

enum {
    BITSLICED_FIELDS = 64 * LINE_WORDS,
    BITSLICED_MOST_CELLS = 64 * 64,  // a batch of larger fields would leave the cache
    BITSLICED_COUNT_DIGITS = 13,     // in binary, for so many cells
    BITSLICED_LINES_COUNTED = 16,    // at a time
};

// A line for each cell, row by row. Unless the edges wrap, `before` lies between two empty rows. To be
// counted, both end in BITSLICED_LINES_COUNTED empty lines.
typedef struct {
    uint64_t *before;
    uint64_t *after;
    int64_t width;
    int64_t height;
    bool wraps;
    // NULL, unless each field has a B/S rule of its own: then a line for each term of rules/circuit.h.
    const uint64_t *terms;
} bitsliced_batch;

// A number for each field, as a line for each binary digit.
typedef struct {
    uint64_t digits[BITSLICED_COUNT_DIGITS][LINE_WORDS];
} bitsliced_counts;

#endif  // CSRC_CELLS_BITSLICED_H_
