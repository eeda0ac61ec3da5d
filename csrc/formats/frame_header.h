// A frame's first line, such as `Generation 4, population 5`.
#ifndef CSRC_FORMATS_FRAME_HEADER_H_
#define CSRC_FORMATS_FRAME_HEADER_H_

#include "formats/seed.h"

bool is_frame_header(span line);
life_int read_frame_header(parsed_seed *seed, const line_cursor *lines);  // gives the population
void refuse_second_frame(parsed_seed *seed, int64_t line);
void note_frame_population(const parsed_seed *seed, life_int stated, int64_t counted);  // if they differ

#endif  // CSRC_FORMATS_FRAME_HEADER_H_
