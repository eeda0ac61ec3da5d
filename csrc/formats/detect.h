// Tells a seed's format from its content.
#ifndef CSRC_FORMATS_DETECT_H_
#define CSRC_FORMATS_DETECT_H_

#include "formats/seed.h"

// LIFE_FORMAT_AUTO is left for a picture, which its own reader finds to be a board or .cells.
life_format seed_detect(parsed_seed *seed, line_cursor lines);
// The format that a line gives away; else LIFE_FORMAT_AUTO.
life_format announced_format(span line);

#endif  // CSRC_FORMATS_DETECT_H_
