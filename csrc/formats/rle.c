// Run-length encoding: `bo$2bo$3o!` under a header such as `x = 3, y = 3, rule = B3/S23`. These are the runs,
// and rle_heading.c has what stands above them.
#include <inttypes.h>
#include <string.h>

#include "base/report.h"
#include "formats/formats.h"

// ---- Reading ----

typedef struct {
    parsed_seed *seed;
    span text;
    int64_t line;
    int64_t x;
    int64_t y;
    int64_t count;  // the digits read so far; they survive a line break
    int64_t width;  // of the widest row so far
    bool ended;
    bool has_prose;  // below runs that no `!` closed
    // The first run of a letter that few programs write. Its number is 0 if there is none.
    line_cursor odd_letter;
} run_reader;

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
    bool has_runs = reader->x > 0 || reader->y > 0;
    reader->has_prose = has_runs && reader->odd_letter.number == 0 &&
                        starts_as_prose(blanks, seed_states(reader->seed) > LIFE_STATES);
}

// Golly obeys `#r` below the header, but no position there.
static void read_inner_comment(run_reader *reader, const char *start) {
    line_cursor comment = rest_of_line(reader, start);
    span text = span_trim(comment.line);
    if (starts_with(text, "#CXRLE") || is_old_position(text)) {
        seed_note_skipped(reader->seed, &comment, "a line that belongs above the header");
    } else if (span_length(text) > 1 && text.start[1] == 'r' && take_rule_tag(&text)) {
        seed_read_first_rule(reader->seed, text, comment.number);
    } else {
        seed_read_hash_line(reader->seed, text);
    }
    reader->text.start = comment.line.end;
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
        reader->width = max_i64(reader->width, reader->x);
        reader->x = 0;
        reader->y += take_run_length(reader);
    } else if (symbol == '!') {
        reader->ended = true;
    } else if (symbol == '#') {
        read_inner_comment(reader, start);
    } else if (is_letter(symbol) && seed_states(reader->seed) == LIFE_STATES) {
        reader->odd_letter =
            reader->odd_letter.number == 0 ? rest_of_line(reader, start) : reader->odd_letter;
        read_run(reader, 1);
    } else {
        refuse_runs(reader->seed, rest_of_line(reader, start));
    }
}

// After the runs, LifeWiki keeps its viewer's scripts, and older files their history.
static void keep_what_follows(parsed_seed *seed, line_cursor lines, bool is_closed) {
    seed->last_line = lines.number + 1;
    seed_note_rest(seed, lines, "the text after the runs, but kept it as a comment");
    while (seed_ok(seed) && next_filled_line(&lines)) {
        if (!is_closed && span_has(lines.line, '$') && is_line_of_runs(lines.line)) {
            seed_refuse(seed, lines.number,
                        "the runs go on below some words: remove those, or open them with #C");
        } else if (first_byte(lines.line) == '#') {
            seed_read_hash_line(seed, lines.line);
        } else if (!is_made_of(lines.line, "!")) {
            seed_add_comment(seed, "", lines.line);
        }
    }
}

// With no closing `!`, only the header can show that runs are missing.
static void check_unclosed(parsed_seed *seed, const run_reader *reader) {
    int64_t rows = reader->y + (reader->x > 0);
    int64_t columns = max_i64(reader->width, reader->x);
    if (reader->odd_letter.number != 0) {
        refuse_runs(seed, reader->odd_letter);
    } else if (reader->count > 0) {
        seed_refuse(seed, 0, "the RLE is cut short: it ends in a count, with no closing !");
    } else if (rows < seed->height || columns < seed->width) {
        bool lacks_rows = rows < seed->height;
        seed_refuse(seed, 0,
                    "the RLE is cut short: it has %" PRId64 " of its header's %" PRId64
                    " %s, and no closing !",
                    lacks_rows ? rows : columns, lacks_rows ? seed->height : seed->width,
                    lacks_rows ? "rows" : "columns");
    } else if (!reader->has_prose && (reader->x > 0 || seed->height == 0)) {
        report_note(seed->report, 0, "the RLE has no closing !");
    }
}

static void finish_runs(parsed_seed *seed, const run_reader *reader) {
    if (!reader->ended) {
        check_unclosed(seed, reader);
    } else if (reader->odd_letter.number != 0) {
        report_note(seed->report, reader->odd_letter.number,
                    "read '%c', like any letter but b, as a live cell", *reader->odd_letter.line.start);
    }
    keep_what_follows(seed, (line_cursor){reader->text, reader->line - 1, reader->text}, reader->ended);
}

void read_rle(parsed_seed *seed, line_cursor lines) {
    read_rle_heading(seed, &lines);
    run_reader reader = {.seed = seed, .text = {lines.line.start, lines.rest.end}, .line = lines.number};
    while (seed_ok(seed) && !reader.ended && !reader.has_prose && !span_is_empty(reader.text)) {
        if (reader.count == 0) {
            reader.x += seed_take_short_runs(seed, &reader.text, "bo", reader.x, reader.y, reader.line);
        }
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

// ---- Writing ----

enum { LINE_WIDTH = 70 };

typedef struct {
    output *out;
    size_t column;
    int64_t y;
    int64_t x;      // where the runs that are written end
    int64_t live;   // a run from there, held back since the next piece may go on with it
    uint8_t state;  // of that run, under a rule with many
} run_writer;

// Adds to the output a run that has been spelt at `text`, in its reserved room. If the line is full, the run
// is moved up to let a line break in.
static inline void keep_run(run_writer *writer, char *text, size_t size) {
    writer->column += size;
    if (writer->column > LINE_WIDTH) {
        memmove(text + 1, text, size);
        text[0] = '\n';
        writer->column = size++;
    }
    writer->out->used += size;
}

// A length of 0 writes nothing.
static void put_run(run_writer *writer, int64_t length, char symbol) {
    char *text = output_reserve(writer->out);
    size_t size = length > 1;
    text[0] = (char)('0' + length % 10);
    if (length > 9) {
        size = format_count(text, (uint64_t)length);
    }
    text[size] = symbol;
    keep_run(writer, text, size + (length > 0));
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

static void put_bits(run_writer *writer, const snapshot *saved) {
    piece_cursor cursor = {.saved = saved};
    for (piece cells; output_ok(writer->out) && next_piece(&cursor, &cells);) {
        put_piece(writer, cells);
    }
    put_held_run(writer);
}

// A state's two letters stay on one line with their count.
static void put_state_run(run_writer *writer, int64_t length, int state) {
    char *text = output_reserve(writer->out);
    size_t size = length > 1 ? format_count(text, (uint64_t)length) : 0;
    text[size] = (char)('o' + (state - 1) / LETTER_STATES);
    size += state > LETTER_STATES;
    text[size] = state == 0 ? '.' : (char)('A' + (state - 1) % LETTER_STATES);
    keep_run(writer, text, length > 0 ? size + 1 : 0);
    writer->x += length;
}

// Ends the run that is held, and starts one at this cell.
static void start_state_run(run_writer *writer, int64_t x, int64_t y, uint8_t state) {
    put_state_run(writer, writer->live, writer->state);
    if (y > writer->y) {
        put_run(writer, y - writer->y, '$');
        writer->y = y;
        writer->x = 0;
    }
    put_state_run(writer, x - writer->x, 0);
    writer->live = 0;
    writer->state = state;
}

static void put_states(run_writer *writer, const snapshot *saved) {
    piece_cursor cursor = {.saved = saved};
    for (piece cells; output_ok(writer->out) && next_piece(&cursor, &cells);) {
        for (uint64_t bits = cells.bits; bits != 0; bits &= bits - 1) {
            int n = __builtin_ctzll(bits);
            if (cells.y > writer->y || cells.x + n > writer->x + writer->live ||
                cursor.states[n] != writer->state) {
                start_state_run(writer, cells.x + n, cells.y, cursor.states[n]);
            }
            writer->live++;
        }
    }
    put_state_run(writer, writer->live, writer->state);
}

void write_rle(output *out, const snapshot *saved) {
    write_rle_heading(out, saved);
    run_writer writer = {.out = out};
    (saved->has_states ? put_states : put_bits)(&writer, saved);
    put_run(&writer, 1, '!');
    put_byte(out, '\n');
    if (rule_is_users_own(saved->rule)) {
        put_text(out, rule_file_text(saved->rule));
    }
}
