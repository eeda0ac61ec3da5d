// The rows of a board or a .cells file. They are read twice: a survey finds the symbols and how they are set
// out, and only then can each be given a column and a meaning.
#ifndef CSRC_FORMATS_BOARDS_PICTURE_H_
#define CSRC_FORMATS_BOARDS_PICTURE_H_

#include "formats/seed.h"

enum { MOST_SYMBOLS = 8 };

typedef struct {
    line_cursor lines;  // its next line is the first row, and its last is the last row
    bool wrapped;       // in quotes or brackets, as a spreadsheet or a program writes a matrix
    bool decimals;      // 0 and 1 are written as 0.0 and 1.0e+00
    bool is_table;      // a program or a spreadsheet set it out, so spaces are never cells
    bool labelled;      // each row starts with its number
    bool has_comment;   // one that starts with `!`
    int64_t box_width;  // if spaces fill the rows out to a rectangle; else 0
} picture;

// Something that the survey counts.
typedef struct {
    int64_t count;
    int64_t line;  // of the first
} tally;

// A measure of the rows that are not empty.
typedef struct {
    int64_t least;
    int64_t most;
    int64_t line;  // of the first row that differs from those above it; 0 if none does
} spread;

// Whatever follows a row's last symbol is not counted.
typedef struct {
    int kinds;
    uint32_t symbols[MOST_SYMBOLS];
    tally uses[MOST_SYMBOLS];
    tally touching;    // symbols that follow another directly
    tally undivided;   // symbols that follow another with no comma or semicolon between
    tally gaps;        // between two symbols
    tally wide_gaps;   // of more than one blank
    tally delimiters;  // commas and semicolons
    tally mixed_rows;  // with both
    tally tabs;
    tally spaces;
    tally empty_rows;
    int64_t filled_rows;
    int64_t spaced_rows;  // filled ones with as many empty rows as filled ones above
    spread indent;
    spread row_symbols;
} picture_survey;

// One symbol, with what stands between it and the one before.
typedef struct {
    uint32_t code;
    int64_t spaces;
    int64_t tabs;
    int64_t delimiters;
    int64_t semicolons;
    int64_t column;  // as an editor shows it
} mark;

typedef struct {
    const picture *source;
    line_cursor lines;
    span row;  // what is left of it
    int64_t column;
} row_cursor;

bool is_picture_comment(const parsed_seed *seed, span line);
bool is_words(span line);
// A row of a matrix with a word in it, such as `0,NaN,1,0`. It must not pass for a title.
bool is_damaged_row(span line);
// Sets how the rows are written, from one of them, and skips any numbers that label the columns and rows.
void picture_find_dialect(const parsed_seed *seed, picture *rows, span sample);
bool is_wrapper(uint32_t code);  // a bracket or a quote
// Takes what makes a decimal of the 0 or 1 before it: a point, zeros, and an exponent of zero.
bool take_decimals(span *text);
bool take_label(span *row);  // a row's number, with the delimiter after it

row_cursor rows_of(const picture *source);
bool next_row(row_cursor *rows, const parsed_seed *seed);
bool next_mark(row_cursor *rows, mark *out);

picture_survey survey_picture(const parsed_seed *seed, const picture *rows);
// Adds the cells, and sets the seed's width and height. It settles LIFE_FORMAT_AUTO as a board or .cells.
// A lone row of as many cells as `fold` has is folded to that size.
void read_picture(parsed_seed *seed, const picture *rows, rectangle fold);

#endif  // CSRC_FORMATS_BOARDS_PICTURE_H_
