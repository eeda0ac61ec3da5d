// A rectangle of cells, a byte each: how rules with many states or a long range are stepped.
#ifndef CSRC_CELLS_BYTE_MAP_H_
#define CSRC_CELLS_BYTE_MAP_H_

#include "game_of_life.h"

// The cell (x, y) is cells[y * stride + x].
typedef struct {
    uint8_t *cells;
    int64_t width;
    int64_t height;
    int64_t stride;
} byte_map;

#endif  // CSRC_CELLS_BYTE_MAP_H_
