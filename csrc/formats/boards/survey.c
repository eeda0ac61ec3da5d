#include "formats/boards/survey.h"

#include "base/integer.h"
#include "formats/boards/lines.h"
#include "formats/boards/nested.h"

enum { TAB_STOP = 8 };

// ---- Rows and symbols ----

row_cursor rows_of(const picture *source) {
    row_cursor rows = {.source = source, .lines = source->lines};
    rows.lines.line.start = rows.lines.line.end;
    return rows;
}

// Takes a line's first row: all of it, unless a bracket closes the row, as in `[[0, 1], [1, 0]]`.
static span take_row(span *line, bool wrapped) {
    span row = {line->start, wrapped ? line->start : line->end};
    while (row.end < line->end && !is_closer((uint8_t)*row.end)) {
        row.end++;
    }
    line->start = row.end;
    while (is_closer(first_byte(*line)) || is_one_of(first_byte(*line), ",; \t")) {
        line->start++;
    }
    return row;
}

bool next_row(row_cursor *rows, const parsed_seed *seed) {
    bool found = !span_is_empty(rows->lines.line) && seek_nested_row(&seed->nested, &rows->lines);
    while (!found && next_line(&rows->lines)) {
        found = !is_picture_comment(seed, rows->lines.line) && seek_nested_row(&seed->nested, &rows->lines);
    }
    rows->row = take_row(&rows->lines.line, rows->source->wrapped);
    if (rows->source->labelled) {
        take_label(&rows->row);
    }
    rows->column = 0;
    return found;
}

// TRUE is the symbol 1, and FALSE is 0. Their first letter has been taken.
static uint32_t take_logical(uint32_t code, span *row) {
    bool is_true = (code | 0x20) == 't' && take_prefix(row, "rue");
    bool is_false = (code | 0x20) == 'f' && take_prefix(row, "alse");
    return is_true || is_false ? '0' + (uint32_t)is_true : code;
}

bool next_mark(row_cursor *rows, mark *out) {
    mark found = {0};
    while (found.code == 0 && !span_is_empty(rows->row)) {
        uint32_t code =
            first_byte(rows->row) < 0x80 ? (uint8_t)*rows->row.start++ : take_character(&rows->row);
        found.column = rows->column++;
        if (code == '\t') {
            found.tabs++;
            rows->column = divide_up(rows->column, TAB_STOP) * TAB_STOP;
        } else if ((code == ',') | (code == ';')) {
            found.delimiters++;
            found.semicolons += code == ';';
        } else if (((code <= ' ' || code >= 0x80) && is_blank(code)) ||
                   (rows->source->wrapped && is_wrapper(code))) {
            found.spaces++;
        } else {
            found.code = rows->source->is_table ? take_logical(code, &rows->row) : code;
        }
    }
    if (rows->source->decimals) {
        take_decimals(&rows->row);
    }
    *out = found;
    return found.code != 0;
}

// ---- The survey ----

static void add_to(tally *things, int64_t added, int64_t line) {
    things->line = things->count == 0 ? line : things->line;
    things->count += added;
}

static void measure(spread *range, int64_t value, const picture_survey *survey, int64_t line) {
    bool is_first = survey->filled_rows == 0;
    range->line = range->line == 0 && !is_first && value != range->most ? line : range->line;
    range->least = is_first ? value : min_i64(range->least, value);
    range->most = max_i64(range->most, value);
}

// The last place counts every symbol that found no room.
static void count_symbol(picture_survey *survey, uint32_t code, int64_t line) {
    int kind = code == survey->symbols[1];
    while (kind < survey->kinds && kind < MOST_SYMBOLS - 1 && survey->symbols[kind] != code) {
        kind++;
    }
    if (kind == survey->kinds) {
        survey->symbols[survey->kinds++] = code;
    }
    add_to(&survey->uses[kind], 1, line);
}

// The symbols that touch the place before `at`.
static span word_round(span row, const char *at) {
    span word = {at, at};
    while (word.start > row.start && !is_divider((uint8_t)word.start[-1])) {
        word.start--;
    }
    while (word.end < row.end && !is_divider((uint8_t)*word.end)) {
        word.end++;
    }
    return word;
}

static void survey_row(picture_survey *survey, row_cursor *rows) {
    int64_t line = rows->lines.number;
    span whole = rows->row;
    int64_t symbols = 0;
    bool has_comma = false;
    bool has_semicolon = false;
    mark next;
    for (; next_mark(rows, &next); symbols++) {
        int64_t blanks = next.spaces + next.tabs;
        count_symbol(survey, next.code, line);
        if (blanks + next.delimiters > 0) {
            add_to(&survey->delimiters, next.delimiters, line);
            has_semicolon = has_semicolon || next.semicolons > 0;
            has_comma = has_comma || next.semicolons < next.delimiters;
            add_to(&survey->tabs, next.tabs, line);
            add_to(&survey->spaces, next.spaces, line);
            add_to(&survey->gaps, symbols > 0 && blanks > 0, line);
            add_to(&survey->wide_gaps, symbols > 0 && blanks > 1, line);
        }
        if (symbols == 0) {
            measure(&survey->indent, next.column, survey, line);
        } else if (next.delimiters == 0) {
            add_to(&survey->undivided, 1, line);
            survey->first_word = survey->touching.count == 0 && blanks == 0
                                     ? word_round(whole, rows->row.start)
                                     : survey->first_word;
            add_to(&survey->touching, blanks == 0, line);
        }
    }
    if (symbols > 0) {
        measure(&survey->row_symbols, symbols, survey, line);
        survey->spaced_rows += survey->empty_rows.count == survey->filled_rows;
        survey->filled_rows++;
    }
    add_to(&survey->mixed_rows, has_comma && has_semicolon, line);
    add_to(&survey->empty_rows, symbols == 0, line);
}

picture_survey survey_picture(const parsed_seed *seed, const picture *rows) {
    picture_survey survey = {0};
    row_cursor cursor = rows_of(rows);
    while (next_row(&cursor, seed)) {
        survey_row(&survey, &cursor);
    }
    return survey;
}
