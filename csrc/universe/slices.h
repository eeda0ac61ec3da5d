// What Python's slices need, so that they cost by their cells or by their result, and never by the area that
// they cover. It is no part of the public C API. cffi reads this file with its # lines dropped.
#ifndef CSRC_UNIVERSE_SLICES_H_
#define CSRC_UNIVERSE_SLICES_H_

#include "game_of_life.h"

// The cells (x + i dx, y + j dy), for i below the width and j below the height. The steps are above 0.
typedef struct {
    life_window points;
    life_int dx;
    life_int dy;
} lattice;

// These take a byte for each point, as life_get_cells and life_set_cells do.
life_status slice_get(life_universe *universe, const lattice *slice, uint8_t *cells, life_report *report);
life_status slice_set(life_universe *universe, const lattice *slice, const uint8_t *cells,
                      life_report *report);
// Kills every cell in the box.
life_status slice_erase(life_universe *universe, const life_box *box, life_report *report);

#endif  // CSRC_UNIVERSE_SLICES_H_
