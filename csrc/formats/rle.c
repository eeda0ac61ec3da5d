// Run-length encoding: `bo$2bo$3o!` under a header such as `x = 3, y = 3, rule = B3/S23`.
#include "base/integer.h"
#include "base/report.h"
#include "formats/readers.h"
#include "formats/rle_heading.h"
#include "formats/seed_rule.h"

typedef struct {
    parsed_seed *seed;
    span text;
    int64_t line;
    int64_t x;
    int64_t y;
    int64_t count;  // the digits read so far; they survive a line break
    bool ended;
    line_cursor
        odd_letter;  // the first run of a letter that few programs write; its number is 0 if there is none
} run_reader;

static bool is_plain(uint32_t byte) { return is_digit(byte) | (byte == 'b') | (byte == 'o'); }

// Reads `b` and `o` runs while they fit in one word. Nearly all of a large file passes through here, in an
// order that no processor can predict, so the loop's body has no branch.
static void read_short_runs(run_reader *reader) {
    const char *at = reader->text.start;
    uint64_t count = (uint64_t)reader->count;
    uint64_t width = 0;
    uint64_t bits = 0;
    for (; at < reader->text.end && width + count < 63 && is_plain((uint8_t)*at); at++) {
        uint64_t byte = (uint8_t)*at;
        uint64_t if_digit = (byte >> 6) - 1;  // of the three, only digits are below 64
        uint64_t if_alive = -(byte & 1);      // and of the letters, only `o` is odd
        uint64_t length = (count + (count == 0)) & ~if_digit;
        bits |= (((UINT64_C(1) << length) - 1) & if_alive) << width;
        width += length;
        count = (count * 10 + byte - '0') & if_digit;
    }
    seed_add(reader->seed, (piece){reader->x, reader->y, bits}, reader->line);
    reader->x += (int64_t)width;
    reader->count = (int64_t)count;
    reader->text.start = at;
}

static int64_t take_run_length(run_reader *reader) {
    int64_t length = max_i64(reader->count, 1);
    reader->count = 0;
    return length;
}

static void read_run(run_reader *reader, int state) {
    int64_t length = take_run_length(reader);
    seed_add_states(reader->seed, (piece){reader->x, reader->y, 1}, length, state, reader->line);
    reader->x += length;
}

// The state that a symbol starts, or -1. With no capital after them, `p` to `y` are live cells.
static int take_state(uint32_t symbol, span *text) {
    int state = -1;
    if (symbol == 'b' || symbol == '.') {
        state = 0;
    } else if (symbol - 'A' < LETTER_STATES) {
        state = (int)(symbol - 'A') + 1;
    } else if (symbol >= 'p' && symbol <= 'y' && first_byte(*text) - 'A' < LETTER_STATES) {
        state = (int)(symbol - 'o') * LETTER_STATES + (int)(take_character(text) - 'A') + 1;
    } else if (symbol >= 'o' && symbol <= 'y') {
        state = 1;
    }
    return state;
}

// The rest of the reader's line, as the line of a cursor.
static line_cursor rest_of_line(const run_reader *reader, const char *start) {
    line_cursor lines = lines_of((span){start, reader->text.end});
    next_line(&lines);
    lines.number = reader->line;
    return lines;
}

// Programs disagree on `3 o`, so blanks may follow a count only at the end or start of a line.
static void read_blanks(run_reader *reader, const char *start) {
    span blanks = {start, reader->text.end};
    take_blanks(&blanks);
    reader->text.start = blanks.start;
    int64_t line = reader->line;
    for (const char *at = start; at < blanks.start; at++) {
        reader->line += *at == '\n' || (*at == '\r' && (at + 1 == blanks.end || at[1] != '\n'));
    }
    if (reader->count > 0 && reader->line == line && !span_is_empty(blanks)) {
        seed_refuse(reader->seed, line,
                    "a space follows a count, which programs read differently: remove it");
    }
}

// Golly obeys `#r` below the header, but no position there.
static void read_remark(run_reader *reader, const char *start) {
    line_cursor remark = rest_of_line(reader, start);
    span text = span_trim(remark.line);
    if (starts_with(text, "#CXRLE") || is_old_position(text)) {
        seed_note_skipped(reader->seed, &remark, "a line that belongs above the header");
    } else if (span_length(text) > 1 && text.start[1] == 'r' && take_rule_tag(&text)) {
        seed_read_first_rule(reader->seed, text, remark.number);
    } else {
        seed_read_hash_line(reader->seed, text);
    }
    reader->text.start = remark.line.end;
}

static void refuse_runs(parsed_seed *seed, line_cursor rest) {
    seed_refuse_line(seed, &rest,
                     seed_states(seed) == LIFE_STATES
                         ? "RLE, whose runs are counts, b, o and $, closed by !"
                         : "RLE, whose runs are counts, states such as . A and pA, and $, closed by !");
}

static void read_symbol(run_reader *reader) {
    const char *start = reader->text.start;
    uint32_t symbol = take_character(&reader->text);
    int state = take_state(symbol, &reader->text);
    if (state >= 0) {
        read_run(reader, state);
    } else if (is_digit(symbol)) {
        reader->count = min_i64(reader->count, MAX_LISTED_SIDE / 5) * 10 + (symbol - '0');
    } else if (is_blank(symbol)) {
        read_blanks(reader, start);
    } else if (symbol == '$') {
        reader->x = 0;
        reader->y += take_run_length(reader);
    } else if (symbol == '!') {
        reader->ended = true;
    } else if (symbol == '#') {
        read_remark(reader, start);
    } else if (is_letter(symbol) && seed_states(reader->seed) == LIFE_STATES) {
        reader->odd_letter =
            reader->odd_letter.number == 0 ? rest_of_line(reader, start) : reader->odd_letter;
        read_run(reader, 1);
    } else {
        refuse_runs(reader->seed, rest_of_line(reader, start));
    }
}

// LifeWiki keeps its viewer's scripts there, and older files their history.
static void keep_what_follows(parsed_seed *seed, line_cursor lines) {
    seed->last_line = lines.number + 1;
    seed_note_rest(seed, lines, "the text after the closing !, but kept it as a comment");
    while (seed_ok(seed) && next_filled_line(&lines)) {
        if (first_byte(lines.line) == '#') {
            seed_read_hash_line(seed, lines.line);
        } else if (!is_made_of(lines.line, "!")) {
            seed_add_comment(seed, "", lines.line);
        }
    }
}

// With no closing `!`, odd letters are more likely words below the pattern.
static void finish_runs(parsed_seed *seed, const run_reader *reader) {
    if (reader->odd_letter.number != 0 && !reader->ended) {
        refuse_runs(seed, reader->odd_letter);
    } else if (reader->odd_letter.number != 0) {
        report_note(seed->report, reader->odd_letter.number,
                    "read '%c', like any letter but b, as a live cell", *reader->odd_letter.line.start);
    }
    if (reader->ended) {
        keep_what_follows(seed, (line_cursor){reader->text, reader->line - 1, reader->text});
    } else if (seed_ok(seed)) {
        report_note(seed->report, 0, "the RLE has no closing !, so it may have been cut short");
    }
}

void read_rle(parsed_seed *seed, line_cursor lines) {
    read_rle_heading(seed, &lines);
    run_reader reader = {.seed = seed, .text = {lines.line.start, lines.rest.end}, .line = lines.number};
    while (seed_ok(seed) && !reader.ended && !span_is_empty(reader.text)) {
        read_short_runs(&reader);
        if (!span_is_empty(reader.text)) {
            read_symbol(&reader);
        }
        if (max_i64(reader.x, reader.y + 1) > MAX_LISTED_SIDE) {
            seed_refuse_extent(seed, reader.line);
        }
    }
    if (seed_ok(seed)) {
        finish_runs(seed, &reader);
    }
}
