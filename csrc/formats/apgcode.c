// Reads Catagolue's names for objects, such as xq4_153. After the `_` come strips five rows high, separated
// by `z`. A column is one base-32 digit, and `w`, `x` and `y` shorten runs of empty columns.
#include <inttypes.h>

#include "formats/apgcode_line.h"
#include "formats/markup.h"
#include "formats/readers.h"
#include "formats/seed_rule.h"

enum { STRIP_HEIGHT = 5, COLUMN_VALUES = 32, SHORTEST_COUNTED_GAP = 4 };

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
            seed_read_comment(seed, (span){line.start + 1, line.end});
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
