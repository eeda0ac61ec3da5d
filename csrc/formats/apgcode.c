// Reads Catagolue's names for objects: xq4_153, xq4_153/b3s23, or the address of its page. After the `_` come
// strips five rows high, separated by `z`. A column is one base-32 digit, and `w`, `x` and `y` shorten runs
// of empty columns. With many states, further layers of strips follow, each after another `_`.
#include <inttypes.h>
#include <stdlib.h>

#include "formats/boards/lines.h"
#include "formats/formats.h"

enum { STRIP_HEIGHT = 5, COLUMN_VALUES = 32, SHORTEST_COUNTED_GAP = 4, LAYERS_OF_ANY_STATE = 10 };
enum { MAX_ADDRESSES_SIZE = 1 << 16 };  // of a list of soups, each of which is made to open any one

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

// Catagolue's own RLE has the address too, in a comment.
static bool has_soup_address(span line) {
    span before = take_until(&line, "#!$");
    span path = before;
    skip_past(&path, "/hashsoup/");
    return !span_is_empty(path) && span_has((span){before.start, path.start}, '.');
}

bool are_soup_addresses(span text) {
    line_cursor lines = lines_of(span_length(text) <= MAX_ADDRESSES_SIZE ? text : span_of(""));
    bool are_all = next_filled_line(&lines) && has_soup_address(lines.line);
    while (are_all && next_filled_line(&lines)) {
        are_all = has_soup_address(lines.line);
    }
    return are_all;
}

// A rule has no dot, so with one this is rather the path of a file.
bool life_is_apgcode(const char *text) {
    span line = span_trim(span_of(text));
    span word = line;
    bool is_one_word = span_length(take_word(&word)) == span_length(line);
    bool is_soup = !is_one_of(first_byte(line), "./~") && has_soup_address(line);
    return is_one_word && (is_soup || (is_apgcode_line(line) && !span_has(apgcode_on(line).rule, '.')));
}

// ---- Reading ----

static int digit_value(uint32_t symbol) {
    int letter_value = symbol - 'a' < 26 ? (int)(symbol - 'a') + 10 : -1;
    return is_digit(symbol) ? (int)(symbol - '0') : letter_value;
}

// A cell of one layer.
typedef struct {
    int64_t x;
    int64_t y;
    int layer;
} layered_cell;

static void add_column(parsed_seed *seed, layered_cell top, int value, list *cells) {
    for (int row = 0; row < STRIP_HEIGHT && seed_ok(seed); row++) {
        if (value >> row & 1) {
            layered_cell *added = list_extend(cells, 1);
            seed_check_memory(seed, added != NULL);
            if (added != NULL) {
                *added = (layered_cell){top.x, top.y + row, top.layer};
            }
        }
    }
}

// False if the text is not layers of strips.
static bool read_strips(parsed_seed *seed, span text, list *cells) {
    layered_cell top = {0};
    bool valid = !span_is_empty(text) && first_byte(text) != '_';
    while (valid && seed_ok(seed) && !span_is_empty(text)) {
        uint32_t symbol = take_character(&text);
        int value = digit_value(symbol);
        if (symbol == '_') {
            top = (layered_cell){0, 0, top.layer + 1};
            value = top.layer < LAYERS_OF_ANY_STATE && digit_value(first_byte(text)) >= 0 ? 0 : -1;
        } else if (symbol == 'z') {
            top = (layered_cell){0, top.y + STRIP_HEIGHT, top.layer};
        } else if (symbol == 'y') {
            value = span_is_empty(text) ? -1 : digit_value(take_character(&text));
            top.x += SHORTEST_COUNTED_GAP + value;
        } else if (value >= COLUMN_VALUES) {
            top.x += symbol == 'w' ? 2 : 3;
        } else if (value >= 0) {
            add_column(seed, top, value, cells);
            top.x++;
        }
        valid = value >= 0;
    }
    return valid;
}

static int in_reading_order(const void *first, const void *second) {
    const layered_cell *a = first;
    const layered_cell *b = second;
    return a->y != b->y ? (a->y > b->y) - (a->y < b->y) : (a->x > b->x) - (a->x < b->x);
}

// `layers` has a bit for each that holds the cell. Those are its state in binary, unless cells decay: then
// the first layer has the live cells, the second the dying ones, and the rest count how many more generations
// each of those lasts. Gives 0 if the rule has no such state.
static int state_of_layers(int layers, const rule_definition *rule) {
    int state = layers;
    if (layers > 1 && rule->form != FORM_TREE) {
        state = layers % 4 == 2 && layers / 4 < rule->states - 2 ? rule->states - 1 - layers / 4 : 0;
    }
    bool has_own_layers = layers > 1 && rule->alive != ALIVE_UNLESS_EMPTY;  // as History has
    return state > 1 && (state >= rule->states || has_own_layers) ? 0 : state;
}

static void refuse_layers(parsed_seed *seed, int64_t line) {
    if (seed->has_rule) {
        seed_refuse(seed, line,
                    "the apgcode has states that are not those of its rule: check both for a typo");
    } else {
        seed_refuse(seed, line, "an apgcode of many states needs its rule after a slash, such as /g3b2s");
    }
}

// The code's own rule says what its layers mean, even if another is asked for.
static void add_cells(parsed_seed *seed, list *listed, span spelt, int64_t line) {
    rule_definition own = {0};
    const rule_definition *rule =
        !span_is_empty(spelt) && rule_define_simply(spelt, &own) ? &own : &seed->rule;
    const layered_cell *cells = listed->items;
    if (listed->count > 0) {
        qsort(listed->items, listed->count, sizeof *cells, in_reading_order);
    }
    for (size_t i = 0; i < listed->count && seed_ok(seed);) {
        layered_cell cell = cells[i];
        int layers = 0;
        for (; i < listed->count && in_reading_order(&cell, &cells[i]) == 0; i++) {
            layers |= 1 << cells[i].layer;
        }
        int state = state_of_layers(layers, rule);
        if (state == 0) {
            refuse_layers(seed, line);
        }
        seed_add_states(seed, (piece){cell.x, cell.y, 1}, 1, state, line);
    }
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

static void read_code(parsed_seed *seed, const line_cursor *lines, apgcode_line found) {
    span strips = found.code;
    int64_t number = 0;
    list cells = list_of(seed->cells.pieces.allocator, sizeof(layered_cell));
    if (names_no_cells(found.code)) {
        seed_refuse_line(seed, &(line_cursor){found.code, lines->number, found.code},
                         "an apgcode that holds cells: only xs, xp and xq codes do");
    } else if (!take_apgcode_kind(&strips, &number) || !read_strips(seed, strips, &cells)) {
        seed_refuse_line(seed, lines, "an apgcode, such as xq4_153");
    }
    add_cells(seed, &cells, found.rule, lines->number);
    list_free(&cells);
    if (starts_with(found.code, "xs") && number != seed->cells.population) {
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
    read_code(seed, &lines, found);
    if (!starts_as_apgcode(line) && span_has(line, ' ')) {
        seed_note_skipped(seed, &lines, "the words round the address");
    }
    seed_note_rest(seed, lines, "the text after the apgcode");
}
