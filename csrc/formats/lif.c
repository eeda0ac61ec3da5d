// The two formats of .lif files. Life 1.05 is blocks of `.` and `*`, each under its `#P x y`. Life 1.06 is
// one `x y` for each live cell, and so are Xlife's lists, under `#A`, `#R` or the header of any version.
#include <string.h>

#include "formats/formats.h"

enum { MOST_EMPTY_ROWS = 8 };  // within one block that is written

// ---- Reading ----

typedef struct {
    life_int x;
    life_int y;
} position;

// Two numbers and nothing else, with blanks or a comma between them.
static bool is_position(span text, position *out) {
    take_blanks(&text);
    bool valid = take_big_integer(&text, &out->x);
    const char *gap = text.start;
    take_byte(&text, ',');
    take_blanks(&text);
    return valid && text.start > gap && take_big_integer(&text, &out->y) && span_is_empty(text);
}

static bool read_point(parsed_seed *seed, span text, const position *offset, int64_t line, piece *out) {
    position point;
    bool valid = is_position(text, &point);
    if (valid && offset != NULL) {
        point = (position){int_add(point.x, offset->x), int_add(point.y, offset->y)};
    }
    if (valid) {
        seed_locate(seed, point.x, point.y, out, line);
    }
    return valid;
}

// Xlife's `#A` and `#R` open a list of pairs, and `#R x y` also moves those.
static bool read_list_opening(span line, position *offset) {
    position moved = {0};
    bool is_absolute = take_prefix(&line, "#A");
    bool is_relative = !is_absolute && take_prefix(&line, "#R");
    bool found = ((is_absolute || is_relative) && span_is_empty(line)) ||
                 (is_relative && take_blanks(&line) && is_position(line, &moved));
    *offset = found ? moved : *offset;
    return found;
}

bool opens_xlife_list(span line) { return read_list_opening(line, &(position){0}); }

// Such as `#I glider 10 -4`, which puts a copy of another pattern there.
static bool is_inclusion(span line) {
    bool is_tagged = take_prefix(&line, "#I") && take_blanks(&line);
    span name = take_word(&line);
    return is_tagged && (first_byte(name) == ':' || (take_blanks(&line) && take_two_integers(&line)));
}

// `#N` alone selects Life, which is the rule anyway.
static void read_tagged_line(parsed_seed *seed, const line_cursor *lines) {
    span rule = lines->line;
    if (take_rule_tag(&rule)) {
        seed_read_rule(seed, rule, lines->number);
    } else if (is_inclusion(lines->line)) {
        seed_refuse(seed, lines->number, "Xlife's #I, which includes another pattern, is not read here");
    } else if (spells(lines->line, "#N")) {
        seed->has_rule = true;
    } else if (!starts_with(lines->line, "#Life")) {
        seed_read_hash_line(seed, lines->line);
    }
}

static void read_block_row(parsed_seed *seed, const line_cursor *lines, piece corner) {
    span row = lines->line;
    while (seed_ok(seed) && !span_is_empty(row)) {
        // A row may mix the three symbols for a live cell.
        const char symbols[2] = {'.', is_one_of(first_byte(row), "Oo") ? *row.start : '*'};
        int count = take_either(&row, symbols, &corner.bits);
        seed_add(seed, corner, lines->number);
        corner.x += count;
        if (count == 0) {
            seed_refuse_line(seed, lines, "a row of Life 1.05, which has . for dead and * for alive");
        }
    }
}

typedef struct {
    parsed_seed *seed;
    position offset;  // of a list
    bool is_near;     // the canvas lies near 0 and there is no offset, so 64 bits will do...
    int64_t near[2];  // ...and this is where
    piece corner;     // of a block's next row
    bool in_block;
} lif_reader;

static bool is_near(const int64_t point[2]) {
    return max_i64(max_i64(point[0], -point[0]), max_i64(point[1], -point[1])) < MAX_LISTED_SIDE / 2;
}

static void read_listed_cell(lif_reader *reader, const line_cursor *lines) {
    parsed_seed *seed = reader->seed;
    int64_t point[2] = {0};
    piece cell = {.bits = 1};
    if (reader->is_near && is_plain_pair(lines->line, point) && is_near(point)) {
        seed_add(seed, (piece){point[0] - reader->near[0], point[1] - reader->near[1], 1}, lines->number);
    } else if (read_point(seed, lines->line, &reader->offset, lines->number, &cell)) {
        seed_add(seed, cell, lines->number);
        reader->near[0] = int_clamp(seed->x, MAX_LISTED_SIDE);
        reader->near[1] = int_clamp(seed->y, MAX_LISTED_SIDE);
        reader->is_near =
            is_near(reader->near) && int_is_zero(reader->offset.x) && int_is_zero(reader->offset.y);
    } else {
        seed_refuse_line(seed, lines, "a cell of Life 1.06, which is x and y, such as -1 4");
    }
}

static void read_comment_line(lif_reader *reader, const line_cursor *lines) {
    if (read_list_opening(lines->line, &reader->offset)) {
        reader->is_near = false;
        reader->in_block = false;
    } else {
        read_tagged_line(reader->seed, lines);
    }
}

static void open_block(lif_reader *reader, const line_cursor *lines, span place) {
    reader->in_block = true;
    if (!read_point(reader->seed, span_is_empty(place) ? span_of("0 0") : place, NULL, lines->number,
                    &reader->corner)) {
        seed_refuse_line(reader->seed, lines, "a block's position, such as #P -1 4");
    }
}

void read_life105(parsed_seed *seed, line_cursor lines) {
    lif_reader reader = {.seed = seed};
    while (seed_next_line(seed, &lines)) {
        span text = lines.line;
        if (take_prefix(&text, "#P") && !is_letter(first_byte(text))) {
            open_block(&reader, &lines, text);
        } else if (has_comment_mark(lines.line)) {
            read_comment_line(&reader, &lines);
        } else if (!reader.in_block && is_one_of(first_byte(lines.line), "+-0123456789")) {
            read_listed_cell(&reader, &lines);
        } else {
            if (!reader.in_block) {
                seed_locate(seed, reader.offset.x, reader.offset.y, &reader.corner, lines.number);
            }
            reader.in_block = true;
            read_block_row(seed, &lines, reader.corner);
            reader.corner.y++;
        }
    }
    if (!seed->positioned && !seed->has_rule) {
        seed_refuse(seed, 0, "the file is cut short: it has neither a rule nor any cell");
    }
}

void read_life106(parsed_seed *seed, line_cursor lines) {
    lif_reader reader = {.seed = seed};
    while (seed_next_line(seed, &lines)) {
        if (!has_comment_mark(lines.line) || starts_with(lines.line, "#P ")) {
            read_listed_cell(&reader, &lines);
        } else {
            read_comment_line(&reader, &lines);
        }
    }
}

// ---- Writing ----

// An origin that is near 0 spares each coordinate the wide arithmetic.
typedef struct {
    life_int exact;
    bool is_near;
    int64_t near;
} origin;

static origin origin_at(life_int exact) {
    int64_t near = int_clamp(exact, MAX_LISTED_SIDE);
    origin made = {exact, near > -MAX_LISTED_SIDE && near < MAX_LISTED_SIDE, near};
    return made;
}

static void put_coordinate(output *out, const origin *from, int64_t offset) {
    if (from->is_near) {
        put_number(out, from->near + offset);
    } else {
        put_big_number(out, int_plus(from->exact, offset));
    }
}

static void put_point(output *out, const origin corner[2], int64_t x, int64_t y) {
    put_coordinate(out, &corner[0], x);
    put_byte(out, ' ');
    put_coordinate(out, &corner[1], y);
    put_byte(out, '\n');
}

// This format spells a B/S rule the older way, as survivals/births.
static void put_old_rule(output *out, const snapshot *saved) {
    span text = span_of(rule_text(saved->rule));
    put_text(out, "#R ");
    if (saved->rule->data == NULL && first_byte(text) == 'B' && is_made_of(text, "BS/012345678")) {
        const char *slash = strchr(text.start, '/');
        put_span(out, (span){slash + strlen("/S"), text.end});
        put_byte(out, '/');
        put_span(out, (span){text.start + strlen("B"), slash});
        put_text(out, saved->suffix);
        put_byte(out, '\n');
    } else {
        put_rule(out, saved);
    }
}

void write_life105(output *out, const snapshot *saved) {
    put_text(out, "#Life 1.05\n");
    put_description(out, saved);
    put_commented_rule_file(out, saved);
    if (rule_is_life(saved->rule) && grid_is_plane(saved->grid)) {
        put_text(out, "#N\n");
    } else {
        put_old_rule(out, saved);
    }
    const origin corner[2] = {origin_at(saved->x), origin_at(saved->y)};
    piece_cursor cursor = {.saved = saved};
    piece last = {.x = -1};
    for (piece cells; output_ok(out) && next_piece(&cursor, &cells); last = cells) {
        int64_t empty_rows = cells.x == last.x ? cells.y - last.y - 1 : INT64_MAX;
        if (empty_rows > MOST_EMPTY_ROWS) {
            put_text(out, "#P ");
            put_point(out, corner, cells.x, cells.y);
        }
        for (int64_t row = 0; empty_rows <= MOST_EMPTY_ROWS && row < empty_rows; row++) {
            put_text(out, ".\n");
        }
        put_cells(out, cells.bits, used_width(cells.bits), ".*");
        put_byte(out, '\n');
    }
}

void write_life106(output *out, const snapshot *saved) {
    put_text(out, "#Life 1.06\n");
    const origin corner[2] = {origin_at(saved->x), origin_at(saved->y)};
    piece_cursor cursor = {.saved = saved};
    for (piece cells; output_ok(out) && next_piece(&cursor, &cells);) {
        for (uint64_t bits = cells.bits; bits != 0; bits &= bits - 1) {
            put_point(out, corner, cells.x + __builtin_ctzll(bits), cells.y);
        }
    }
}
