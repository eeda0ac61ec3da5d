// What the readers share: errors, cells and comments.
#include "formats/seed.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/integer.h"
#include "base/report.h"

enum { WALL_STATE = 6 };

// ---- Errors and notes ----

void seed_refuse(parsed_seed *seed, int64_t line, const char *format, ...) {
    if (seed_ok(seed)) {
        char text[LIFE_MESSAGE_SIZE / 2];
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(text, sizeof text, format, arguments);
        va_end(arguments);
        seed->status = report_error(seed->report, LIFE_BAD_SEED, line, "%s", text);
    }
}

void seed_refuse_limit(parsed_seed *seed, int64_t line, const char *limit) {
    if (seed_ok(seed)) {
        seed->status =
            report_error(seed->report, LIFE_TOO_BIG, line, "the seed is over the limit of %s", limit);
    }
}

void seed_refuse_extent(parsed_seed *seed, int64_t line) {
    seed_refuse_limit(seed, line, "10^18 cells across: only a macrocell (.mc) holds more");
}

void seed_refuse_line(parsed_seed *seed, const line_cursor *lines, const char *expected) {
    span line = span_trim(lines->line);
    seed_refuse(seed, lines->number, "'%.*s' is not %s", quoted_length(line), line.start, expected);
}

void seed_check_memory(parsed_seed *seed, bool allocated) {
    if (!allocated && seed_ok(seed)) {
        seed->status = budget_explain(seed->budget, seed->report);
    }
}

void seed_note_skipped(parsed_seed *seed, const line_cursor *lines, const char *what) {
    seed->has_skipped = true;
    span line = span_trim(lines->line);
    if (seed_ok(seed)) {
        report_note(seed->report, lines->number, "skipped %s: '%.*s'", what, quoted_length(line), line.start);
    }
}

void seed_note_rest(parsed_seed *seed, line_cursor lines, const char *what) {
    bool found = false;
    while (!found && next_filled_line(&lines)) {
        found = !has_comment_mark(lines.line);
    }
    if (found) {
        seed_note_skipped(seed, &lines, what);
    }
}

// ---- Lines and cells ----

bool seed_next_line(const parsed_seed *seed, line_cursor *lines) {
    bool found = false;
    while (!found && seed_ok(seed) && next_filled_line(lines)) {
        found = lines->number > seed->last_title_line || has_comment_mark(lines->line);
    }
    return found;
}

void seed_add(parsed_seed *seed, piece cells, int64_t line) {
    seed_check_memory(seed, canvas_add(&seed->cells, cells));
    if (seed->cells.population > MAX_LISTED_CELLS) {
        seed_refuse_limit(seed, line,
                          "100,000,000 live cells: only a macrocell (.mc) or a packed PBM holds more");
    }
}

void seed_add_run(parsed_seed *seed, int64_t x, int64_t y, int64_t length, int64_t line) {
    if (length > MAX_LISTED_CELLS) {
        seed_refuse_limit(seed, line, "100,000,000 live cells in a run");
    }
    for (int64_t done = 0; done < length && seed_ok(seed); done += 64) {
        seed_add(seed, (piece){x + done, y, low_bits(length - done)}, line);
    }
}

static void meet_wall(parsed_seed *seed, int64_t line) {
    const char *asked = seed->request->rule;
    seed->has_walls = true;
    bool is_known = seed->request->known_rule != NULL;
    if (is_known || (asked != NULL && rule_marked_states(rule_split(span_of(asked)).rule) == LIFE_STATES)) {
        seed_refuse(seed, line,
                    "the pattern has walls (state 6, F), which two states cannot show: erase them, or leave "
                    "out --rule");
    }
}

uint8_t seed_state_for(parsed_seed *seed, int64_t written, int64_t line) {
    bool drops_marks = seed->marked_states != 0;
    if (written >= seed_states(seed)) {
        seed_refuse(seed, line, "a cell is in state %" PRId64 ", but %s has only %d states", written,
                    seed->request->rule != NULL && !drops_marks ? "the rule asked for" : "the file's rule",
                    seed_states(seed));
    } else if (drops_marks && written == WALL_STATE && !seed->has_walls) {
        meet_wall(seed, line);
    }
    seed->has_marks = seed->has_marks || (drops_marks && written > 1);
    return (uint8_t)(drops_marks ? written % 2 : written);
}

void seed_add_states(parsed_seed *seed, piece first, int64_t length, int64_t written, int64_t line) {
    uint8_t state = seed_state_for(seed, written, line);
    if (state > 1 && length <= MAX_LISTED_CELLS && seed_ok(seed)) {
        seed_check_memory(seed, canvas_add_states(&seed->cells, state, length));
    }
    if (state > 0) {
        seed_add_run(seed, first.x, first.y, length, line);
    }
}

void seed_locate(parsed_seed *seed, life_int x, life_int y, piece *out, int64_t line) {
    if (!seed->positioned) {
        seed->positioned = true;
        seed->x = x;
        seed->y = y;
    }
    out->x = int_clamp(int_subtract(x, seed->x), MAX_LISTED_SIDE);
    out->y = int_clamp(int_subtract(y, seed->y), MAX_LISTED_SIDE);
    if (max_i64(max_i64(out->x, -out->x), max_i64(out->y, -out->y)) == MAX_LISTED_SIDE) {
        seed_refuse_extent(seed, line);
    }
}

// ---- The name and the comments ----

static void append(parsed_seed *seed, list *texts, span text) {
    seed_check_memory(seed, list_append(texts, text.start, span_length(text)));
}

// Each line is stored with a \n after it.
void seed_add_comment(parsed_seed *seed, const char *label, span text) {
    append(seed, &seed->comments, span_of(label));
    append(seed, &seed->comments, text);
    append(seed, &seed->comments, span_of("\n"));
}

static void add_name(parsed_seed *seed, span text) {
    if (seed->name.count == 0) {
        append(seed, &seed->name, span_trim(text));
        append(seed, &seed->name, span_of("\n"));
    } else {
        seed_add_comment(seed, "", span_trim(text));
    }
}

void seed_read_comment(parsed_seed *seed, span text) {
    if (seed->name.count == 0 && take_prefix(&text, "Name:")) {
        add_name(seed, text);
    } else {
        take_byte(&text, ' ');
        seed_add_comment(seed, "", text);
    }
}

bool take_tag(span *line, const char *tag) {
    span ahead = *line;
    bool found = take_prefix(&ahead, tag) && (span_is_empty(ahead) || is_blank(take_character(&ahead)));
    *line = found ? ahead : *line;
    return found;
}

void seed_read_hash_line(parsed_seed *seed, span line) {
    if (take_tag(&line, "#N")) {
        add_name(seed, line);
    } else if (take_tag(&line, "#O")) {
        seed_add_comment(seed, "Author: ", span_trim(line));
    } else if (take_tag(&line, "#D")) {
        seed_read_comment(seed, line);
    } else if (take_tag(&line, "#C") || take_tag(&line, "#") || take_byte(&line, '#')) {
        seed_add_comment(seed, "", line);
    }
}
