// Frames, which the players print: a line such as `Generation 4, population 5, rule B3/S23:P25,10`, a symbol
// for every cell, and seldom some settings. Boards and .cells are drawn in the same way, so they are written
// here too. boards/ reads those, and any frame of the states 0 and 1 alone.
#include <inttypes.h>
#include <string.h>

#include "formats/formats.h"

// Each state's symbol. The last stands for all the states from its own up.
static const char SYMBOLS[] = "-#23456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz?";
enum { LAST_SYMBOL = sizeof SYMBOLS - 2 };
static const char HIGH_STATES[] = "!States:";  // opens the line that lists those

// ---- The first line ----

bool is_frame_header(span line) {
    life_int number;
    return take_prefix(&line, "Generation ") && take_big_integer(&line, &number) &&
           starts_with(line, ", population ");
}

life_int read_frame_header(parsed_seed *seed, const line_cursor *lines) {
    span text = span_trim(lines->line);
    take_prefix(&text, "Generation ");
    span rest = {text.start + strcspn(text.start, ","), text.end};  // the header has a comma
    life_int population = {{0}};
    text.end = rest.start;
    take_prefix(&rest, ", population ");
    take_big_integer(&rest, &population);
    seed_read_generation(seed, &text, lines->number);
    if (take_prefix(&rest, ", rule ")) {
        seed_read_rule(seed, rest, lines->number);
    }
    seed->is_frame = true;
    return population;
}

void refuse_second_frame(parsed_seed *seed, int64_t line) {
    seed_refuse(seed, line, "a second frame starts here, and a seed is one: keep only one");
}

// More cells than it says have been drawn in.
void check_frame_population(parsed_seed *seed, life_int stated, int64_t counted) {
    if (int_compare(stated, life_int_of(counted)) > 0) {
        seed_refuse(seed, 0,
                    "the frame's rows hold only %" PRId64
                    " live cells: it is cut short, or its first line needs correcting",
                    counted);
    }
}

// ---- Reading states ----

static bool find_header(line_cursor *lines) {
    bool found = false;
    while (!found && next_filled_line(lines)) {
        found = is_frame_header(lines->line);
    }
    return found;
}

// A quick look that clears every row of a two-state frame.
static bool has_other_symbols(span row) {
    int found = 0;
    for (const char *at = row.start; at < row.end; at++) {
        found |= (*at != '-') & (*at != '#');
    }
    return found != 0;
}

// Moves to the next row, if there is one. `width` is 0 until the first. A line of another length is a row
// only if it has a dead cell: it may be one that was cut short, but otherwise it is a word below the frame.
static bool next_row(line_cursor *lines, int64_t *width) {
    line_cursor ahead = *lines;
    bool found = next_filled_line(&ahead) &&
                 (!has_other_symbols(ahead.line) || is_made_of(ahead.line, SYMBOLS)) &&
                 (*width == 0 || (int64_t)span_length(ahead.line) == *width || span_has(ahead.line, '-'));
    if (found) {
        *width = max_i64(*width, (int64_t)span_length(ahead.line));
        *lines = ahead;
    }
    return found;
}

bool is_state_frame(line_cursor lines) {
    bool has_header = find_header(&lines);
    bool found = false;
    for (int64_t width = 0; has_header && !found && next_row(&lines, &width);) {
        found = has_other_symbols(lines.line);
    }
    return found;
}

typedef struct {
    parsed_seed *seed;
    span high_states;  // the numbers of those cells that are shown as `?`, and are still to come
    bool has_marks;    // so that only odd states count in the population
    int64_t population;
} frame_reader;

static span find_high_states(line_cursor lines) {
    bool found = false;
    while (!found && next_filled_line(&lines)) {
        found = take_prefix(&lines.line, HIGH_STATES);
    }
    return found ? lines.line : span_of("");
}

static int64_t read_state(frame_reader *reader, char symbol, int64_t line) {
    parsed_seed *seed = reader->seed;
    int64_t state = strchr(SYMBOLS, symbol) - SYMBOLS;
    bool has_number = state != LAST_SYMBOL ||
                      (take_blanks(&reader->high_states) && take_count(&reader->high_states, &state));
    reader->population += reader->has_marks ? state % 2 : state != 0;
    if (seed->request->alive != NULL) {
        state = is_one_of((uint8_t)symbol, seed->request->alive);
    } else if (state > 1 && seed_states(seed) == LIFE_STATES) {
        seed_refuse(seed, line,
                    "in a frame, '%c' is a state above 1: give its rule with --rule, or else --alive",
                    symbol);
    } else if (!has_number) {
        seed_refuse(seed, line,
                    "in a frame, '?' is any state from %d up, and no line below the rows says which",
                    LAST_SYMBOL);
    }
    return state;
}

static void read_rows(frame_reader *reader, line_cursor *lines) {
    parsed_seed *seed = reader->seed;
    seed->width = 0;
    for (seed->height = 0; seed_ok(seed) && next_row(lines, &seed->width); seed->height++) {
        if ((int64_t)span_length(lines->line) < seed->width) {
            seed_refuse(seed, lines->number, "the frame's row is cut short");
        }
        for (const char *at = lines->line.start; at < lines->line.end && seed_ok(seed); at++) {
            piece cell = {at - lines->line.start, seed->height, 1};
            seed_add_states(seed, cell, 1, read_state(reader, *at, lines->number), lines->number);
        }
    }
}

void read_state_frame(parsed_seed *seed, line_cursor lines) {
    line_cursor first = lines;
    find_header(&lines);
    if (next_filled_line(&first) && first.number != lines.number) {
        seed_note_skipped(seed, &first, "the text above the frame");
    }
    life_int stated = read_frame_header(seed, &lines);
    frame_reader reader = {seed, find_high_states(lines), rule_marked_states(seed->spelt) > LIFE_STATES, 0};
    read_rows(&reader, &lines);
    seed_note_rest(seed, lines, "the text below the rows");
    while (seed_ok(seed) && next_filled_line(&lines)) {
        if (is_frame_header(lines.line)) {
            refuse_second_frame(seed, lines.number);
        } else if (has_comment_mark(lines.line) && !starts_with(lines.line, HIGH_STATES)) {
            seed_read_hash_line(seed, lines.line);
        }
    }
    check_frame_population(seed, stated, reader.population);
    seed->format = LIFE_FORMAT_BOARD;
    seed->is_rectangle = true;
}

// ---- Writing ----

static void put_states(output *out, const uint8_t *states, int64_t count) {
    for (int64_t i = 0; i < count; i++) {
        put_byte(out, SYMBOLS[min_i64(states[i], LAST_SYMBOL)]);
    }
}

static void put_rows(output *out, const snapshot *saved, const char *symbols) {
    piece_cursor cursor = {.saved = saved};
    piece next = {0};
    bool has_next = next_piece(&cursor, &next);
    for (int64_t y = 0; y < saved->height && output_ok(out); y++) {
        int64_t x = 0;
        for (; has_next && next.y == y; has_next = next_piece(&cursor, &next)) {
            put_repeated(out, symbols[0], next.x - x);
            x = min_i64(next.x + 64, saved->width);
            if (cursor.states != NULL) {
                put_states(out, cursor.states, x - next.x);
            } else {
                put_cells(out, next.bits, x - next.x, symbols);
            }
        }
        put_repeated(out, symbols[0], saved->width - x);
        put_byte(out, '\n');
    }
}

// A picture enlarges the default field by itself, but only a size line makes a smaller one.
void write_board(output *out, const snapshot *saved) {
    bool is_field = grid_is_field(saved->grid);
    put_description(out, saved);
    put_commented_rule_file(out, saved);
    if (is_field && (saved->width < LIFE_DEFAULT_WIDTH || saved->height < LIFE_DEFAULT_HEIGHT)) {
        put_pair(out, "", life_int_of(saved->height), " ", life_int_of(saved->width));
        put_byte(out, '\n');
    }
    put_rows(out, saved, "-#");
    // A reader takes a lone row of 2,000 cells for the default field, with its line breaks lost.
    bool would_be_folded = saved->height == 1 && saved->width == LIFE_DEFAULT_WIDTH * LIFE_DEFAULT_HEIGHT;
    if (!is_field && (saved->height == 0 || would_be_folded)) {
        put_text(out, "-\n");
    }
}

// The opening comment is what tells .cells from a board.
void write_cells(output *out, const snapshot *saved) {
    if (saved->info.name[0] == '\0') {
        put_text(out, "!Name:\n");
    }
    put_description(out, saved);
    put_commented_rule_file(out, saved);
    put_rows(out, saved, ".O");
    put_text(out, saved->height == 0 ? ".\n" : "");
}

static void put_high_states(output *out, const snapshot *saved) {
    piece_cursor cursor = {.saved = saved};
    bool has_any = false;
    for (piece cells; output_ok(out) && next_piece(&cursor, &cells);) {
        for (int n = 0; n < used_width(cells.bits); n++) {
            if (cursor.states[n] >= LAST_SYMBOL) {
                put_text(out, has_any ? "" : HIGH_STATES);
                put_byte(out, ' ');
                put_number(out, cursor.states[n]);
                has_any = true;
            }
        }
    }
    put_text(out, has_any ? "\n" : "");
}

void write_frame(output *out, const snapshot *saved) {
    const life_grid usual = grid_usual(LIFE_EDGES_TORUS);
    put_pair(out, "Generation ", saved->generation, ", population ", saved->population);
    if (rule_is_life(saved->rule) && grids_are_same(saved->grid, &usual)) {
        put_byte(out, '\n');
    } else {
        put_text(out, ", rule ");
        put_rule(out, saved);
    }
    put_rows(out, saved, "-#");
    if (saved->rule->states > LAST_SYMBOL) {
        put_high_states(out, saved);
    }
    put_settings(out, saved);
}
