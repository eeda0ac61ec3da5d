// The cells of a packed PBM or a life_raster, left where they lie: a copy could double the memory needed.
#ifndef CSRC_FORMATS_RASTER_H_
#define CSRC_FORMATS_RASTER_H_

#include "cells/rectangle.h"

typedef struct {
    const char *bytes;  // NULL if there is no raster
    int64_t width;
    int64_t height;
    // Otherwise each row starts a new byte, and a byte's highest bit is its leftmost cell.
    bool has_byte_cells;
} raster;

static inline int64_t raster_row_bytes(const raster *cells) { return divide_up(cells->width, 8); }

rectangle raster_bounds(const raster *cells);  // all zero if nothing lives
// Adds the cells to a universe, moved by (dx, dy).
life_status raster_paint(const raster *cells, life_universe *universe, life_int dx, life_int dy,
                         life_report *report);

#endif  // CSRC_FORMATS_RASTER_H_
