// Reads Catagolue's names for objects: xq4_153, xq4_153/b3s23, or the address of its page. After the `_` come
// strips five rows high, separated by `z`. A column is one base-32 digit, and `w`, `x` and `y` shorten runs
// of empty columns.
#include <inttypes.h>

#include "formats/boards/lines.h"
#include "formats/formats.h"

enum { STRIP_HEIGHT = 5, COLUMN_VALUES = 32, SHORTEST_COUNTED_GAP = 4 };

// ---- Finding a code and its rule on a line ----

typedef struct {
    span code;  // empty if the line has none
    span rule;  // likewise
} apgcode_line;

// Takes a prefix such as `xs4_`, and gives its number.
static bool take_apgcode_kind(span *code, int64_t *number) {
    return (take_prefix(code, "xs") || take_prefix(code, "xp") || take_prefix(code, "xq")) &&
           take_count(code, number) && take_byte(code, '_');
}

// Such as ov_p46.
static bool names_no_cells(span code) {
    int64_t number = 0;
    return starts_with(code, "zz_") || starts_with(code, "ov_") ||
           (take_prefix(&code, "yl") && take_count(&code, &number) && take_byte(&code, '_'));
}

bool starts_as_apgcode(span line) {
    int64_t number = 0;
    return names_no_cells(line) || take_apgcode_kind(&line, &number);
}

static span take_until(span *text, const char *ends) {
    span taken = {text->start, text->start};
    while (!span_is_empty(*text) && !is_one_of(first_byte(*text), ends)) {
        taken.end = ++text->start;
    }
    return taken;
}

// Moves past the first `word`, or to the end if there is none.
static void skip_past(span *text, const char *word) {
    while (!span_is_empty(*text) && !take_prefix(text, word)) {
        text->start++;
    }
}

static span without_last(span text, const char *symbols) {
    while (!span_is_empty(text) && is_one_of((uint8_t)text.end[-1], symbols)) {
        text.end--;
    }
    return text;
}

static apgcode_line split_at_slash(span text) {
    apgcode_line found = {.code = span_trim(take_until(&text, "/"))};
    take_byte(&text, '/');
    found.rule = span_trim(without_last(text, "/"));
    return found;
}

static span query_value(span query, const char *key) {
    skip_past(&query, key);
    return take_until(&query, "&");
}

// Catagolue has moved between hosts, so any will do. An object's page is HOST/object/CODE/RULE, or
// HOST/object?apgcode=CODE&rule=RULE. A sentence or a link's markup may close right after it.
static apgcode_line read_address(span word) {
    span path = word;
    skip_past(&path, "/object");
    span host = {word.start, path.start};
    bool has_host = !is_one_of(first_byte(host), "./~") && span_has(host, '.');
    bool is_query = take_byte(&path, '?');
    bool is_page = has_host && (is_query || take_byte(&path, '/'));
    path = without_last(take_until(&path, "?#[]()<>\"'"), ".,;:!");
    apgcode_line found = is_query ? (apgcode_line){query_value(path, "apgcode="), query_value(path, "rule=")}
                                  : split_at_slash(path);
    found.code.end = is_page && starts_as_apgcode(found.code) ? found.code.end : found.code.start;
    return found;
}

static apgcode_line apgcode_on(span line) {
    apgcode_line found = split_at_slash(starts_as_apgcode(line) ? line : span_of(""));
    bool may_have_address = span_has(line, '/') && span_has(line, '_');
    while (may_have_address && span_is_empty(found.code) && !span_is_empty(line)) {
        found = read_address(take_word(&line));
        take_blanks(&line);
    }
    return found;
}

bool is_apgcode_line(span line) {
    span code = apgcode_on(line).code;
    bool is_found = !span_is_empty(code);
    while (is_in_word(code) || first_byte(code) == '_') {
        code.start++;
    }
    return is_found && span_is_empty(code);
}

bool are_apgcodes(line_cursor lines) {
    bool has_code = false;
    bool has_other = false;
    while (!has_other && next_filled_line(&lines)) {
        span line = span_trim(without_markup(lines.line));
        bool is_comment = first_byte(line) == '!' || starts_with(line, "#C ");
        bool is_code = !has_comment_mark(line) && is_apgcode_line(line);
        has_code = has_code || is_code;
        has_other =
            !is_code && !is_comment && !span_is_empty(line) && (!is_words(line) || is_line_of_runs(line));
    }
    return has_code && !has_other;
}

// A rule has no dot, so with one this is rather the path of a file.
bool life_is_apgcode(const char *text) {
    span line = span_trim(span_of(text));
    span word = line;
    bool is_one_word = span_length(take_word(&word)) == span_length(line);
    return is_one_word && is_apgcode_line(line) && !span_has(apgcode_on(line).rule, '.');
}

// ---- Reading ----

static int digit_value(uint32_t symbol) {
    int letter_value = symbol - 'a' < 26 ? (int)(symbol - 'a') + 10 : -1;
    return is_digit(symbol) ? (int)(symbol - '0') : letter_value;
}

// False if the text is not strips.
static bool read_strips(parsed_seed *seed, span text, int64_t line) {
    piece top = {0};
    bool valid = !span_is_empty(text);
    while (valid && seed_ok(seed) && !span_is_empty(text)) {
        uint32_t symbol = take_character(&text);
        int value = digit_value(symbol);
        if (symbol == 'z') {
            top = (piece){0, top.y + STRIP_HEIGHT, 0};
        } else if (symbol == 'y') {
            value = span_is_empty(text) ? -1 : digit_value(take_character(&text));
            top.x += SHORTEST_COUNTED_GAP + value;
        } else if (value >= COLUMN_VALUES) {
            top.x += symbol == 'w' ? 2 : 3;
        } else {
            for (int row = 0; row < STRIP_HEIGHT; row++) {
                seed_add(seed, (piece){top.x, top.y + row, (uint64_t)value >> row & 1}, line);
            }
            top.x++;
        }
        valid = value >= 0;
    }
    return valid;
}

// Leaves `lines` at the code, or else at the line that should have been one.
static void read_heading(parsed_seed *seed, line_cursor *lines) {
    bool may_have_words = are_apgcodes(*lines);
    bool is_heading = true;
    while (is_heading && next_filled_line(lines)) {
        span line = span_trim(without_markup(lines->line));
        is_heading = has_comment_mark(line) || (may_have_words && !is_apgcode_line(line));
        if (has_comment_mark(line)) {
            seed_read_hash_line(seed, line);
        } else if (is_heading && !span_is_empty(line) && !seed->has_skipped) {
            seed_note_skipped(seed, lines, "the text above the apgcode");
        }
    }
}

// Catagolue writes more states as further layers, each after another `_`.
static void check_states(parsed_seed *seed, const line_cursor *lines, span strips) {
    bool has_more = seed->has_rule && seed->request->rule == NULL && seed->rule.states > LIFE_STATES;
    if (has_more || (seed->has_rule && span_has(strips, '_'))) {
        seed_refuse(seed, lines->number,
                    "only an apgcode of two states is read: copy the pattern's RLE instead");
    }
}

static void read_code(parsed_seed *seed, const line_cursor *lines, span code) {
    span strips = code;
    int64_t number = 0;
    bool has_kind = take_apgcode_kind(&strips, &number);
    if (has_kind) {
        check_states(seed, lines, strips);
    }
    if (names_no_cells(code)) {
        seed_refuse_line(seed, &(line_cursor){code, lines->number, code},
                         "an apgcode that holds cells: only xs, xp and xq codes do");
    } else if (!has_kind || !read_strips(seed, strips, lines->number)) {
        seed_refuse_line(seed, lines, "an apgcode, such as xq4_153");
    } else if (starts_with(code, "xs") && number != seed->cells.population) {
        seed_refuse(seed, lines->number,
                    "the apgcode promises %" PRId64 " cells but holds %" PRId64 ": check it for a typo",
                    number, seed->cells.population);
    }
}

void read_apgcode(parsed_seed *seed, line_cursor lines) {
    read_heading(seed, &lines);
    span line = span_trim(without_markup(lines.line));
    apgcode_line found = apgcode_on(line);
    if (!span_is_empty(found.code) && !span_is_empty(found.rule)) {
        seed_read_rule(seed, found.rule, lines.number);
    }
    read_code(seed, &lines, found.code);
    if (!starts_as_apgcode(line) && span_has(line, ' ')) {
        seed_note_skipped(seed, &lines, "the words round the address");
    }
    seed_note_rest(seed, lines, "the text after the apgcode");
}
