// Takes off what a program prints round and between its cells: borders, ruled lines, the numbers of rows, and
// brackets. It works a line at a time, so every line keeps its number.
//
//     +---+---+---+
//   0 | X |   | X |    becomes a ruled line, and the plain row `X X`
//
// A seed is stripped only if it does not open as it is, since almost any symbol may be a cell. `life check`
// strips a program's whole output with life_plain_rows, and then looks for the frames in it.
#ifndef CSRC_FORMATS_BOARDS_DECORATION_H_
#define CSRC_FORMATS_BOARDS_DECORATION_H_

#include "formats/boards/rows.h"

// Both give the text that they wrote to `out`. It needs room for the text, and for twice that and one more.
span strip_colours(span text, char *out);
// Blank lines become empty, and others with no decoration stay as they are. It sets `found` if any has some.
span strip_decoration(const parsed_seed *seed, span text, char *out, decoration *found);

#endif  // CSRC_FORMATS_BOARDS_DECORATION_H_
