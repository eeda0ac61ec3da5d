// A rectangle of cells, a byte each: how rules with many states or a long range are stepped.
#ifndef CSRC_CELLS_BYTE_MAP_H_
#define CSRC_CELLS_BYTE_MAP_H_

#include "cells/rectangle.h"

enum {
    BYTE_CHUNK = 64,  // kernels work on so many bytes at a time
    // A window of a Generations rule is at most this wide and high, and runs some generations alone.
    DECAY_WINDOW_SIDE = 3 * BYTE_CHUNK,
    MOST_DECAY_GENERATIONS = 12,
};

// The cell (x, y) is cells[y * stride + x].
typedef struct {
    uint8_t *cells;
    int64_t width;
    int64_t height;
    int64_t stride;
} byte_map;

// The part of it within an area, which must lie on it.
static inline byte_map byte_map_part(byte_map whole, rectangle area) {
    byte_map part = {whole.cells + area.top * whole.stride + area.left, rectangle_width(area),
                     rectangle_height(area), whole.stride};
    return part;
}

// For these, the map's first cell is (x, y) of the patch, and whatever they do not share is left out.
void byte_map_write(byte_map target, const patch *cells, int64_t x, int64_t y, write_mode mode);
void byte_map_read(byte_map source, const patch *cells, int64_t x, int64_t y);

uint8_t highest_state(const uint8_t *states, size_t count);
// Of a patch that a visitor is shown; 0 if it has only bits.
uint8_t patch_highest_state(const patch *cells);

#endif  // CSRC_CELLS_BYTE_MAP_H_
