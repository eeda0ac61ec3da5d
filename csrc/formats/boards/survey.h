// The rows of a picture are read twice. A survey finds the symbols and how they are set out, and only then
// can each be given a column and a meaning.
#ifndef CSRC_FORMATS_BOARDS_SURVEY_H_
#define CSRC_FORMATS_BOARDS_SURVEY_H_

#include "formats/boards/dialect.h"

enum { MOST_SYMBOLS = 8 };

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
    span first_word;   // the first symbols that touch, as far as they go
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

row_cursor rows_of(const picture *source);
bool next_row(row_cursor *rows, const parsed_seed *seed);
bool next_mark(row_cursor *rows, mark *out);

picture_survey survey_picture(const parsed_seed *seed, const picture *rows);

#endif  // CSRC_FORMATS_BOARDS_SURVEY_H_
