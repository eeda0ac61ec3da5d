// A rectangle of cells, a byte each: how rules with many states or a long range are stepped.
#ifndef CSRC_CELLS_BYTE_MAP_H_
#define CSRC_CELLS_BYTE_MAP_H_

#include <string.h>

#include "cells/byte_bits.h"
#include "cells/rectangle.h"

enum {
    BYTE_CHUNK = 64,  // kernels work on so many bytes at a time
    // Under a Generations rule, a tile with its halo is at most this wide and high. The halo is this deep at
    // most.
    DECAY_BUFFER_SIDE = 3 * BYTE_CHUNK,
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

// ---- Between bits and bytes, eight cells at a time ----

// `count` is a multiple of 8.
static inline int64_t count_odd_bytes(const uint8_t *cells, int64_t count) {
    int64_t odd = 0;
    for (int64_t x = 0; x < count; x += 8) {
        uint64_t bytes;
        memcpy(&bytes, cells + x, sizeof bytes);
        odd += (int64_t)((bytes & EACH_BYTE) * EACH_BYTE >> 56);
    }
    return odd;
}

// `count` is at most 64.
static inline uint64_t pack_few(const uint8_t *cells, int64_t count) {
    uint64_t word = 0;
    int64_t x = 0;
    for (; x + 8 <= count; x += 8) {
        uint64_t bytes;
        memcpy(&bytes, cells + x, sizeof bytes);
        word |= pack_eight(bytes) << x;
    }
    for (; x < count; x++) {
        word |= (uint64_t)(cells[x] != 0) << x;
    }
    return word;
}

static inline void unpack_few(uint64_t word, int64_t count, uint8_t *cells) {
    int64_t x = 0;
    for (; x + 8 <= count; x += 8) {
        uint64_t bytes = unpack_eight(word >> x);
        memcpy(cells + x, &bytes, sizeof bytes);
    }
    for (; x < count; x++) {
        cells[x] = word >> x & 1;
    }
}

#endif  // CSRC_CELLS_BYTE_MAP_H_
