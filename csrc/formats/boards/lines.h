// Where a board's rows are in its text: which lines are comments or words, and where brackets hold the rows.
//
// A nested list is a matrix or a list of pairs as a program prints it, such as `array([[0, 1], [1, 0]])`. Its
// inner brackets are the rows, wherever the lines break.
#ifndef CSRC_FORMATS_BOARDS_LINES_H_
#define CSRC_FORMATS_BOARDS_LINES_H_

#include "formats/seed.h"

// The values on a line, as a spreadsheet would divide it.
typedef struct {
    int64_t count;
    int64_t bits;
    int64_t missing;  // such as NaN or null
    int64_t numbers;  // other than bits
    bool counts_up;   // from 0 or 1, as the labels of columns do
} line_values;

line_values values_on(span line);

bool is_picture_comment(const parsed_seed *seed, span line);
bool has_words(span line);  // even if they are all TRUE and FALSE
bool is_words(span line);
// A row of a matrix with a word in it, such as `0,NaN,1,0`. It must not pass for a title.
bool is_damaged_row(span line);

bool is_wrapper(uint32_t code);  // a bracket or a quote
bool is_divider(uint32_t code);  // whatever may stand between cells
// Takes what makes a decimal of the 0 or 1 before it: a point and zeros, an exponent of zero, or both.
bool take_decimals(span *text);

static inline bool is_opener(uint32_t code) { return (code == '[') | (code == '{') | (code == '('); }
static inline bool is_closer(uint32_t code) { return (code == ']') | (code == '}') | (code == ')'); }

// Sets the seed's `nested`, if there is such a list, and notes the code round it.
void find_nested_list(parsed_seed *seed, line_cursor lines);

// Takes the next row, with its brackets, from the inside of a list.
bool take_nested_row(span *inside, span *row);

static inline bool is_in_list(const nested_list *nested, const line_cursor *lines) {
    return lines->number >= nested->line && lines->number <= nested->last_line;
}

// Makes a line of the list start at its next row, and end no sooner than that row. False if no row is left
// on it. Any other line stays as it is.
bool seek_nested_row(const nested_list *nested, line_cursor *lines);

#endif  // CSRC_FORMATS_BOARDS_LINES_H_
