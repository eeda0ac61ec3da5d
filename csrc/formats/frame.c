#include "formats/frame.h"

#include "formats/frame_header.h"
#include "formats/readers.h"

// The last stands for all the states from its own up.
static const char SYMBOLS[] = "-#23456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz?";
enum { LAST_SYMBOL = sizeof SYMBOLS - 2 };

char frame_symbol(int state) { return SYMBOLS[state < LAST_SYMBOL ? state : LAST_SYMBOL]; }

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

// Moves to the next row, if there is one. `width` is 0 until the first. A row may have been cut short, but a
// word below the frame is none.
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

// Gives how many cells it shows in other states than 0.
static int64_t read_row(parsed_seed *seed, const line_cursor *lines, int64_t y) {
    const char *alive = seed->request->alive;
    int64_t population = 0;
    for (const char *at = lines->line.start; at < lines->line.end && seed_ok(seed); at++) {
        int64_t state = alive != NULL ? is_one_of((uint8_t)*at, alive) : strchr(SYMBOLS, *at) - SYMBOLS;
        if (state > 1 && seed_states(seed) == LIFE_STATES) {
            seed_refuse(seed, lines->number,
                        "in a frame, '%c' is a state above 1: give its rule with --rule, or else --alive",
                        *at);
        } else if (state == LAST_SYMBOL) {
            seed_refuse(seed, lines->number, "in a frame, '?' is any state from %d up: only RLE says which",
                        LAST_SYMBOL);
        }
        seed_add_states(seed, (piece){at - lines->line.start, y, 1}, 1, state, lines->number);
        population += state != 0;
    }
    return population;
}

static void read_state_frame(parsed_seed *seed, line_cursor lines) {
    line_cursor first = lines;
    find_header(&lines);
    if (next_filled_line(&first) && first.number != lines.number) {
        seed_note_skipped(seed, &first, "the text above the frame");
    }
    life_int stated = read_frame_header(seed, &lines);
    int64_t population = 0;
    seed->width = seed->height = 0;
    while (seed_ok(seed) && next_row(&lines, &seed->width)) {
        population += read_row(seed, &lines, seed->height++);
    }
    line_cursor second = lines;
    if (find_header(&second)) {
        refuse_second_frame(seed, second.number);
    }
    seed_note_rest(seed, lines, "the text below the rows");
    note_frame_population(seed, stated, population);
    seed->format = LIFE_FORMAT_BOARD;
    seed->is_whole_field = true;
}

void read_frame(parsed_seed *seed, line_cursor lines) {
    (is_state_frame(lines) ? read_state_frame : read_board)(seed, lines);
}
