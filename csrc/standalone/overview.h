// The whole of a large field, shrunk to fit the window: a character stands for a square of cells.
#ifndef CSRC_STANDALONE_OVERVIEW_H_
#define CSRC_STANDALONE_OVERVIEW_H_

#include "game.h"
#include "screen.h"

// The side of those squares, when a field of `width` by `height` has so many characters.
int64_t overview_side(int64_t width, int64_t height, int64_t columns, int64_t rows);
// Draws below the status line.
life_status overview_draw(const game *played, int64_t columns, int64_t rows, screen *canvas);

#endif  // CSRC_STANDALONE_OVERVIEW_H_
