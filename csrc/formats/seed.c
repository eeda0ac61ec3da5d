// What the readers share: errors, cells, the rule and the comments.
#include "formats/seed.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/integer.h"
#include "base/report.h"
#include "rules/spelling.h"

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

void seed_refuse_line(parsed_seed *seed, const line_cursor *lines, const char *expected) {
    span line = span_trim(lines->line);
    seed_refuse(seed, lines->number, "'%.*s' is not %s", quoted_length(line), line.start, expected);
}

void seed_check_memory(parsed_seed *seed, bool allocated) {
    if (!allocated && seed_ok(seed)) {
        seed->status = report_error(seed->report, LIFE_NO_MEMORY, 0, NO_MEMORY_TEXT);
    }
}

void seed_note_skipped(const parsed_seed *seed, const line_cursor *lines, const char *what) {
    span line = span_trim(lines->line);
    if (seed_ok(seed)) {
        report_note(seed->report, lines->number, "skipped %s: '%.*s'", what, quoted_length(line), line.start);
    }
}

void seed_note_rest(const parsed_seed *seed, line_cursor lines, const char *what) {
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
        seed_refuse_limit(seed, line, "100,000,000 live cells: only a macrocell (.mc) holds more");
    }
}

bool seed_state_is_alive(parsed_seed *seed, int64_t state, int64_t line) {
    if (state >= seed->states) {
        seed_refuse(seed, line, "a cell is in state %" PRId64 ", but the file's rule has only %d states",
                    state, seed->states);
    } else if (state == WALL_STATE) {
        seed_refuse(seed, line,
                    "the pattern has walls (state 6, F), which two states cannot show: erase them");
    }
    return state % 2 == 1;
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
        seed_refuse_limit(seed, line, "10^18 cells across: only a macrocell (.mc) holds more");
    }
}

// ---- The rule and the generation ----

// Golly needs no blank after it.
bool take_rule_tag(span *line) {
    span rule = *line;
    bool is_tagged = take_prefix(&rule, "#R");
    bool found = is_tagged && (take_blanks(&rule) ||
                               (is_one_of(first_byte(rule), "BbSs012345678/") && span_has(rule, '/')));
    *line = found ? rule : *line;
    return found;
}

// A part of the rule that does not run here does no harm if the request overrides it.
void seed_read_rule(parsed_seed *seed, span text, int64_t line) {
    rule_parts parts = rule_split(text);
    life_report fault = {0};
    life_status status = LIFE_OK;
    const char *option = "--rule";
    if (seed->request->rule == NULL && !span_is_empty(parts.rule)) {
        status = rule_parse_automaton(parts.rule, &seed->rule, &fault);
    }
    if (status == LIFE_OK) {
        status = grid_parse(parts.grid, &seed->grid, &fault);
        status = seed->asked.edges == LIFE_EDGES_UNSET ? status : LIFE_OK;
        option = "--edges";
    }
    seed->has_rule = seed->has_rule || !span_is_empty(parts.rule);
    seed->states = rule_states(parts.rule);
    if (status != LIFE_OK && seed_ok(seed)) {
        seed->status =
            report_error(seed->report, status, line, "%s (%s overrides the file)", fault.error, option);
    }
    if (seed->states > LIFE_STATES && seed_ok(seed)) {
        report_note(seed->report, line,
                    "%.*s is read as two states: odd states are alive, and marks are dropped",
                    quoted_length(parts.rule), parts.rule.start);
    }
}

// What a comment such as `!Rule: B36/S23` or `#R HighLife` gives as the rule; empty if nothing, or Life.
static span rule_named_by(span line) {
    bool is_comment = has_comment_mark(line) || first_byte(line) == '%' || starts_with(line, "//");
    bool is_named = take_rule_tag(&line);
    if (is_comment && !is_named) {
        line.start += starts_with(line, "//") || starts_with(line, "#C") || starts_with(line, "#D") ? 2 : 1;
        take_blanks(&line);
        is_named = take_prefix(&line, "Rule") && !is_letter(first_byte(line));
        take_blanks(&line);
    }
    automaton rule = {0};
    bool is_assigned = is_named && (take_byte(&line, ':') || take_byte(&line, '='));
    span text = span_trim(line);
    bool is_known = is_named && rule_parse_automaton(text, &rule, NULL) == LIFE_OK;
    return (is_known ? !automaton_is_life(&rule) : is_assigned) ? text : span_of("");
}

void seed_note_named_rule(const parsed_seed *seed, line_cursor lines) {
    bool is_sought =
        seed_ok(seed) && seed->comments.count > 0 && !seed->has_rule && seed->request->rule == NULL;
    while (is_sought && next_filled_line(&lines)) {
        span rule = rule_named_by(lines.line);
        is_sought = span_is_empty(rule);
        if (!is_sought) {
            report_note(seed->report, lines.number,
                        "a comment names the rule %.*s, but the seed runs as Life without --rule",
                        quoted_length(rule), rule.start);
        }
    }
}

void seed_read_generation(parsed_seed *seed, span *text, int64_t line) {
    take_blanks(text);
    span word = take_word(text);
    bool valid = take_big_integer(&word, &seed->generation) && span_is_empty(word);
    if (!valid || int_is_negative(seed->generation)) {
        seed_refuse(seed, line, "the generation is not a whole number from 0 up");
    }
}

// ---- The name and the comments ----

static void append(parsed_seed *seed, list *texts, span text) {
    char *added = list_extend(texts, span_length(text));
    seed_check_memory(seed, added != NULL);
    if (added != NULL) {
        memcpy(added, text.start, span_length(text));
    }
}

// Each line is stored with a \n after it.
static void add_comment(parsed_seed *seed, const char *label, span text) {
    append(seed, &seed->comments, span_of(label));
    append(seed, &seed->comments, text);
    append(seed, &seed->comments, span_of("\n"));
}

static void add_name(parsed_seed *seed, span text) {
    if (seed->name.count == 0) {
        append(seed, &seed->name, span_trim(text));
        append(seed, &seed->name, span_of("\n"));
    } else {
        add_comment(seed, "", span_trim(text));
    }
}

void seed_read_comment(parsed_seed *seed, span text) {
    if (seed->name.count == 0 && take_prefix(&text, "Name:")) {
        add_name(seed, text);
    } else {
        take_byte(&text, ' ');
        add_comment(seed, "", text);
    }
}

// Takes a tag such as `#N`, if it is a whole word.
static bool take_tag(span *line, const char *tag) {
    span ahead = *line;
    bool found = take_prefix(&ahead, tag) && (span_is_empty(ahead) || is_blank(take_character(&ahead)));
    *line = found ? ahead : *line;
    return found;
}

void seed_read_hash_line(parsed_seed *seed, span line) {
    if (take_tag(&line, "#N")) {
        add_name(seed, line);
    } else if (take_tag(&line, "#O")) {
        add_comment(seed, "Author: ", span_trim(line));
    } else if (take_tag(&line, "#D")) {
        seed_read_comment(seed, line);
    } else if (take_tag(&line, "#C") || take_tag(&line, "#") || take_byte(&line, '#')) {
        add_comment(seed, "", line);
    }
}
