// A list of rows as a program prints it, such as `array([[0, 1], [1, 0]], dtype=uint8)`. Brackets mark its
// rows, wherever the lines break. It may be a matrix or a list of pairs, so both readers walk through it.
#ifndef CSRC_FORMATS_BOARDS_NESTED_H_
#define CSRC_FORMATS_BOARDS_NESTED_H_

#include "formats/seed.h"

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

#endif  // CSRC_FORMATS_BOARDS_NESTED_H_
