// The two formats of .lif files. Life 1.05 is blocks of `.` and `*`, each under its `#P x y`. Life 1.06 is
// one `x y` for each live cell.
#include <string.h>

#include "base/integer.h"
#include "formats/readers.h"
#include "formats/writers.h"

enum { MOST_EMPTY_ROWS = 8 };  // within one block that is written

// ---- Reading ----

static bool read_point(parsed_seed *seed, span text, int64_t line, piece *out) {
    life_int x;
    life_int y;
    take_blanks(&text);
    bool valid = take_big_integer(&text, &x) && take_blanks(&text) && take_big_integer(&text, &y) &&
                 span_is_empty(text);
    if (valid) {
        seed_locate(seed, x, y, out, line);
    }
    return valid;
}

// `#N` alone selects Life, which is the rule anyway.
static void read_tagged_line(parsed_seed *seed, const line_cursor *lines) {
    span rule = lines->line;
    if (take_rule_tag(&rule)) {
        seed_read_rule(seed, rule, lines->number);
    } else if (first_byte(lines->line) == '!') {
        seed_read_comment(seed, (span){lines->line.start + 1, lines->line.end});
    } else if (starts_with(lines->line, "#N") && span_length(lines->line) == 2) {
        seed->has_rule = true;
    } else if (!starts_with(lines->line, "#Life")) {
        seed_read_hash_line(seed, lines->line);
    }
}

static void read_block_row(parsed_seed *seed, const line_cursor *lines, piece corner) {
    piece cells = {corner.x, corner.y, 0};
    int64_t x = corner.x;
    for (const char *at = lines->line.start; at < lines->line.end && seed_ok(seed); at++, x++) {
        bool alive = (*at == '*') | (*at == 'O') | (*at == 'o');
        if (x == cells.x + 64) {
            seed_add(seed, cells, lines->number);
            cells = (piece){x, corner.y, 0};
        }
        cells.bits |= (uint64_t)alive << (x - cells.x);
        if (!(alive | (*at == '.'))) {
            seed_refuse_line(seed, lines, "a row of Life 1.05, which has . for dead and * for alive");
        }
    }
    seed_add(seed, cells, lines->number);
}

void read_life105(parsed_seed *seed, line_cursor lines) {
    piece corner = {0};
    while (seed_next_line(seed, &lines)) {
        span text = lines.line;
        if (take_prefix(&text, "#P") && !is_letter(first_byte(text))) {
            if (!read_point(seed, span_is_empty(text) ? span_of("0 0") : text, lines.number, &corner)) {
                seed_refuse_line(seed, &lines, "a block's position, such as #P -1 4");
            }
        } else if (has_comment_mark(lines.line)) {
            read_tagged_line(seed, &lines);
        } else {
            seed->positioned = true;
            read_block_row(seed, &lines, corner);
            corner.y++;
        }
    }
}

void read_life106(parsed_seed *seed, line_cursor lines) {
    while (seed_next_line(seed, &lines)) {
        piece cell = {.bits = 1};
        if (has_comment_mark(lines.line) && !starts_with(lines.line, "#P ")) {
            read_tagged_line(seed, &lines);
        } else if (read_point(seed, lines.line, lines.number, &cell)) {
            seed_add(seed, cell, lines.number);
        } else {
            seed_refuse_line(seed, &lines, "a cell of Life 1.06, which is x and y, such as -1 4");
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

// This format spells a rule the older way, as survivals/births.
static void put_old_rule(output *out, const snapshot *saved) {
    char text[LIFE_RULE_TEXT_SIZE];
    memcpy(text, saved->rule->text, sizeof text);
    char *survivals = text + strcspn(text, "/");
    *survivals = '\0';
    put_text(out, "#R ");
    put_text(out, survivals + strlen("/S"));
    put_byte(out, '/');
    put_text(out, text + strlen("B"));
    put_grid(out, saved->grid);
    put_byte(out, '\n');
}

void write_life105(output *out, const snapshot *saved) {
    put_text(out, "#Life 1.05\n");
    put_description(out, &saved->info, &(text_marks){"#D Name: ", "#D ", NULL});
    if (automaton_is_life(saved->rule) && grid_is_plane(saved->grid)) {
        put_text(out, "#N\n");
    } else {
        put_old_rule(out, saved);
    }
    const origin corner[2] = {origin_at(saved->x), origin_at(saved->y)};
    const piece *pieces = saved->cells.pieces.items;
    for (size_t i = 0; i < saved->cells.pieces.count && output_ok(out); i++) {
        bool same_column = i > 0 && pieces[i].x == pieces[i - 1].x;
        int64_t empty_rows = same_column ? pieces[i].y - pieces[i - 1].y - 1 : INT64_MAX;
        if (empty_rows > MOST_EMPTY_ROWS) {
            put_text(out, "#P ");
            put_point(out, corner, pieces[i].x, pieces[i].y);
        }
        for (int64_t row = 0; empty_rows <= MOST_EMPTY_ROWS && row < empty_rows; row++) {
            put_text(out, ".\n");
        }
        put_cells(out, pieces[i].bits, 64 - __builtin_clzll(pieces[i].bits), ".*");
        put_byte(out, '\n');
    }
}

void write_life106(output *out, const snapshot *saved) {
    put_text(out, "#Life 1.06\n");
    const origin corner[2] = {origin_at(saved->x), origin_at(saved->y)};
    const piece *pieces = saved->cells.pieces.items;
    for (size_t i = 0; i < saved->cells.pieces.count && output_ok(out); i++) {
        for (uint64_t bits = pieces[i].bits; bits != 0; bits &= bits - 1) {
            put_point(out, corner, pieces[i].x + __builtin_ctzll(bits), pieces[i].y);
        }
    }
}
