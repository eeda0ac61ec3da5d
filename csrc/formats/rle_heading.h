// How RLE is told from other text, and all that stands above its runs.
#ifndef CSRC_FORMATS_RLE_HEADING_H_
#define CSRC_FORMATS_RLE_HEADING_H_

#include "formats/seed.h"

bool is_rle_header(span line);
const char *find_rle_header(span line);  // anywhere on the line; NULL if there is none
bool is_line_of_runs(span line);         // up to any `!`
bool is_rle_body(line_cursor lines);
// `#P x y` or `#R x y`, which other programs write for a position, and Golly ignores.
bool is_old_position(span line);
// Leaves `lines` where the runs start.
void read_rle_heading(parsed_seed *seed, line_cursor *lines);

#endif  // CSRC_FORMATS_RLE_HEADING_H_
