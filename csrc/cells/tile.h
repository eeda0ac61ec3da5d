// A tile is 24x24 cells. With a halo of four cells from each neighbour, a row just fills 32 bits:
//
//     bit    31 .. 28 | 27 ................... 4 | 3 .. 0
//              east   |   the tile's own cells   |  west
#ifndef CSRC_CELLS_TILE_H_
#define CSRC_CELLS_TILE_H_

#include "game_of_life.h"

enum { TILE_SIDE = 24, TILE_HALO = 4, TILE_ITSELF = 4, TILES_AROUND = 9, LARGEST_TILE_GROUP = 16 };

// The cell x of a row is bit x + TILE_HALO. The other bits are zero, and room for the neighbours' cells.
typedef struct {
    _Alignas(32) uint32_t rows[TILE_SIDE];
} tile;

// The bits of a row that the tiles to the west (0), in line (1) and to the east (2) can see in a step.
static inline uint32_t tile_bits_seen_from(int column) {
    return column == 0 ? 0x000000f0 : column == 1 ? 0x0ffffff0 : 0x0f000000;
}

// A set of directions has bit 3 * row + column for each place of the 3x3 tiles around one.
typedef struct {
    uint32_t around[TILES_AROUND];  // 0 is a tile that is always empty
} tile_links;

// A tile's change is the set of directions that can see it. Under a diagram it also has a bit for each pair
// of rows that changed, from bit TILES_AROUND up.
enum { ROW_PAIRS = TILE_SIDE / 2, EVERY_ROW_CHANGED = ((1 << ROW_PAIRS) - 1) << TILES_AROUND };

// The only rows of a tile that can change in a step. Both numbers are even.
typedef struct {
    uint8_t top;
    uint8_t height;
} tile_window;

// `awake` and the arrays after it are used up to the next multiple of LARGEST_TILE_GROUP.
typedef struct {
    const tile *cells;
    const tile_links *links;
    size_t count;
    int generations;  // from 1 to TILE_HALO
    const uint32_t *awake;
    const tile_window *windows;  // under a diagram; it pays to have those of like height together
    tile *next;
    uint32_t *changes;
} tile_batch;

#endif  // CSRC_CELLS_TILE_H_
