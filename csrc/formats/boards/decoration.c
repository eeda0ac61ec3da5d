#include "formats/boards/decoration.h"

#include "base/integer.h"
#include "formats/boards/lines.h"

enum { LEAST_LABELS = 3, LEAST_SOLID_ROWS = 3, IDEOGRAPHIC_SPACE = 0x3000 };

// What only the whole text shows.
typedef struct {
    uint32_t side;           // a symbol such as `*` that draws a box; else 0
    bool is_open[2];         // no left side, and no right: a bar at that end is next to a blank cell
    bool has_dash_cells;     // so `|---|` is a row, and no ruled line
    bool ends_with_value;    // so a comma that ends a row is followed by an empty cell
    bool has_bracket_cells;  // each is `[]`
    bool pads_wide_symbols;  // an emoji stands among blanks that are two columns a cell
} text_style;

// What a line is made of, less the sides of its box.
typedef struct {
    span cells;
    int sides;
    int64_t bars;  // that are left
    int64_t commas;
    int64_t closers;
    bool has_dashes;
    bool has_joints;   // corners and crossings, or the box's own symbol
    bool has_symbols;  // any others
} line_parts;

// ---- Colours ----

// Takes a code that leaves every cell where it is: a colour, a mode, clearing, or moving the cursor home.
static bool take_harmless_code(span *text) {
    span ahead = *text;
    bool is_code = take_prefix(&ahead, "\x1b[");
    span arguments = take_while(&ahead, is_code ? "0123456789;:?" : "");
    bool is_home = first_byte(ahead) == 'H' && (span_is_empty(arguments) || spells(arguments, "1;1"));
    bool found = is_code && (is_home || is_one_of(first_byte(ahead), "mhlJK"));
    text->start = found ? ahead.start + 1 : text->start;
    return found;
}

// U+FE0E and U+FE0F ask for a symbol without its emoji colours, or with them.
static bool take_emoji_selector(span *text) {
    return first_byte(*text) == 0xEF && (take_prefix(text, "\uFE0E") || take_prefix(text, "\uFE0F"));
}

span strip_colours(span text, char *out) {
    span plain = {out, out};
    while (!span_is_empty(text)) {
        if (!take_harmless_code(&text) && !take_emoji_selector(&text)) {
            *out++ = *text.start++;
        }
    }
    plain.end = out;
    return plain;
}

// ---- Borders ----

static bool is_bar(uint32_t code) { return code == '|' || code == U'│' || code == U'┃' || code == U'║'; }
static bool is_comma(uint32_t code) { return code == ',' || code == ';'; }

static line_parts parts_of(span line, const text_style *style) {
    uint32_t side = style->side;
    line_parts parts = {.cells = line};
    span rest = span_trim(line);
    bool is_boxed = span_length(rest) > 2 && first_byte(rest) == side && (uint8_t)rest.end[-1] == side &&
                    (uint8_t)rest.start[1] != side;
    for (const char *first = rest.start; !span_is_empty(rest);) {
        const char *at = rest.start;
        uint32_t code = take_character(&rest);
        if ((at == first || span_is_empty(rest)) &&
            (is_boxed || (is_bar(code) && !style->is_open[at != first]))) {
            bool is_left = at == first && (!span_is_empty(rest) || at - line.start <= line.end - rest.start);
            parts.cells.start = is_left ? rest.start : parts.cells.start;
            parts.cells.end = is_left ? parts.cells.end : at;
            parts.sides++;
        } else if (is_bar(code)) {
            parts.bars++;
        } else if (code == '-' || code == '_' || code == '=') {
            parts.has_dashes = true;
        } else if ((code >= U'─' && code <= U'╿') || code == side) {
            parts.has_joints = true;
        } else if (!is_blank(code)) {
            parts.has_symbols = true;
            parts.commas += is_comma(code);
            parts.closers += is_closer(code);
        }
    }
    return parts;
}

static bool is_barred(line_parts parts) { return parts.sides > 0 || parts.bars > 0; }

// Such as `+---+` or `-----`, which may yet be rows of cells.
static bool looks_ruled(span line, const text_style *style) {
    line_parts parts = parts_of(line, style);
    bool has_line = parts.has_joints || (parts.has_dashes && !(is_barred(parts) && style->has_dash_cells));
    bool is_starred = span_length(line) > 2 && is_made_of(line, "*");
    return is_starred || (has_line && (!parts.has_symbols || is_made_of(line, "+-= ")));
}

static bool is_barred_row(span line, const text_style *style) {
    return is_barred(parts_of(line, style)) && !is_words(line);
}

// A box's symbol fills a line, and is otherwise only at both ends of rows. Solid rows are a full field.
static bool draws_box(span text, char symbol) {
    int solid_rows = 0;
    bool has_top = false;
    bool has_sides = false;
    bool is_cell = false;
    for (line_cursor lines = lines_of(text); !is_cell && next_line(&lines);) {
        int kinds = span_has(lines.line, symbol) ? kinds_on(lines.line) : 0;
        line_parts parts = parts_of(kinds > 0 && kinds < WORD_KINDS ? lines.line : span_of(""),
                                    &(text_style){.side = (uint8_t)symbol});
        bool is_sided = parts.sides == 2 && !span_has(parts.cells, symbol);
        solid_rows = kinds == 1 && !is_sided ? solid_rows + 1 : 0;
        has_top = has_top || solid_rows > 0;
        has_sides = has_sides || (is_sided && kinds > 1);
        is_cell = solid_rows == LEAST_SOLID_ROWS || (!is_sided && kinds > 1 && kinds < WORD_KINDS);
    }
    return has_top && has_sides && !is_cell;
}

// ---- The numbers of rows ----

// Takes `3 `, `3:`, `"3",` or `Row 3)`, and gives the number; else -1.
static int64_t take_row_number(span *line) {
    span ahead = *line;
    int64_t number = -1;
    take_blanks(&ahead);
    take_prefix(&ahead, "row");
    take_blanks(&ahead);
    take_byte(&ahead, '"');
    const char *digits = ahead.start;
    bool found = take_count(&ahead, &number) && ahead.start - digits <= 4;
    take_byte(&ahead, '"');
    span after = ahead;
    uint32_t next = span_is_empty(after) ? ' ' : take_character(&after);
    if (next == ':' || next == ')') {
        take_byte(&after, ' ');
    } else {
        found = found && (is_blank(next) || is_comma(next) || is_bar(next));
    }
    *line = !found ? *line : is_bar(next) ? ahead : after;
    return found ? number : -1;
}

typedef struct {
    int64_t last_line;  // 0 if the lines are not numbered
    int64_t width;      // of the widest number, if the lines are of one length; else 0
} numbered_rows;

// Numbers are known by counting up from 0 or 1, with at most a ruled line between. But two rows of spaced 0s
// and 1s count up as well, if they are followed by a counter at 2, or in a seed by a row with a mistyped 2.
static numbered_rows find_numbered_rows(line_cursor lines, const text_style *style, bool is_seed) {
    numbered_rows rows = {0};
    int64_t count = 0;
    int64_t last_number = 0;
    span last = lines.rest;
    bool is_aligned = true;
    for (bool goes_on = true; goes_on && next_line(&lines);) {
        span cells = lines.line;
        int64_t number = take_row_number(&cells);
        goes_on = number == last_number + 1 || (count == 0 && number == 0);
        if (goes_on) {
            is_aligned = is_aligned && (count == 0 || characters_in(lines.line) == characters_in(last));
            count++;
            last_number = number;
            last = lines.line;
            rows.last_line = lines.number;
            rows.width = max_i64(rows.width, characters_in((span){last.start, cells.start}));
        } else {
            goes_on = count > 0 && lines.number == rows.last_line + 1 && looks_ruled(lines.line, style);
        }
    }
    bool is_chance = count == LEAST_LABELS && is_made_of(last, is_seed ? "012 \t,;" : "2 ");
    rows.width *= is_aligned;
    rows.last_line *= count >= LEAST_LABELS && !is_chance;
    return rows;
}

// Left-aligned numbers leave blanks that are no cells.
static span after_number(const line_cursor *lines, numbered_rows rows) {
    span cells = lines->line;
    bool is_numbered = lines->number <= rows.last_line && take_row_number(&cells) >= 0;
    int64_t taken = characters_in((span){lines->line.start, cells.start});
    for (; is_numbered && taken < rows.width; taken++) {
        take_character(&cells);
    }
    return cells;
}

// Such as `0 1 2` or `ABC`, above numbered rows.
static bool labels_columns(line_cursor lines, const text_style *style) {
    uint32_t codes[3] = {0};
    for (int count = 0; count < 3 && !span_is_empty(lines.line);) {
        uint32_t code = take_character(&lines.line);
        codes[count] = code;
        count += !is_divider(code) && !is_bar(code);
    }
    line_cursor below = lines;
    lines = next_line(&below) && looks_ruled(below.line, style) ? below : lines;
    return is_one_of(codes[0], "01Aa") && codes[1] == codes[0] + 1 && codes[2] == codes[0] + 2 &&
           find_numbered_rows(lines, style, false).last_line != 0;
}

// ---- The style of the whole text ----

// The columns of a row of nothing but wide symbols and blanks, as a screen shows it; 0 for any other line.
// It sets `is_odd` if the blanks do not come in pairs.
static int64_t wide_row_columns(span cells, bool *is_odd) {
    int64_t columns = 0;
    bool has_odd_gap = false;
    bool is_row = true;
    while (is_row && !span_is_empty(cells)) {
        uint32_t code = take_character(&cells);
        is_row = is_wide(code) || is_divider(code);
        has_odd_gap = has_odd_gap || (is_wide(code) && columns % 2 == 1);
        columns += is_wide(code) || code == IDEOGRAPHIC_SPACE ? 2 : code == ' ' || code >= 0x80;
    }
    *is_odd = *is_odd || (is_row && (has_odd_gap || columns % 2 == 1));
    return is_row ? columns : 0;
}

// What one row shows of how the cells are divided.
static void add_divided_row(text_style *style, span row) {
    line_parts parts = parts_of(row, &(text_style){.side = style->side});
    if (parts.commas > 1 && !is_comma((uint8_t)span_trim(parts.cells).end[-1]) && !is_words(row)) {
        style->ends_with_value = true;
    }
    if (is_barred(parts) && parts.has_symbols && parts.has_dashes && !is_words(row)) {
        style->has_dash_cells = true;
    }
    if (parts.bars > 1 && parts.has_symbols && kinds_on(row) < WORD_KINDS) {
        style->is_open[0] = style->is_open[0] || parts.cells.start == row.start;
        style->is_open[1] = style->is_open[1] || parts.cells.end == row.end;
    }
}

static text_style style_of(span text, bool is_seed) {
    bool is_empty_list = spells(span_trim(text), "[]") || contains(text, "[[]");
    text_style style = {.has_bracket_cells = contains(text, "[]") && !(is_seed && is_empty_list),
                        .ends_with_value = contains(text, ",,") || contains(text, ";;")};
    for (const char *symbol = "#*+=@%:"; *symbol != '\0' && style.side == 0; symbol++) {
        style.side = draws_box(text, *symbol) ? (uint8_t)*symbol : 0;
    }
    int64_t width = 0;
    bool is_ragged = false;
    bool is_odd = false;
    numbered_rows numbered = {0};
    for (line_cursor above = lines_of(text), lines = above; next_line(&lines); above = lines) {
        numbered = lines.number > numbered.last_line ? find_numbered_rows(above, &style, is_seed) : numbered;
        span row = after_number(&lines, numbered);
        add_divided_row(&style, row);
        int64_t columns = wide_row_columns(parts_of(row, &style).cells, &is_odd);
        is_ragged = is_ragged || (columns > 0 && width > 0 && columns != width);
        width = columns > 0 ? columns : width;
    }
    style.pads_wide_symbols = is_seed || !is_ragged || !is_odd;
    return style;
}

// ---- Plain rows ----

static char *put(char *out, span text) {
    memmove(out, text.start, span_length(text));
    return out + span_length(text);
}

// Leaves out what divides the cells, other than blanks. A symbol of two columns gets a blank for its first.
static char *put_character(char *out, uint32_t code, span spelling, const text_style *style) {
    if (code >= 0x80 && is_blank(code)) {
        out = put(out, span_of(code == IDEOGRAPHIC_SPACE ? "  " : " "));
    } else if (!is_wrapper(code) && !is_comma(code) && !is_bar(code)) {
        out = put(style->pads_wide_symbols && is_wide(code) ? put(out, span_of(" ")) : out, spelling);
    }
    return out;
}

static char *put_symbols(char *out, span text, const text_style *style, bool has_bits) {
    for (bool starts_word = true; !span_is_empty(text);) {
        span after = text;
        bool is_alive = false;
        if (has_bits && starts_word && take_bit(&after, &is_alive) && !is_in_word(after)) {
            *out++ = "01"[is_alive];
        } else if (style->has_bracket_cells && starts_with(text, "[]")) {
            out = put(out, span_of(" █"));
            after.start = text.start + 2;
        } else {
            after = text;
            uint32_t code = take_character(&after);
            out = put_character(out, code, (span){text.start, after.start}, style);
        }
        starts_word = !is_in_word(text);
        text = after;
    }
    return out;
}

// One cell of a table becomes its symbol, or one blank. Anything longer, such as a prompt, stays whole.
static char *put_cell(char *out, span cell, const text_style *style) {
    char *end = put_symbols(out, cell, style, true);
    span rest = span_trim((span){out, end});
    span symbol = span_of(" ");
    if (!span_is_empty(rest)) {
        symbol.start = rest.start;
        take_character(&rest);
        symbol.end = rest.start;
    }
    return span_is_empty(rest) || same_text(rest, symbol) ? put(out, symbol) : end;
}

typedef bool character_test(uint32_t code);

// What ends each cell, if the row is divided as a table is; else NULL.
static character_test *cell_end_of(line_parts parts, const text_style *style) {
    bool has_bars = parts.bars > 1 || (parts.bars == 1 && parts.sides == 2);
    bool has_brackets = parts.closers > 1 && !style->has_bracket_cells;
    return has_bars ? is_bar : parts.commas > 1 ? is_comma : has_brackets ? is_closer : NULL;
}

static char *put_cells(char *out, line_parts parts, const text_style *style, character_test *ends_cell) {
    span cell = parts.cells;
    int64_t length = 0;  // of the cell before
    for (span rest = parts.cells; !span_is_empty(rest);) {
        const char *at = rest.start;
        if (ends_cell(take_character(&rest))) {
            out = put_cell(out, (span){cell.start, at}, style);
            length = characters_in((span){cell.start, at});
            cell = rest;
        }
    }
    bool is_cell = !span_is_blank(cell) || characters_in(cell) >= length || ends_cell == is_bar ||
                   (ends_cell == is_comma && style->ends_with_value);
    return is_cell ? put_cell(out, cell, style) : out;
}

// Such as `## .. ##`.
static bool has_doubled_cells(span line) {
    span rest = span_trim(line);
    bool is_doubled = kinds_on(rest) == 2 && span_has(rest, ' ');
    while (is_doubled && !span_is_empty(rest)) {
        uint32_t code = take_character(&rest);
        is_doubled = !span_is_empty(rest) && take_character(&rest) == code &&
                     (span_is_empty(rest) || take_byte(&rest, ' '));
    }
    return is_doubled;
}

// Such as `['#', '.']`. With digits, the brackets are a matrix's, which needs no stripping.
static bool is_list_of_symbols(line_parts parts) {
    return is_opener(first_byte(span_trim(parts.cells))) && parts.closers == 1 &&
           !span_has(parts.cells, ';') && !span_has(parts.cells, '0') && !span_has(parts.cells, '1');
}

static bool is_decorated(line_parts parts, const text_style *style) {
    bool has_brackets = contains(parts.cells, "][") || contains(parts.cells, "] [") ||
                        is_list_of_symbols(parts) || (style->has_bracket_cells && parts.closers > 0);
    bool is_wide_row =
        wide_row_columns(parts.cells, &(bool){false}) > 0 && !is_made_of(parts.cells, " \t,;[]{}()\"'");
    return is_barred(parts) || has_brackets || is_wide_row || has_doubled_cells(parts.cells);
}

// With no seed, the text is a program's output, and every line is made plain.
span strip_decoration(const parsed_seed *seed, span text, char *out, decoration *found) {
    const text_style style = style_of(text, seed != NULL);
    const char *start = out;
    numbered_rows numbered = {0};
    line_cursor lines = lines_of(text);
    for (line_cursor above = lines; next_line(&lines); above = lines) {
        bool is_heading = seed != NULL && lines.number > numbered.last_line && labels_columns(lines, &style);
        if (lines.number > numbered.last_line && !is_heading) {
            numbered = find_numbered_rows(above, &style, seed != NULL);
        }
        line_cursor below = lines;
        bool is_ruled = looks_ruled(lines.line, &style) &&
                        (lines.number < numbered.last_line || is_barred_row(above.line, &style) ||
                         (next_line(&below) && is_barred_row(below.line, &style)));
        bool is_numbered = lines.number <= numbered.last_line && !is_ruled;
        line_parts parts = parts_of(after_number(&lines, numbered), &style);
        if (is_ruled || is_heading) {
            *out++ = RULED_LINE;
        } else if (seed == NULL || is_numbered ||
                   (is_decorated(parts, &style) && !is_picture_comment(seed, lines.line))) {
            character_test *ends_cell = cell_end_of(parts, &style);
            out = ends_cell != NULL ? put_cells(out, parts, &style, ends_cell)
                                    : put_symbols(out, parts.cells, &style, values_on(parts.cells).bits > 1);
            found->is_stripped = true;
            found->is_divided = found->is_divided || ends_cell != NULL;
        } else if (!span_is_blank(lines.line)) {
            out = put(out, lines.line);
        }
        *out++ = '\n';
    }
    span plain = {start, out};
    return plain;
}

size_t life_plain_rows(const char *text, size_t size, char *out) {
    return span_length(strip_decoration(NULL, (span){text, text + size}, out, &(decoration){0}));
}
