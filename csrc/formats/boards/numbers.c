#include "formats/boards/numbers.h"

#include "base/report.h"
#include "formats/boards/lines.h"

typedef struct {
    line_cursor lines;
    int count;  // of its numbers: 1 or 2, or 0 if it is any other line
    int64_t numbers[2];
    bool whole;
    span extra;  // a third number, such as how many generations to run
} heading_line;

// A number with a leading zero is a packed row.
static bool take_plain_count(span *text, int64_t *out) {
    bool padded = span_length(*text) > 1 && *text->start == '0' && is_digit((uint8_t)text->start[1]);
    return !padded && take_count(text, out) && *out <= UINT32_MAX;
}

// A third 0 or 1 would more likely end a row.
static span take_extra_number(span *text) {
    span ahead = *text;
    int64_t number = 0;
    bool found = take_blanks(&ahead) && take_plain_count(&ahead, &number) && number > 1;
    span extra = {text->start, found ? ahead.start : text->start};
    text->start = extra.end;
    return extra;
}

static heading_line next_heading_line(const parsed_seed *seed, line_cursor lines) {
    bool is_comment = true;
    while (is_comment && next_filled_line(&lines)) {
        is_comment = is_picture_comment(seed, lines.line);
    }
    heading_line found = {.lines = lines, .whole = true};
    span text = lines.line;
    found.count = take_plain_count(&text, &found.numbers[0]);
    take_blanks(&text);
    if (take_byte(&text, '.')) {
        found.whole = false;
        found.count *= take_count(&text, &found.numbers[1]);
    } else if (found.count == 1 && !span_is_empty(text)) {
        text.start += is_one_of(first_byte(text), "x,;");
        take_blanks(&text);
        found.count = 2 * take_plain_count(&text, &found.numbers[1]);
        found.extra = take_extra_number(&text);
    }
    found.count = span_is_empty(text) && !span_is_blank(lines.rest) ? found.count : 0;
    return found;
}

// Numbers stand apart from the rows below if they have a symbol that no picture would add to theirs, or if
// those rows are all alike and the numbers are not like them.
static bool stands_apart(const board *found, const heading_line *heading, const picture_survey *below) {
    picture alone = found->rows;
    alone.lines = lines_of(heading->lines.line);
    picture_survey own = survey_picture(found->seed, &alone);
    int added = 0;
    bool has_large_digit = false;
    for (int i = 0; i < own.kinds; i++) {
        bool is_new = own.symbols[i] != below->symbols[0] && own.symbols[i] != below->symbols[1];
        added += is_new;
        has_large_digit = has_large_digit || (is_new && own.symbols[i] > '1');
    }
    bool is_foreign = added > 0 && (below->kinds + added > 2 || !is_digit(below->symbols[0]));
    bool is_unlike =
        own.row_symbols.most != below->row_symbols.most || (own.gaps.count > 0) != (below->gaps.count > 0);
    bool is_long = below->filled_rows > 1 || below->row_symbols.most >= LIFE_DEFAULT_WIDTH;
    bool is_zero_picture = own.kinds <= 2 && own.symbols[0] == '0' && heading->whole;
    return !is_zero_picture &&
           (is_foreign || has_large_digit || (below->row_symbols.line == 0 && is_unlike && is_long));
}

// The rows from the first that is not blank after a heading.
static picture rows_below(const board *found, const heading_line *heading) {
    picture rows = found->rows;
    rows.lines = heading->lines;
    for (line_cursor ahead = rows.lines; next_line(&ahead) && span_is_blank(ahead.line);) {
        rows.lines = ahead;
    }
    return rows;
}

// Takes one or two lines of numbers off the top of the rows, if they are no rows.
static bool take_heading(board *found, const heading_line *first, const heading_line *last) {
    picture rows = rows_below(found, last);
    picture_survey below = survey_picture(found->seed, &rows);
    bool is_heading = stands_apart(found, first, &below) && stands_apart(found, last, &below);
    int64_t second = first == last ? first->numbers[1] : last->numbers[0];
    bool is_size = (first != last || first->count == 2) && first->whole && last->whole &&
                   first->numbers[0] > 0 && second > 0;
    if (is_heading && is_size) {
        found->size[0] = first->numbers[0];
        found->size[1] = second;
        found->size_line = first->lines.number;
    } else if (is_heading) {
        seed_note_skipped(found->seed, &first->lines, "a number above the rows");
    }
    if (is_heading && is_size && !span_is_empty(first->extra)) {
        seed_note_skipped(found->seed, &(line_cursor){first->extra, first->lines.number, first->extra},
                          "a number after the size");
    }
    if (is_heading && !is_size && first != last) {
        seed_note_skipped(found->seed, &last->lines, "a number above the rows");
    }
    found->rows = is_heading ? rows : found->rows;
    return is_heading;
}

void board_read_heading(board *found) {
    heading_line first = next_heading_line(found->seed, found->rows.lines);
    heading_line second = next_heading_line(found->seed, first.lines);
    bool taken = first.count == 1 && second.count == 1 && take_heading(found, &first, &second);
    if (!taken && first.count > 0) {
        take_heading(found, &first, &first);
    }
}

void board_skip_number_below(board *found) {
    span number = span_trim(found->last_row);
    picture above = found->rows;
    above.lines.rest.end = found->row_before_last.end;
    bool is_number = found->row_count > 2 && !span_is_empty(found->row_before_last) &&
                     is_made_of(number, "0123456789") && !is_made_of(number, "01") &&
                     first_byte(number) != '0';
    picture_survey survey = {0};
    if (is_number && found->seed->request->alive == NULL) {
        survey = survey_picture(found->seed, &above);
    }
    if (survey.kinds == 2 && survey_picture(found->seed, &found->rows).kinds > 2 &&
        survey.row_symbols.least > (int64_t)span_length(number)) {
        seed_note_skipped(found->seed, &(line_cursor){number, found->last_row_line, number},
                          "a number below the rows");
        found->rows = above;
        found->last_row = found->row_before_last;
    }
}

void board_set_field(const board *found) {
    parsed_seed *seed = found->seed;
    bool fits = seed->height <= found->size[0] && seed->width <= found->size[1];
    bool is_swapped = !fits && seed->height <= found->size[1] && seed->width <= found->size[0];
    seed->grid.edges = LIFE_EDGES_TORUS;
    seed->grid.height = found->size[is_swapped];
    seed->grid.width = found->size[!is_swapped];
    bool is_exact = seed->grid.width == seed->width && seed->grid.height == seed->height;
    if (is_swapped && !is_exact) {
        report_note(seed->report, found->size_line,
                    "read the size as columns and rows, which is how the picture fits");
    }
}
