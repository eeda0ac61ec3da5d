// How the rows of a picture are written.
#ifndef CSRC_FORMATS_BOARDS_DIALECT_H_
#define CSRC_FORMATS_BOARDS_DIALECT_H_

#include "formats/seed.h"

typedef struct {
    line_cursor lines;  // its next line is the first row, and its last is the last row
    bool wrapped;       // in quotes or brackets, as a spreadsheet or a program writes a matrix
    bool decimals;      // 0 and 1 are written as 0.0 and 1.0e+00
    bool is_table;      // a program or a spreadsheet set it out, so spaces are never cells
    bool labelled;      // each row starts with its number
    bool has_comment;   // one that starts with `!`
    int64_t box_width;  // if spaces fill the rows out to a rectangle; else 0
} picture;

// Finds that from one of the rows, and skips any numbers that label the columns and rows.
void picture_find_dialect(parsed_seed *seed, picture *rows, span sample);
bool take_label(span *row);  // a row's number, with the delimiter after it

#endif  // CSRC_FORMATS_BOARDS_DIALECT_H_
