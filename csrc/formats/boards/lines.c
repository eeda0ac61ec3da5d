#include "formats/boards/lines.h"

#include "base/integer.h"
#include "base/report.h"

// Code such as `int grid[3][3] =` has brackets before the list's own. Each may cost a pass over the seed.
enum { MOST_BRACKETS_TRIED = 16 };

// ---- Values, words and comments ----

int kinds_on(span line) {
    uint32_t seen[WORD_KINDS] = {0};
    int kinds = 0;
    while (kinds < WORD_KINDS && !span_is_empty(line)) {
        uint32_t code = take_character(&line);
        seen[kinds] = is_blank(code) || code == seen[0] || code == seen[1] || code == seen[2] ? 0 : code;
        kinds += seen[kinds] != 0;
    }
    return kinds;
}

int64_t characters_in(span text) {
    int64_t count = 0;
    for (; !span_is_empty(text); count++) {
        take_character(&text);
    }
    return count;
}

bool contains(span text, const char *part) {
    while (!span_is_empty(text) && (*text.start != *part || !starts_with(text, part))) {
        text.start++;
    }
    return !span_is_empty(text);
}

// Of Unicode's wide characters, those that are drawn as cells: squares and discs, CJK, and emoji.
bool is_wide(uint32_t code) {
    static const uint32_t RANGES[][2] = {
        {0x25FD, 0x25FE}, {0x26AA, 0x26AB}, {0x2705, 0x2705}, {0x274C, 0x274C}, {0x2B1B, 0x2B1C},
        {0x2B50, 0x2B50}, {0x2B55, 0x2B55}, {0x3001, 0xA4C6}, {0xFF01, 0xFF60}, {0x1F300, 0x1FAFF}};
    bool found = false;
    for (size_t i = 0; i < sizeof RANGES / sizeof *RANGES && code >= RANGES[i][0]; i++) {
        found = code <= RANGES[i][1];
    }
    return found;
}

bool is_wrapper(uint32_t code) { return is_one_of(code, "[]{}()\"'"); }

bool is_divider(uint32_t code) { return is_blank(code) || is_wrapper(code) || code == ',' || code == ';'; }

static bool is_any_letter(uint32_t code) {
    return is_letter(code) || (code >= 0xC0 && code < 0x2000 && code != 0xD7) ||
           (code >= 0x3040 && code < 0xD800);
}

// A quick test that rules out most rows of cells.
static bool may_have_words(span line) {
    uint8_t found = 0;
    for (const char *at = line.start; at < line.end; at++) {
        uint8_t lower = (uint8_t)(*at | 0x20);
        found |= (lower >= 'a') & (lower != 'o') & (lower != 'x');
    }
    return found != 0;
}

bool take_decimals(span *text) {
    bool has_point = take_byte(text, '.');
    while (has_point && first_byte(*text) == '0') {
        text->start++;
    }
    bool has_exponent = take_prefix(text, "e+0") || take_prefix(text, "e0");
    while (has_exponent && first_byte(*text) == '0') {
        text->start++;
    }
    return has_point || has_exponent;
}

bool take_bit(span *text, bool *out) {
    *out = take_byte(text, '1') || take_prefix(text, "true");
    bool found = *out || take_byte(text, '0') || take_prefix(text, "false");
    if (found) {
        take_decimals(text);
    }
    return found;
}

static bool is_bit(span value) { return take_bit(&value, &(bool){false}) && span_is_empty(value); }

static bool is_missing_value(span value) {
    return spells(value, "nan") || spells(value, "na") || spells(value, "null") || spells(value, "none") ||
           spells(value, "inf");
}

line_values values_on(span line) {
    line_values found = {.counts_up = true};
    int64_t first = 0;
    while (!span_is_empty(line)) {
        span value = {line.start, line.start};
        span ahead = line;
        while (!span_is_empty(ahead) && !is_divider(take_character(&ahead))) {
            value.end = ahead.start;
        }
        line = ahead;
        if (!span_is_empty(value)) {
            bool bit = is_bit(value);
            found.missing += !bit && is_missing_value(value);
            int64_t number = 0;
            bool is_number = take_count(&value, &number) && span_is_empty(value);
            first = found.count == 0 ? number : first;
            found.counts_up = found.counts_up && is_number && first <= 1 && number == first + found.count;
            found.count++;
            found.bits += bit;
            found.numbers += is_number && !bit;
        }
    }
    return found;
}

static bool is_mostly_bits(line_values row) {
    int64_t cells = row.bits + row.missing;
    return cells > 1 && 2 * cells > row.count;
}

// The words of a row of TRUE and FALSE are all cells. One number may label it.
static bool is_all_bits(line_values row) { return row.bits + min_i64(row.numbers, 1) == row.count; }

// Words have three different symbols or more, letters side by side, and too many letters besides O and X to
// be a row with a typo.
bool has_words(span line) {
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

typedef enum { NO_WORDS, PROSE, DAMAGED_ROW } line_kind;

static line_kind kind_of_line(span line) {
    if (!has_words(line)) {
        return NO_WORDS;
    }
    line_values row = values_on(line);
    return is_all_bits(row) ? NO_WORDS : is_mostly_bits(row) ? DAMAGED_ROW : PROSE;
}

bool is_words(span line) { return kind_of_line(line) == PROSE; }
bool is_damaged_row(span line) { return kind_of_line(line) == DAMAGED_ROW; }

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
    bool starts_comment = first_byte(line) == '!' && !is_one_of('!', alive);
    bool may_be_row = is_one_of(first_byte(line), "!#%") || starts_with(line, "//");
    return starts_comment || is_short_hash_comment(line) || (may_be_row && is_words(line));
}

// ---- Numbers above the rows ----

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

heading_line next_heading_line(const parsed_seed *seed, line_cursor lines) {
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

// ---- The rows of a nested list ----

// Takes what may stand between rows: blanks, commas, semicolons and remarks.
static void take_filler(span *text) {
    bool found = true;
    while (found) {
        found = take_blanks(text) || take_byte(text, ',') || take_byte(text, ';');
        bool is_remark = is_one_of(first_byte(*text), "#!%") || starts_with(*text, "//");
        for (; is_remark && !span_is_empty(*text) && !is_line_end(*text->start); text->start++) {
            found = true;
        }
    }
}

static void take_punctuation(span *text) {
    take_filler(text);
    while (is_opener(first_byte(*text)) || is_closer(first_byte(*text))) {
        text->start++;
        take_filler(text);
    }
}

static span from_next_bracket(span text) {
    while (!span_is_empty(text) && !is_opener(first_byte(text)) && !is_closer(first_byte(text))) {
        text.start++;
    }
    return text;
}

static bool starts_with_cell(span text) {
    take_blanks(&text);
    return is_one_of(first_byte(text), "0123456789-\"'") || starts_with(text, "true") ||
           starts_with(text, "false");
}

bool take_nested_row(span *inside, span *row) {
    take_filler(inside);
    span cells = *inside;
    bool is_opened = is_opener(first_byte(cells));
    cells.start += is_opened;
    span rest = from_next_bracket(cells);
    bool found = is_opened && starts_with_cell(cells) && !is_opener(first_byte(rest));
    if (found) {
        *row = (span){inside->start, rest.start + !span_is_empty(rest)};
        inside->start = row->end;
    }
    return found;
}

static line_cursor line_at(line_cursor lines, const char *place) {
    bool more = true;
    while (more && lines.line.end < place) {
        more = next_line(&lines);
    }
    return lines;
}

static span cut_to(span line, span bounds) {
    span cut = {line.start > bounds.start ? line.start : bounds.start,
                line.end < bounds.end ? line.end : bounds.end};
    cut.start = cut.start < cut.end ? cut.start : cut.end;
    return cut;
}

bool seek_nested_row(const nested_list *nested, line_cursor *lines) {
    if (!is_in_list(nested, lines)) {
        return true;
    }
    span row = cut_to(lines->line, nested->inside);
    take_punctuation(&row);
    if (!span_is_empty(row)) {
        *lines = line_at(*lines, from_next_bracket((span){row.start, nested->inside.end}).start);
    }
    lines->line = cut_to((span){row.start, lines->line.end}, nested->inside);
    return !span_is_empty(row);
}

// ---- Finding a nested list ----

// In quotes, dots are dead cells.
static bool has_ellipsis(span row) {
    bool found = false;
    for (span rest = row; !found && !span_is_empty(rest); rest.start++) {
        found = *rest.start == '.' && starts_with(rest, "...");
    }
    return found && !span_has(row, '"') && !span_has(row, '\'');
}

// What NumPy itself puts round an array says nothing about the cells, and needs no note.
static void note_code(parsed_seed *seed, const line_cursor *code) {
    span rest = code->line;
    take_punctuation(&rest);
    if (take_prefix(&rest, "dtype=")) {
        while (is_in_word(rest)) {
            rest.start++;
        }
    }
    take_prefix(&rest, "array");
    take_punctuation(&rest);
    if (is_one_of(first_byte(rest), ".*+~") || starts_with(rest, "::") || contains(rest, "flip") ||
        contains(rest, "rot90") || contains(rest, "transpose")) {
        seed_refuse_line(seed, code, "just a matrix: no code is run, so print its result");
    } else if (!span_is_empty(rest)) {
        seed_note_skipped(seed, code, "the text beside the brackets");
    }
}

void refuse_open_bracket(parsed_seed *seed) {
    seed_refuse(seed, 0, "a bracket is never closed: the list has been cut short");
}

// NumPy may put the dtype on a line of its own.
static void accept_list(parsed_seed *seed, line_cursor first, span inside, span after) {
    line_cursor last = line_at(first, starts_with(after, "dtype=") ? after.start : inside.end);
    seed->nested = (nested_list){.inside = inside, .line = first.number, .last_line = last.number};
    first.line.end = inside.start;
    note_code(seed, &first);
    if (inside.end == first.rest.end) {
        refuse_open_bracket(seed);
    } else {
        last.line = cut_to(last.line, (span){inside.end + 1, last.line.end});
        note_code(seed, &last);
    }
}

// A lone row with more below it is rather part of a title, such as `Glider [[1]]`.
static bool ends_the_seed(span below) {
    take_punctuation(&below);
    return span_is_empty(below) || starts_with(below, "dtype=");
}

// Reads on from an opening bracket of a line. False if no row follows it.
static bool try_list(parsed_seed *seed, const line_cursor *lines, const char *bracket) {
    span rest = {bracket + 1, lines->rest.end};
    span row;
    int64_t rows = 0;
    bool is_abbreviated = false;
    while (take_nested_row(&rest, &row)) {
        rows++;
        is_abbreviated = is_abbreviated || has_ellipsis(row);
    }
    span inside = {bracket + 1, rest.start};
    bool has_rows = rows > 1 || (rows == 1 && ends_the_seed(line_at(*lines, rest.start).rest));
    bool is_closed = has_rows && is_closer(first_byte(rest));
    rest.start += is_closed;
    take_filler(&rest);
    if (is_abbreviated || (rows > 0 && !is_closed && starts_with(rest, "..."))) {
        seed_refuse(seed, lines->number,
                    "NumPy has abbreviated this array with '...': print its .tolist(), or use numpy.savetxt");
    } else if (is_closed && is_opener(first_byte(rest))) {
        seed->nested.sequel_line = line_at(*lines, rest.start).number;
    } else if (is_closed || (has_rows && span_is_empty(rest))) {
        accept_list(seed, *lines, inside, rest);
    }
    return rows > 0;
}

void find_nested_list(parsed_seed *seed, line_cursor lines) {
    int tries = MOST_BRACKETS_TRIED;
    bool has_opener = span_has(lines.rest, '[') || span_has(lines.rest, '{') || span_has(lines.rest, '(');
    while (has_opener && tries > 0 && next_line(&lines)) {
        span rest = from_next_bracket(lines.line);
        bool is_searched = !span_is_empty(rest) && !is_picture_comment(seed, lines.line);
        for (; is_searched && tries > 0 && !span_is_empty(rest); rest = from_next_bracket(rest)) {
            if (is_opener((uint8_t)*rest.start++)) {
                tries = try_list(seed, &lines, rest.start - 1) ? 0 : tries - 1;
            }
        }
    }
}
