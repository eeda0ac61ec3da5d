// Each format's reader.
#ifndef CSRC_FORMATS_READERS_H_
#define CSRC_FORMATS_READERS_H_

#include "formats/seed.h"

void read_apgcode(parsed_seed *seed, line_cursor lines);
void read_board(parsed_seed *seed, line_cursor lines);  // and .cells
void read_dblife(parsed_seed *seed, line_cursor lines);
void read_life105(parsed_seed *seed, line_cursor lines);
void read_life106(parsed_seed *seed, line_cursor lines);
void read_macrocell(parsed_seed *seed, line_cursor lines);
void read_mcell(parsed_seed *seed, line_cursor lines);
void read_pairs(parsed_seed *seed, line_cursor lines);
void read_pbm(parsed_seed *seed, line_cursor lines);
void read_raster(parsed_seed *seed, const life_raster *cells);  // as the PBM of those cells would be read
void read_rle(parsed_seed *seed, line_cursor lines);

// What detection asks of the formats.
bool is_dblife(line_cursor lines);
bool is_netpbm(span text);
bool opens_xlife_list(span line);                         // `#A`, `#R` or `#R x y`
bool is_pair_list(parsed_seed *seed, line_cursor lines);  // refuses one that may as well be a matrix

#endif  // CSRC_FORMATS_READERS_H_
