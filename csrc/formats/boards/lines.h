// Tells a board's rows from its comments and words, a line at a time.
#ifndef CSRC_FORMATS_BOARDS_LINES_H_
#define CSRC_FORMATS_BOARDS_LINES_H_

#include "formats/seed.h"

// A line as a spreadsheet would divide it.
typedef struct {
    int64_t count;
    int64_t bits;
    int64_t missing;  // such as NaN or null
    int64_t numbers;  // other than bits
    bool counts_up;   // from 0 or 1, as the labels of columns do
} fields;

fields fields_of(span line);

bool is_picture_comment(const parsed_seed *seed, span line);
bool has_words(span line);  // even if they are all TRUE and FALSE
bool is_words(span line);
// A row of a matrix with a word in it, such as `0,NaN,1,0`. It must not pass for a title.
bool is_damaged_row(span line);

bool is_wrapper(uint32_t code);  // a bracket or a quote
bool is_divider(uint32_t code);  // whatever may stand between cells
// Takes what makes a decimal of the 0 or 1 before it: a point and zeros, an exponent of zero, or both.
bool take_decimals(span *text);

#endif  // CSRC_FORMATS_BOARDS_LINES_H_
