// Reads Catagolue's names for objects, such as xq4_153. After the `_` come strips five rows high, separated
// by `z`. A column is one base-32 digit, and `w`, `x` and `y` shorten runs of empty columns.
#include <inttypes.h>

#include "formats/readers.h"

enum { STRIP_HEIGHT = 5, COLUMN_VALUES = 32, SHORTEST_COUNTED_GAP = 4 };

static int digit_value(uint32_t symbol) {
    int letter_value = symbol - 'a' < 26 ? (int)(symbol - 'a') + 10 : -1;
    return is_digit(symbol) ? (int)(symbol - '0') : letter_value;
}

// Takes a prefix such as `xs4_`, and gives its number.
static bool take_kind(span *code, int64_t *number) {
    return (take_prefix(code, "xs") || take_prefix(code, "xp") || take_prefix(code, "xq")) &&
           take_count(code, number) && take_byte(code, '_');
}

static bool names_no_cells(span code) {
    int64_t number = 0;
    return starts_with(code, "zz_") || starts_with(code, "ov_") ||
           (take_prefix(&code, "yl") && take_count(&code, &number) && take_byte(&code, '_'));
}

bool is_apgcode(span line) {
    int64_t number = 0;
    return names_no_cells(line) || take_kind(&line, &number);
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

void read_apgcode(parsed_seed *seed, line_cursor lines) {
    while (next_filled_line(&lines) && has_comment_mark(lines.line)) {
        seed_read_comment(seed, (span){lines.line.start + 1, lines.line.end});
    }
    span strips = lines.line;
    int64_t number = 0;
    if (names_no_cells(lines.line)) {
        seed_refuse_line(seed, &lines, "an apgcode that holds cells: only xs, xp and xq codes do");
    } else if (!take_kind(&strips, &number) || !read_strips(seed, strips, lines.number)) {
        seed_refuse_line(seed, &lines, "an apgcode, such as xq4_153");
    } else if (starts_with(lines.line, "xs") && number != seed->cells.population) {
        seed_refuse(seed, lines.number,
                    "the apgcode promises %" PRId64 " cells but holds %" PRId64 ": check it for a typo",
                    number, seed->cells.population);
    }
    seed_note_rest(seed, lines, "the text after the apgcode");
}
