// Walks through a picture's rows and symbols, and counts what is there.
#include "formats/picture.h"
#include "integer.h"

enum { TAB_STOP = 8 };

static const char CLOSERS[] = "]})";

// ---- Lines that are no rows ----

static bool is_any_letter(uint32_t code) {
    return is_letter(code) || (code >= 0xC0 && code < 0x2000 && code != 0xD7) ||
           (code >= 0x3040 && code < 0xD800);
}

// A quick look that clears most rows.
static bool may_have_words(span line) {
    int found = 0;
    for (const char *at = line.start; at < line.end; at++) {
        uint8_t lower = (uint8_t)(*at | 0x20);
        found |= (lower >= 'a') & (lower != 'o') & (lower != 'x');
    }
    return found != 0;
}

// Takes what makes a decimal of the 0 or 1 before it: a point, zeros, and an exponent of zero.
static bool take_decimals(span *text) {
    bool found = take_byte(text, '.');
    while (found && first_byte(*text) == '0') {
        text->start++;
    }
    if (found && !take_prefix(text, "e+00")) {
        take_prefix(text, "e+0");
    }
    return found;
}

static bool is_bit(span field) {
    bool starts_as_one = take_byte(&field, '0') || take_byte(&field, '1');
    take_decimals(&field);
    return starts_as_one && span_is_empty(field);
}

static bool is_mostly_bits(span line) {
    int64_t fields = 0;
    int64_t bits = 0;
    while (!span_is_empty(line)) {
        span field = {line.start, line.start};
        while (field.end < line.end && !is_one_of((uint8_t)*field.end, ",; \t\"[]{}()")) {
            field.end++;
        }
        fields += !span_is_empty(field);
        bits += is_bit(field);
        line.start = field.end + (field.end < line.end);
    }
    return bits > 1 && 2 * bits > fields;
}

// Words have three symbols or more, letters side by side, and too many unusual letters to be a row's typo.
static bool has_words(span line) {
    if (!may_have_words(line)) {
        return false;
    }
    int64_t symbols = 0;
    int64_t letters = 0;
    int64_t unusual = 0;
    uint32_t seen[2] = {0};
    bool has_third = false;
    bool has_word = false;
    bool after_letter = false;
    while (!span_is_empty(line)) {
        uint32_t code = take_character(&line);
        bool letter = is_any_letter(code);
        if (code != ',' && code != ';' && !is_blank(code)) {
            seen[1] = seen[1] == 0 && code != seen[0] && seen[0] != 0 ? code : seen[1];
            seen[0] = seen[0] == 0 ? code : seen[0];
            has_third = has_third || (code != seen[0] && code != seen[1]);
            symbols++;
        }
        letters += letter;
        unusual += letter && (code | 0x20) != 'o' && (code | 0x20) != 'x';
        has_word = has_word || (letter && after_letter);
        after_letter = letter;
    }
    return has_third && has_word && 3 * unusual >= letters && 8 * unusual >= symbols;
}

bool is_words(span line) { return has_words(line) && !is_mostly_bits(line); }

bool is_damaged_row(span line) { return has_words(line) && is_mostly_bits(line); }

// Such as `# 1970` or `#N P2`, which are no words, and no rows either.
static bool is_short_hash_comment(span line) {
    bool tagged = starts_with(line, "#N ") || starts_with(line, "#C ") || starts_with(line, "#D ");
    bool is_spaced = starts_with(line, "# ");
    bool numbered = false;
    for (const char *at = line.start; is_spaced && at < line.end; at++) {
        numbered = numbered || (*at >= '2' && *at <= '9');
    }
    return tagged || numbered;
}

bool is_picture_comment(const parsed_seed *seed, span line) {
    take_blanks(&line);
    const char *alive = seed->request->alive != NULL ? seed->request->alive : "";
    bool is_marked = first_byte(line) == '!' && !is_one_of('!', alive);
    bool may_be_row = is_one_of(first_byte(line), "!#%") || starts_with(line, "//");
    return is_marked || is_short_hash_comment(line) || (may_be_row && is_words(line));
}

// ---- Rows and symbols ----

static bool is_wrapper(uint32_t code) { return is_one_of(code, "[]{}()\"'"); }

static bool is_decimal_row(span row) {
    bool has_exponent = span_has(row, 'e');
    int64_t count = 0;
    bool valid = true;
    while (valid && !span_is_empty(row)) {
        uint32_t code = take_character(&row);
        if (code == '0' || code == '1') {
            valid = take_decimals(&row) && !is_digit(first_byte(row));
            count++;
        } else {
            valid = is_blank(code) || is_wrapper(code) || code == ',' || code == ';';
        }
    }
    return valid && (count > 1 || has_exponent);
}

void picture_find_dialect(picture *rows, span last_row) {
    take_blanks(&last_row);
    bool has_digits = span_has(last_row, '0') || span_has(last_row, '1');
    rows->wrapped = span_has(last_row, '"') || (has_digits && is_wrapper(first_byte(last_row)));
    rows->decimals = is_decimal_row(last_row);
}

row_cursor rows_of(const picture *source) {
    row_cursor rows = {.source = source, .lines = source->lines};
    rows.lines.line.start = rows.lines.line.end;
    return rows;
}

// Takes a line's first row: all of it, unless a bracket closes the row, as in `[[0, 1], [1, 0]]`.
static span take_row(span *line, bool wrapped) {
    span row = {line->start, wrapped ? line->start : line->end};
    while (row.end < line->end && !is_one_of((uint8_t)*row.end, CLOSERS)) {
        row.end++;
    }
    line->start = row.end;
    while (is_one_of(first_byte(*line), CLOSERS) || is_one_of(first_byte(*line), ",; \t")) {
        line->start++;
    }
    return row;
}

bool next_row(row_cursor *rows, const parsed_seed *seed) {
    bool found = !span_is_empty(rows->lines.line);
    while (!found && next_line(&rows->lines)) {
        found = !is_picture_comment(seed, rows->lines.line);
    }
    rows->row = take_row(&rows->lines.line, rows->source->wrapped);
    rows->column = 0;
    return found;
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
        } else if (((code <= ' ' || code >= 0x80) && is_blank(code)) ||
                   (rows->source->wrapped && is_wrapper(code))) {
            found.spaces++;
        } else {
            found.code = code;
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

static void survey_row(picture_survey *survey, row_cursor *rows) {
    int64_t line = rows->lines.number;
    int64_t symbols = 0;
    mark next;
    for (; next_mark(rows, &next); symbols++) {
        int64_t blanks = next.spaces + next.tabs;
        count_symbol(survey, next.code, line);
        if (blanks + next.delimiters > 0) {
            add_to(&survey->delimiters, next.delimiters, line);
            add_to(&survey->tabs, next.tabs, line);
            add_to(&survey->spaces, next.spaces, line);
            add_to(&survey->gaps, symbols > 0 && blanks > 0, line);
            add_to(&survey->wide_gaps, symbols > 0 && blanks > 1, line);
        }
        if (symbols == 0) {
            measure(&survey->indent, next.column, survey, line);
        } else if (next.delimiters == 0) {
            add_to(&survey->undivided, 1, line);
            add_to(&survey->touching, blanks == 0, line);
        }
    }
    if (symbols > 0) {
        measure(&survey->row_symbols, symbols, survey, line);
        survey->filled_rows++;
    }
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
