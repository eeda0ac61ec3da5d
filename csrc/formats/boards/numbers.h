// The numbers that stand above or below a board's rows.
#ifndef CSRC_FORMATS_BOARDS_NUMBERS_H_
#define CSRC_FORMATS_BOARDS_NUMBERS_H_

#include "formats/boards/survey.h"

// A board, as far as it has been read.
typedef struct {
    parsed_seed *seed;
    picture rows;
    span last_row;  // that is more than a spreadsheet's empty fields
    span row_before_last;
    int64_t last_row_line;
    int64_t row_count;
    int64_t last_comment_line;  // above the rows, with no text between; else 0
    line_cursor above;          // the first line of text above the rows; its number is 0 if there is none
    line_cursor below;
    int64_t text_count;
    bool is_frame;
    life_int population;  // as a frame's first line gives it
    bool has_hash_comment;
    int64_t size[2];  // as the size line has them; 0 if there is none
    int64_t size_line;
} board;

// Takes a size, or numbers that mean nothing here, off the top of the rows.
void board_read_heading(board *found);
// Such as a speed or a count of generations, with a digit that the rows above it do not have.
void board_skip_number_below(board *found);
// A size is rows and then columns, unless the picture fits only the other way round.
void board_set_field(const board *found);

#endif  // CSRC_FORMATS_BOARDS_NUMBERS_H_
