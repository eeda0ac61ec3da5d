// What the players print. A frame of states 0 and 1 alone is a board like any other.
#ifndef CSRC_FORMATS_FRAME_H_
#define CSRC_FORMATS_FRAME_H_

#include "formats/seed.h"

char frame_symbol(int state);
bool is_state_frame(line_cursor lines);  // whether it shows a state above 1
void read_frame(parsed_seed *seed, line_cursor lines);

#endif  // CSRC_FORMATS_FRAME_H_
