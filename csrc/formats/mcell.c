// Mirek's Cellebration: tagged lines under `#MCell`, of which `#L` holds the runs. Lines that only set up
// that program's display are passed over.
#include <inttypes.h>
#include <stdio.h>

#include "base/report.h"
#include "formats/formats.h"

// How the game "Rules table" spells LifeHistory. A longer table numbers some of the marks differently.
static const char HISTORY_TABLE[] = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";

// Each cursor is at what follows the first tag of its kind, and its number is 0 if there is none.
typedef struct {
    line_cursor game;
    line_cursor rule;
    line_cursor golly;
    line_cursor board;
    line_cursor wrap;
} mcell_settings;

typedef struct {
    parsed_seed *seed;
    bool renumbers_marks;
    bool has_strays;  // states that the rule lacks
    piece next;
    int64_t count;  // these two survive a line break
    int64_t prefix;
} mcell_reader;

// ---- Settings ----

static void keep_first(line_cursor *setting, line_cursor lines, const char *tag) {
    if (setting->number == 0 && take_tag(&lines.line, tag)) {
        lines.line = span_trim(lines.line);
        *setting = lines;
    }
}

static mcell_settings read_settings(parsed_seed *seed, line_cursor lines) {
    const line_cursor none = lines_of(span_of(""));
    mcell_settings found = {none, none, none, none, none};
    while (seed_next_line(seed, &lines)) {
        span text = lines.line;
        keep_first(&found.game, lines, "#GAME");
        keep_first(&found.rule, lines, "#RULE");
        keep_first(&found.golly, lines, "#GOLLY");
        keep_first(&found.board, lines, "#BOARD");
        keep_first(&found.wrap, lines, "#WRAP");
        if (take_tag(&text, "#D") || take_tag(&text, "#N") || take_tag(&text, "#C") ||
            take_tag(&text, "#O")) {
            seed_read_hash_line(seed, lines.line);
        } else if (first_byte(text) != '#') {
            seed_note_skipped(seed, &lines, "a line with no tag");
        }
    }
    return found;
}

// Whether its #RULE is spelt as rules are here.
static bool is_known_game(span game) {
    bool is_known = take_prefix(&game, "Life") || take_prefix(&game, "Generations") ||
                    take_prefix(&game, "Larger than Life") || take_prefix(&game, "Weighted Life") ||
                    take_prefix(&game, "Weighted Generations");
    return span_is_empty(game) || (is_known && span_is_blank(game));
}

// MCell breaks a long rule anywhere, and goes on in the next #RULE.
static span joined_rule(parsed_seed *seed, line_cursor lines) {
    list *joined = &seed->copies[COPY_OF_RULE_LINES];
    joined->count = 0;
    for (bool is_rule = true; is_rule; is_rule = next_filled_line(&lines) && take_tag(&lines.line, "#RULE")) {
        span part = span_trim(lines.line);
        seed_check_memory(seed, data_print(joined, "%.*s", (int)span_length(part), part.start));
    }
    return span_of(seed_ok(seed) ? joined->items : "");
}

// Gives whether History's marks need renumbering.
static bool read_rule(parsed_seed *seed, const mcell_settings *found) {
    span table = found->rule.line;
    bool is_known = is_known_game(found->game.line);
    bool is_golly_first = found->rule.number == 0 || found->golly.number < found->rule.number || !is_known;
    bool is_history = false;
    if (found->golly.number != 0 && is_golly_first) {
        seed_read_rule(seed, found->golly.line, found->golly.number);
    } else if (take_prefix(&table, HISTORY_TABLE)) {
        is_history = true;
        seed_read_rule(seed, span_of("LifeHistory"), found->rule.number);
    } else if (is_known && starts_with(found->game.line, "Weighted")) {
        seed_read_rule(seed, joined_rule(seed, found->rule), found->rule.number);
    } else if (is_known) {
        bool is_larger = starts_with(found->game.line, "Larger");
        seed_read_rule(seed, rule_meant_in_mcell(found->rule.line, is_larger), found->rule.number);
    } else if (seed->request->rule == NULL) {
        seed_refuse(seed, found->game.number,
                    "MCell's game '%.*s' does not run here: only Life, Generations, their weighted "
                    "forms and Larger than Life do (--rule overrides the file)",
                    quoted_length(found->game.line), found->game.line.start);
    }
    return is_history && !span_is_empty(table);
}

static void read_grid(parsed_seed *seed, const mcell_settings *found) {
    span size = found->board.line;
    int64_t width = 0;
    int64_t height = 0;
    char suffix[LIFE_GRID_TEXT_SIZE];
    if (!take_count(&size, &width) || !take_prefix(&size, "x") || !take_count(&size, &height) ||
        !span_is_empty(size)) {
        seed_refuse_line(seed, &found->board, "the size of a #BOARD, such as 60x40");
    }
    snprintf(suffix, sizeof suffix, ":%c%" PRId64 ",%" PRId64,
             first_byte(found->wrap.line) == '1' ? 'T' : 'P', width, height);
    seed_read_rule(seed, span_of(suffix), found->board.number);
}

// ---- Cells ----

static int64_t take_length(mcell_reader *reader) {
    int64_t length = max_i64(reader->count, 1);
    reader->count = reader->prefix = 0;
    return length;
}

static void read_run(mcell_reader *reader, int64_t state, int64_t line) {
    if (reader->renumbers_marks) {
        state = state == 3 ? 5 : state == 5 ? 3 : state == 8 ? 4 : state;
    }
    bool is_stray = state >= seed_states(reader->seed);
    if (is_stray && !reader->has_strays) {
        report_note(reader->seed->report, line,
                    "read state %" PRId64 ", like any that the rule lacks, as state 1", state);
    }
    reader->has_strays = reader->has_strays || is_stray;
    int64_t length = take_length(reader);
    seed_add_states(reader->seed, reader->next, length, is_stray ? 1 : state, line);
    reader->next.x += length;
}

static void read_symbol(mcell_reader *reader, const line_cursor *lines, uint32_t symbol) {
    bool is_bare = reader->prefix == 0;
    if (symbol >= 'A' && symbol <= 'X') {
        read_run(reader, reader->prefix * LETTER_STATES + (symbol - 'A') + 1, lines->number);
    } else if (is_bare && symbol == '.') {
        read_run(reader, 0, lines->number);
    } else if (is_bare && is_digit(symbol)) {
        reader->count = min_i64(reader->count, MAX_LISTED_SIDE / 5) * 10 + (symbol - '0');
    } else if (is_bare && symbol >= 'a' && symbol <= 'j') {
        reader->prefix = symbol - 'a' + 1;
    } else if (is_bare && symbol == '$') {
        reader->next = (piece){0, reader->next.y + take_length(reader), 1};
    } else if (!is_blank(symbol)) {
        seed_refuse_line(reader->seed, lines,
                         "MCell's runs, which are counts, states such as . A and aA, and $");
    }
}

static void read_runs(mcell_reader *reader, const line_cursor *lines, span runs) {
    piece *next = &reader->next;
    while (seed_ok(reader->seed) && !span_is_empty(runs)) {
        if (reader->count + reader->prefix == 0) {
            next->x += seed_take_short_runs(reader->seed, &runs, ".A", next->x, next->y, lines->number);
        }
        if (!span_is_empty(runs)) {
            read_symbol(reader, lines, take_character(&runs));
        }
        if (max_i64(next->x, next->y + 1) > MAX_LISTED_SIDE) {
            seed_refuse_extent(reader->seed, lines->number);
        }
    }
}

// As Golly does it: by the size of the live cells, without regard to any dead ones before them.
static life_int centred(int64_t length, int64_t side) {
    return life_int_of(side != 0 ? divide_down(side + 1 - length, 2) - side / 2 : 0);
}

void read_mcell(parsed_seed *seed, line_cursor lines) {
    mcell_settings found = read_settings(seed, lines);
    mcell_reader reader = {.seed = seed, .renumbers_marks = read_rule(seed, &found), .next = {.bits = 1}};
    if (found.board.number != 0) {
        read_grid(seed, &found);
    }
    while (seed_next_line(seed, &lines)) {
        span runs = lines.line;
        if (take_tag(&runs, "#L")) {
            read_runs(&reader, &lines, runs);
        }
    }
    if (seed_ok(seed) && reader.count + reader.prefix != 0) {
        seed_refuse(seed, 0, "the file is cut short: its last run has no state");
    }
    rectangle box = seed_bounds(seed);
    seed->positioned = grid_has_size(&seed->grid);
    seed->x = centred(rectangle_width(box), seed->grid.width);
    seed->y = centred(rectangle_height(box), seed->grid.height);
}
