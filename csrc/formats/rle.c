// Run-length encoding: `bo$2bo$3o!` under a header such as `x = 3, y = 3, rule = B3/S23`.
#include <string.h>

#include "base/integer.h"
#include "base/report.h"
#include "cells/bitmap.h"
#include "formats/readers.h"
#include "formats/writers.h"

enum { LETTER_STATES = 24, LINE_WIDTH = 70 };

// ---- The header ----

// Takes `key =`, and any comma before it.
static bool take_key(span *line, const char *key) {
    span ahead = *line;
    take_blanks(&ahead);
    take_byte(&ahead, ',');
    take_blanks(&ahead);
    bool found = take_prefix(&ahead, key);
    take_blanks(&ahead);
    found = found && take_byte(&ahead, '=');
    take_blanks(&ahead);
    *line = found ? ahead : *line;
    return found;
}

bool is_rle_header(span line) {
    int64_t width = 0;
    return is_one_of(first_byte(line), "xX") && take_key(&line, "x") && take_integer(&line, &width);
}

// Whether a line holds nothing but two-state runs, up to any `!`.
static bool is_runs(span line) {
    do {
        take_blanks(&line);
    } while (is_one_of(first_byte(line), "0123456789bo$") && take_character(&line));
    return span_is_empty(line) || first_byte(line) == '!';
}

bool is_rle_body(line_cursor lines) {
    bool valid = true;
    bool has_cells = false;
    bool has_rows = false;
    bool ended = false;
    while (valid && !ended && next_filled_line(&lines)) {
        if (first_byte(lines.line) != '#' && (has_cells || first_byte(lines.line) != '!')) {
            valid = is_runs(lines.line) && (first_byte(lines.line) != '!' || span_length(lines.line) == 1);
            has_cells = has_cells || span_has(lines.line, 'o') || span_has(lines.line, 'b');
            has_rows = has_rows || span_has(lines.line, '$');
            ended = span_has(lines.line, '!');
        }
    }
    return valid && has_cells && (has_rows || ended);
}

// Where the runs start on a header's line: a paste may have joined the lines into one.
static const char *find_runs(span text) {
    take_word(&text);
    take_blanks(&text);
    bool found = is_runs(text) && (span_has(text, '!') || span_has(text, '$'));
    return found ? text.start : text.end;
}

// A rule such as `B3/S23` ends at a blank, and other keys may follow it. A name may have blanks in it.
static span rule_in(const parsed_seed *seed, span text, int64_t line) {
    span rest = span_trim(text);
    span word = take_word(&rest);
    take_blanks(&rest);
    bool is_whole = span_has(word, '/') && word.end[-1] != '/';
    bool is_followed = is_whole && span_length(rest) > 1 && !is_one_of(first_byte(rest), ":0123456789");
    if (is_followed) {
        seed_note_skipped(seed, &(line_cursor){rest, line, rest}, "the text after the rule");
    }
    span rule = is_followed ? word : span_trim(text);
    rule.end -= !span_is_empty(rule) && rule.end[-1] == ',';
    return rule;
}

// Gives the rule, and leaves `lines` where the runs start.
static span read_header(parsed_seed *seed, line_cursor *lines) {
    span rest = lines->line;
    bool valid = take_key(&rest, "x") && take_integer(&rest, &seed->width) && take_key(&rest, "y") &&
                 take_integer(&rest, &seed->height);
    bool has_rule = take_key(&rest, "rule");
    if (!has_rule) {
        take_byte(&rest, ',');
    }
    const char *runs = find_runs(rest);
    span rule = rule_in(seed, (span){rest.start, runs}, lines->number);
    if (!valid || (!has_rule && !span_is_empty(rule))) {
        seed_refuse_line(seed, lines, "an RLE header, such as x = 3, y = 3, rule = B3/S23");
    }
    lines->line.start = runs;
    return rule;
}

static void read_position(parsed_seed *seed, span *text, int64_t line) {
    seed->positioned = take_big_integer(text, &seed->x) && take_byte(text, ',');
    take_blanks(text);
    span word = take_word(text);
    if (!seed->positioned || !take_big_integer(&word, &seed->y) || !span_is_empty(word)) {
        seed_refuse(seed, line, "the position is not two whole numbers, as in Pos=-5,7");
    }
}

static void read_extension(parsed_seed *seed, span text, int64_t line) {
    while (seed_ok(seed) && take_blanks(&text)) {
        if (take_key(&text, "Pos")) {
            read_position(seed, &text, line);
        } else if (take_key(&text, "Gen")) {
            seed_read_generation(seed, &text, line);
        } else {
            take_word(&text);
        }
    }
}

// Golly ignores `#P x y` and `#R x y`, which other programs write for a position.
static bool is_old_position(span line) {
    int64_t number = 0;
    return (take_prefix(&line, "#P") || take_prefix(&line, "#R")) && take_blanks(&line) &&
           take_integer(&line, &number) && take_blanks(&line) && take_integer(&line, &number);
}

// Reads all that stands above the runs, and leaves `lines` where they start.
static void read_heading(parsed_seed *seed, line_cursor *lines) {
    line_cursor rule = lines_of(span_of(""));
    while (seed_next_line(seed, lines) && has_comment_mark(lines->line)) {
        span text = lines->line;
        if (take_prefix(&text, "#CXRLE")) {
            read_extension(seed, text, lines->number);
        } else if (is_old_position(text)) {
            seed_note_skipped(seed, lines, "a position that is not in a #CXRLE line, as Golly does");
        } else if (take_rule_tag(&text)) {
            rule = (line_cursor){text, lines->number, text};
        } else if (first_byte(lines->line) == '!') {
            seed_read_comment(seed, (span){lines->line.start + 1, lines->line.end});
        } else {
            seed_read_hash_line(seed, lines->line);
        }
        lines->line.start = lines->line.end;
    }
    span header_rule = is_rle_header(lines->line) ? read_header(seed, lines) : span_of("");
    if (!span_is_empty(header_rule)) {
        seed_read_rule(seed, header_rule, lines->number);
    } else {
        seed_read_rule(seed, rule.line, rule.number);
    }
}

// ---- Reading runs ----

typedef struct {
    parsed_seed *seed;
    span text;
    int64_t line;
    int64_t x;
    int64_t y;
    int64_t count;  // the digits read so far; they survive a line break
    bool ended;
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
    parsed_seed *seed = reader->seed;
    int64_t length = take_run_length(reader);
    bool alive = seed_state_is_alive(seed, state, reader->line);
    if (alive && length > MAX_LISTED_CELLS) {
        seed_refuse_limit(seed, reader->line, "100,000,000 live cells in a run");
    }
    for (int64_t done = 0; alive && done < length && seed_ok(seed); done += 64) {
        seed_add(seed, (piece){reader->x + done, reader->y, low_bits(length - done)}, reader->line);
    }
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
        seed_read_rule(reader->seed, text, remark.number);
    } else {
        seed_read_hash_line(reader->seed, text);
    }
    reader->text.start = remark.line.end;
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
    } else {
        line_cursor rest = rest_of_line(reader, start);
        seed_refuse_line(reader->seed, &rest, "RLE, whose runs are counts, b, o and $, closed by !");
    }
}

void read_rle(parsed_seed *seed, line_cursor lines) {
    read_heading(seed, &lines);
    run_reader reader = {.seed = seed, .text = {lines.line.start, lines.rest.end}, .line = lines.number};
    while (seed_ok(seed) && !reader.ended && !span_is_empty(reader.text)) {
        read_short_runs(&reader);
        if (!span_is_empty(reader.text)) {
            read_symbol(&reader);
        }
        if (max_i64(reader.x, reader.y + 1) > MAX_LISTED_SIDE) {
            seed_refuse_limit(seed, reader.line, "10^18 cells across: only a macrocell (.mc) holds more");
        }
    }
    if (reader.ended) {
        seed_note_rest(seed, (line_cursor){reader.text, reader.line - 1, reader.text},
                       "the text after the closing !");
    } else if (seed_ok(seed)) {
        report_note(seed->report, 0, "the RLE has no closing !, so it may have been cut short");
    }
}

// ---- Writing ----

typedef struct {
    output *out;
    size_t column;
    int64_t y;
    int64_t x;     // where the runs that are written end
    int64_t live;  // a run from there, held back since the next piece may go on with it
} run_writer;

static void put_run(run_writer *writer, int64_t length, char symbol) {
    char *text = output_reserve(writer->out);
    size_t size = length > 1;
    text[0] = (char)('0' + length % 10);
    if (length > 9) {
        size = format_count(text, (uint64_t)length);
    }
    text[size] = symbol;
    size += length > 0;
    writer->column += size;
    if (writer->column > LINE_WIDTH) {
        memmove(text + 1, text, size);
        text[0] = '\n';
        writer->column = size++;
    }
    writer->out->used += size;
}

static void put_held_run(run_writer *writer) {
    put_run(writer, writer->live, 'o');
    writer->x += writer->live;
    writer->live = 0;
}

static void put_piece(run_writer *writer, piece cells) {
    if (cells.y > writer->y) {
        put_held_run(writer);
        put_run(writer, cells.y - writer->y, '$');
        writer->y = cells.y;
        writer->x = 0;
    }
    uint64_t firsts = cells.bits & ~(cells.bits << 1);
    uint64_t lasts = cells.bits & ~(cells.bits >> 1);
    for (; firsts != 0; firsts &= firsts - 1, lasts &= lasts - 1) {
        int64_t start = cells.x + __builtin_ctzll(firsts);
        if (start > writer->x + writer->live) {
            put_held_run(writer);
            put_run(writer, start - writer->x, 'b');
            writer->x = start;
        }
        writer->live = cells.x + __builtin_ctzll(lasts) + 1 - writer->x;
    }
}

static void put_extension(output *out, const snapshot *saved) {
    bool is_plane = grid_is_plane(saved->grid);
    bool has_generation = !int_is_zero(saved->info.generation);
    if (!is_plane || has_generation || !int_is_zero(saved->x) || !int_is_zero(saved->y)) {
        put_text(out, "#CXRLE Pos=");
        put_big_number(out, saved->x);
        put_byte(out, ',');
        put_big_number(out, saved->y);
        if (has_generation) {
            put_text(out, " Gen=");
            put_big_number(out, saved->info.generation);
        }
        put_byte(out, '\n');
    }
}

void write_rle(output *out, const snapshot *saved) {
    put_extension(out, saved);
    put_description(out, &saved->info, &(text_marks){"#N ", "#C ", "#O "});
    put_text(out, "x = ");
    put_number(out, saved->width);
    put_text(out, ", y = ");
    put_number(out, saved->height);
    put_text(out, ", rule = ");
    put_rule(out, saved);
    put_byte(out, '\n');
    run_writer writer = {.out = out};
    const piece *pieces = saved->cells.pieces.items;
    for (size_t i = 0; i < saved->cells.pieces.count && output_ok(out); i++) {
        put_piece(&writer, pieces[i]);
    }
    put_held_run(&writer);
    put_run(&writer, 1, '!');
    put_byte(out, '\n');
}
