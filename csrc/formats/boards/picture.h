// Turns a picture's rows into cells. It decides which symbols are alive, and how wide a cell is.
#ifndef CSRC_FORMATS_BOARDS_PICTURE_H_
#define CSRC_FORMATS_BOARDS_PICTURE_H_

#include "formats/boards/rows.h"

// Adds the cells, and sets the seed's width and height. It settles LIFE_FORMAT_AUTO as a board or .cells.
// A lone row of as many cells as `fold` has is folded to that size.
void read_picture(parsed_seed *seed, const picture *rows, life_grid fold);

#endif  // CSRC_FORMATS_BOARDS_PICTURE_H_
