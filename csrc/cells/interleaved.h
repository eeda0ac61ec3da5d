// Interleaved fields: one field, or eight of one shape, as a single run of words. A field's words are in
// reading order, and each row starts a new one. Eight fields take turns, so that each has a lane of a line:
//
//     one field       w0 w1 w2 w3 ...
//     eight fields    a0 b0 c0 d0 e0 f0 g0 h0   a1 b1 c1 ...
//
// Either way, the words beside, above and below any word lie at fixed distances. So a loop can run from the
// first word to the last with full vectors, however narrow, short or small the fields are.
#ifndef CSRC_CELLS_INTERLEAVED_H_
#define CSRC_CELLS_INTERLEAVED_H_

#include "cells/block.h"

enum { INTERLEAVED_OVERRUN = 8 * LINE_WORDS };  // loops go on to the next multiple of so many words, at most

// `before` has a halo row above and below. Beyond those, another row and the overrun can be read.
typedef struct {
    uint64_t *before;
    uint64_t *after;
    int lane_bits;      // there are 2^lane_bits fields: 1 or LINE_WORDS
    int64_t row_words;  // of them all together
    int64_t words;      // likewise
    int last_bit;       // of a row's last word that is a cell; those above it are 0
    bool wraps;
    // All ones for each word that starts a row, and else 0. It goes on for a line and the overrun past a row.
    const uint64_t *row_starts;
} interleaved_fields;

static inline int64_t interleaved_count(const interleaved_fields *fields) {
    return INT64_C(1) << fields->lane_bits;
}

// Of each field's live cells.
typedef struct {
    int64_t born[LINE_WORDS];
    int64_t died[LINE_WORDS];
} lane_changes;

#endif  // CSRC_CELLS_INTERLEAVED_H_
