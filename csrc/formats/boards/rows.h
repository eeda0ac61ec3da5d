// Walks through the rows of a picture, a symbol at a time. That is done twice: the first pass gathers
// statistics, which show the layout. Only then can the second give each symbol a column and a state.
#ifndef CSRC_FORMATS_BOARDS_ROWS_H_
#define CSRC_FORMATS_BOARDS_ROWS_H_

#include "formats/seed.h"

// What was stripped from the text: see decoration.h.
typedef struct {
    bool was_sought;
    bool had_colours;
    bool is_stripped;  // of more than colours, so the rows show their whole width
    bool is_divided;   // by bars or brackets, so each cell is now one column
} decoration;

// Where the rows are, and how they are written.
typedef struct {
    line_cursor lines;  // its next line is the first row, and its last is the last row
    bool wrapped;       // in quotes or brackets, as a spreadsheet or a program writes a matrix
    bool decimals;      // 0 and 1 are written as 0.0 and 1.0e+00
    bool is_table;      // a program or a spreadsheet set it out, so spaces are never cells
    bool labelled;      // each row starts with its number
    bool has_comment;   // one that starts with `!`
    bool is_unended;    // the text stops in its last row
    int64_t box_width;  // if spaces fill the rows out to a rectangle; else 0
    decoration decoration;
} picture;

// Finds how the rows are written from one of them, and skips any numbers that label the columns and rows.
void detect_dialect(parsed_seed *seed, picture *rows, span sample);

#define DEAD_SYMBOLS "0.-_~·□░○◦▫⬜☐"

enum { MOST_SYMBOLS = 8 };

// How often something occurs.
typedef struct {
    int64_t count;
    int64_t line;  // of the first
} occurrences;

// The least and the most of some length, over the rows that are not empty.
typedef struct {
    int64_t least;
    int64_t most;
    int64_t line;  // of the first row that differs from those above it; 0 if none does
} row_range;

// Whatever follows a row's last symbol is not counted.
typedef struct {
    int kinds;
    uint32_t symbols[MOST_SYMBOLS];
    occurrences uses[MOST_SYMBOLS];
    occurrences touching;    // symbols that follow another directly
    span first_word;         // the first symbols that touch, as far as they go
    occurrences undivided;   // symbols that follow another with no comma or semicolon between
    occurrences gaps;        // between two symbols
    occurrences wide_gaps;   // of more than one blank
    occurrences delimiters;  // commas and semicolons
    occurrences mixed_rows;  // with both commas and semicolons
    occurrences tabs;
    occurrences spaces;
    occurrences empty_rows;
    int64_t filled_rows;
    int64_t spaced_rows;  // filled rows that are where an empty row after each such block would put them
    row_range indent;
    row_range first_tabs;  // in the indentation
    int64_t first_block;   // how many rows lie above the first empty one
    row_range row_symbols;
} picture_stats;

// One symbol, with what stands between it and the one before.
typedef struct {
    uint32_t code;
    int64_t spaces;
    int64_t tabs;
    int64_t delimiters;
    int64_t semicolons;
    int64_t column;  // as an editor shows it
} row_symbol;

typedef struct {
    const picture *source;
    line_cursor lines;
    span row;  // what is left of it
    int64_t column;
} row_cursor;

row_cursor rows_of(const picture *source);
bool next_row(row_cursor *rows, const parsed_seed *seed);
bool next_symbol(row_cursor *rows, row_symbol *out);
// Most rows have only the picture's first two symbols, with no gaps. This takes up to 64 of those at once,
// and gives how many. Bit n of `seconds` is set if the nth is the second symbol.
int take_packed(row_cursor *rows, const picture_stats *stats, uint64_t *seconds);

picture_stats gather_stats(const parsed_seed *seed, const picture *rows);
bool is_among(uint32_t code, const char *symbols);
int kinds_among(const picture_stats *stats, const char *symbols);  // how many of them the picture has
int dead_kinds(const picture_stats *stats, const char *alive);

typedef enum {
    IN_SEQUENCE,  // each symbol is the next cell, with or without blanks between
    IN_COLUMNS,   // blanks are dead cells
    DELIMITED,    // commas or semicolons divide the cells, and an empty value is dead
    TAB_DELIMITED,
} layout;

// Refuses rows that follow no one layout.
layout choose_layout(parsed_seed *seed, const picture *rows, const picture_stats *stats, const char *alive);

#endif  // CSRC_FORMATS_BOARDS_ROWS_H_
