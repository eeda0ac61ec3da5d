// The numbers on one line of a list of pairs.
#ifndef CSRC_FORMATS_BOARDS_PAIR_LINE_H_
#define CSRC_FORMATS_BOARDS_PAIR_LINE_H_

#include "base/text.h"

// What the numbers on a line look like, up to any closing pair.
typedef struct {
    int64_t count;
    int64_t small;  // how many are 0 or 1
    int64_t first[2];
    uint64_t values;  // bit n for each n that is there, all past 62 counting as 63
    bool closes;
    bool only_numbers;
} line_survey;

void take_pair_separators(span *text);
// Takes a whole number, and the separators round it. A spreadsheet may have written it as 3.0.
bool take_pair_number(span *text, int64_t *out);
line_survey survey_pair_line(span text);

#endif  // CSRC_FORMATS_BOARDS_PAIR_LINE_H_
