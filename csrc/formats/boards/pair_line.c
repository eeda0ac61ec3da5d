#include "formats/boards/pair_line.h"

#include "base/integer.h"
#include "formats/boards/lines.h"

static const char SEPARATORS[] = ",;()[]{}\"'";

void take_pair_separators(span *text) {
    do {
        take_blanks(text);
    } while (!is_digit(first_byte(*text)) && is_one_of(first_byte(*text), SEPARATORS) &&
             take_character(text));
}

bool take_pair_number(span *text, int64_t *out) {
    span ahead = *text;
    take_pair_separators(&ahead);
    bool found = take_integer(&ahead, out);
    take_prefix(&ahead, ".0");
    const char *end = ahead.start;
    take_pair_separators(&ahead);
    found = found && (ahead.start > end || span_is_empty(ahead));
    *text = found ? ahead : *text;
    return found;
}

line_survey survey_pair_line(span text) {
    line_survey found = {0};
    int64_t last = 0;
    int64_t number = 0;
    while (!found.closes && take_pair_number(&text, &number)) {
        if (found.count < 2) {
            found.first[found.count] = number;
        }
        found.closes = last == -1 && number == -1;
        found.count++;
        found.small += number == 0 || number == 1;
        found.values |= UINT64_C(1) << (number >= 0 ? min_i64(number, 63) : 63);
        last = number;
    }
    take_pair_separators(&text);
    bool is_remarked =
        found.count == 2 && (starts_with(text, "//") || (has_comment_mark(text) && is_words(text)));
    found.only_numbers = found.closes || span_is_empty(text) || is_remarked;
    return found;
}
