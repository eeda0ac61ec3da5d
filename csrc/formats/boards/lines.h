// Where a board's rows are in its text: which lines are comments, words or a size, and where brackets hold
// the rows.
//
// A nested list is a matrix or a list of pairs as a program prints it, such as `array([[0, 1], [1, 0]])`. Its
// inner brackets are the rows, wherever the lines break.
#ifndef CSRC_FORMATS_BOARDS_LINES_H_
#define CSRC_FORMATS_BOARDS_LINES_H_

#include "formats/seed.h"

enum { WORD_KINDS = 4 };  // so many different symbols are words, and no row

int kinds_on(span line);  // how many different symbols it has, up to WORD_KINDS
int64_t characters_in(span text);
bool contains(span text, const char *part);

// The values on a line, as a spreadsheet would divide it.
typedef struct {
    int64_t count;
    int64_t bits;
    int64_t missing;  // such as NaN or null
    int64_t numbers;  // other than bits
    bool counts_up;   // from 0 or 1, as the labels of columns do
} line_values;

line_values values_on(span line);

// What is left of a line that only rules a picture, once the decoration is stripped. No seed has this byte.
enum { RULED_LINE = '\0' };
static inline bool is_ruled_line(span line) { return span_length(line) == 1 && *line.start == RULED_LINE; }

bool is_picture_comment(const parsed_seed *seed, span line);
bool has_words(span line);  // even if they are all TRUE and FALSE
bool is_words(span line);
// A row of a matrix with a word in it, such as `0,NaN,1,0`. It must not pass for a title.
bool is_damaged_row(span line);

bool is_wide(uint32_t code);     // an emoji or the like, which takes two columns of a terminal
bool is_wrapper(uint32_t code);  // a bracket or a quote
bool is_divider(uint32_t code);  // whatever may stand between cells
// Takes what makes a decimal of the 0 or 1 before it: a point and zeros, an exponent of zero, or both.
bool take_decimals(span *text);
bool take_bit(span *text, bool *out);  // 0, 1, FALSE or TRUE, with any such decimals

// A line that may be a size, or a number that means nothing here.
typedef struct {
    line_cursor lines;
    int count;  // of its numbers: 1 or 2, or 0 if it is any other line
    int64_t numbers[2];
    bool whole;
    span extra;  // a third number, such as how many generations to run
} heading_line;

heading_line next_heading_line(const parsed_seed *seed, line_cursor lines);  // passes comments and blanks

static inline bool is_opener(uint32_t code) { return (code == '[') | (code == '{') | (code == '('); }
static inline bool is_closer(uint32_t code) { return (code == ']') | (code == '}') | (code == ')'); }

// Sets the seed's `nested`, if there is such a list, and notes the code round it.
void find_nested_list(parsed_seed *seed, line_cursor lines);
void refuse_open_bracket(parsed_seed *seed);

// Takes the next row, with its brackets, from the inside of a list.
bool take_nested_row(span *inside, span *row);

static inline bool is_in_list(const nested_list *nested, const line_cursor *lines) {
    return lines->number >= nested->line && lines->number <= nested->last_line;
}

// Makes a line of the list start at its next row, and end no sooner than that row. False if no row is left
// on it. Any other line stays as it is.
bool seek_nested_row(const nested_list *nested, line_cursor *lines);

#endif  // CSRC_FORMATS_BOARDS_LINES_H_
