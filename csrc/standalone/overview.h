// The whole of a large field, shrunk to fit the window: a character stands for a square of cells.
#ifndef CSRC_STANDALONE_OVERVIEW_H_
#define CSRC_STANDALONE_OVERVIEW_H_

#include "game.h"
#include "screen.h"

// Draws below the status line, in so many characters, and gives the side of those squares.
life_status overview_draw(const game *played, int64_t columns, int64_t rows, screen *canvas, int64_t *side);

#endif  // CSRC_STANDALONE_OVERVIEW_H_
