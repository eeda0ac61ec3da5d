// Makes the first universe: from a file, from stdin, from pairs typed at a terminal, or at random.
#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "standalone.h"

enum { FIRST_CAPACITY = 4096 };

// ---- Reading bytes ----

typedef struct {
    input_stream *stream;
    char *bytes;
    size_t size;
    size_t capacity;
    int error;  // errno, or EFBIG past the limit
} input;

static size_t limit_of(const input *in) {
    return in->size < LIFE_MAX_SEED_BYTES / 2 ? LIFE_MAX_SEED_BYTES : life_seed_limit(in->bytes, in->size);
}

// It stops one byte past the limit, which is enough to tell that the limit was passed.
static void grow(input *in) {
    size_t doubled = in->capacity == 0 ? FIRST_CAPACITY : 2 * in->capacity;
    size_t capacity = doubled < limit_of(in) ? doubled : limit_of(in) + 1;
    char *bytes = realloc(in->bytes, capacity);
    if (bytes != NULL) {
        in->bytes = bytes;
        in->capacity = capacity;
    } else {
        in->error = ENOMEM;
    }
}

// Whether there may be more to read, and there is room for some of it.
static bool can_read(input *in) {
    if (in->error == 0 && in->stream->error != 0) {
        in->error = in->stream->error;
    } else if (in->error == 0 && in->size > limit_of(in)) {
        in->error = EFBIG;
    } else if (in->error == 0 && in->size == in->capacity) {
        grow(in);
    }
    return in->error == 0 && !in->stream->has_ended;
}

static void read_to_end(input *in) {
    while (can_read(in)) {
        in->size += input_some(in->stream, in->bytes + in->size, in->capacity - in->size);
    }
}

// Adds one line. What was typed before the shell let go of the terminal ends in \r.
static void read_line(input *in) {
    int byte = 0;
    while (byte != '\n' && byte != '\r' && byte != EOF && (in->size < in->capacity || can_read(in))) {
        byte = input_byte(in->stream);
        in->bytes[in->size] = (char)byte;
        in->size += byte != EOF;
    }
}

// Adds lines up to one that holds -1 twice, and returns where that one starts.
static size_t read_to_likely_closing(input *in) {
    size_t start = in->size;
    int minus_ones = 0;
    int byte = 0;
    while ((byte != '\n' || minus_ones < 2) && byte != EOF && (in->size < in->capacity || can_read(in))) {
        int last = byte;
        start = last == '\n' ? in->size : start;
        minus_ones = last == '\n' ? 0 : minus_ones;
        byte = input_byte(in->stream);
        minus_ones += last == '-' && byte == '1';
        in->bytes[in->size] = (char)byte;
        in->size += byte != EOF;
    }
    return start;
}

// Reads a list up to its closing `-1 -1`, and gives whether it has one. A line is tried alone first, since
// searching the whole input after each would take quadratic time.
static bool read_to_closing_pair(input *in) {
    bool closed = false;
    while (!closed && can_read(in)) {
        size_t start = read_to_likely_closing(in);
        closed =
            life_seed_end(in->bytes + start, in->size - start) > 0 && life_seed_end(in->bytes, in->size) > 0;
    }
    return closed;
}

static life_status check_input(const input *in, life_report *report) {
    life_status status = LIFE_OK;
    if (in->error == EFBIG) {
        status =
            explain(report, LIFE_TOO_BIG, "the seed is over the limit of %d MiB", LIFE_MAX_SEED_BYTES >> 20);
    } else if (in->error == ENOENT) {
        status = explain(report, LIFE_BAD_SEED, "no such file: give a path, such as patterns/glider.txt");
    } else if (in->error != 0) {
        status = explain(report, LIFE_BAD_SEED, "cannot read: %s", strerror(in->error));
    }
    return status;
}

// ---- A file, or stdin ----

static life_status load_stream(const options *chosen, input_stream *standard_input, life_report *report,
                               life_universe **out) {
    input_stream named = {0};
    input in = {.stream = chosen->file == NULL ? standard_input : &named};
    life_request request = chosen->request;
    if (chosen->file == NULL && chosen->step) {
        request.is_dialogue = read_to_closing_pair(&in);
    } else if (chosen->file == NULL) {
        read_to_end(&in);
    } else if ((in.error = file_open(chosen->file, &named.file)) == 0) {
        read_to_end(&in);
        file_close(named.file);
    }
    life_status status = check_input(&in, report);
    if (status == LIFE_OK) {
        status = load_with_rule_files(in.bytes, in.size, &request, chosen, out, report);
    }
    free(in.bytes);
    return status;
}

// ---- Typed pairs ----

static bool is_blank(const input *in) {
    size_t blanks = 0;
    while (blanks < in->size && strchr(" \t\r\n", in->bytes[blanks]) != NULL) {
        blanks++;
    }
    return blanks == in->size;
}

// Up to any comment.
static size_t count_numbers(const input *line) {
    size_t count = 0;
    bool in_number = false;
    for (size_t i = 0; i < line->size && strchr("#!/", line->bytes[i]) == NULL; i++) {
        bool at_digit = isdigit((unsigned char)line->bytes[i]);
        count += at_digit && !in_number;
        in_number = at_digit || (in_number && line->bytes[i] == '.');
    }
    return count;
}

static life_status add_pairs(const input *line, const life_request *request, life_universe *universe,
                             life_report *report) {
    if (count_numbers(line) % 2 == 1) {  // in a file, `2 3 4 5 6` is a count and two pairs
        return explain(report, LIFE_BAD_SEED, "a number has no partner: a cell is a pair, such as 3 14");
    }
    life_universe *pairs = NULL;
    life_status status = life_load(line->bytes, line->size, request, NULL, &pairs, report);
    if (status == LIFE_OK) {
        status = life_place(universe, pairs, &(life_transform){0}, report);
    }
    life_free(pairs);
    return status;
}

static void show_range(const char *name, int64_t side, const char *ending) {
    if (side != 0) {
        fprintf(stderr, "%s 0 to %" PRId64 "%s", name, side - 1, ending);
    } else {
        fprintf(stderr, "any %s%s", name, ending);
    }
}

// A bad line is refused at once, and costs nothing that was typed before it.
static life_status ask_for_pairs(life_format order, input_stream *typing, life_universe *universe,
                                 messenger *messages) {
    life_grid grid = life_get_info(universe).grid;
    life_request request = {.format = order, .width = grid.width, .height = grid.height, .is_dialogue = true};
    request.edges = grid.width == 0 || grid.height == 0 ? LIFE_EDGES_TUBE : LIFE_EDGES_UNSET;
    fprintf(stderr, "Type the live cells as `%s`: ", order == LIFE_FORMAT_XY ? "x y" : "row col");
    show_range("rows", grid.height, ", ");
    show_range("columns", grid.width, ".\n");
    fputs("End with -1 -1. To play a file instead: ./game_of_life patterns/glider.txt\n", stderr);
    input line = {.stream = typing};
    bool closed = false;
    bool typed = false;
    while (!closed && can_read(&line)) {
        line.size = 0;
        read_line(&line);
        messages->typed_line++;
        if (!is_blank(&line)) {
            life_status added = add_pairs(&line, &request, universe, &messages->report);
            closed =
                messenger_check(messages, added) == STATUS_DONE && life_seed_end(line.bytes, line.size) > 0;
            typed = typed || added == LIFE_OK;
        }
    }
    messages->typed_line = 0;
    life_status status = line.error == 0 ? LIFE_OK : check_input(&line, &messages->report);
    if (status == LIFE_OK && !typed) {
        status = explain(&messages->report, LIFE_BAD_SEED, "no pairs were typed");
    }
    free(line.bytes);
    return status;
}

// ---- A random field ----

// A value for --rng, short enough to type again.
static uint32_t fresh_rng(void) {
    return (uint32_t)(uint64_t)(life_clock() * 1e9) ^ platform_process_id() << 16;
}

static life_status fill_at_random(const options *chosen, life_universe *universe, life_report *report) {
    life_grid grid = life_get_info(universe).grid;
    life_window whole = {.width = grid.width, .height = grid.height};
    uint64_t rng = chosen->has_rng ? chosen->rng : fresh_rng();
    bool is_field = grid.width != 0 && grid.height != 0;
    if (!chosen->has_rng && is_field) {
        char note[LIFE_MESSAGE_SIZE];
        snprintf(note, sizeof note, "--rng %" PRIu64 " gives this field again", rng);
        report->note(report->context, 0, note);
    }
    return is_field ? life_fill_random(universe, &whole, chosen->density, rng, report)
                    : explain(report, LIFE_BAD_ARGUMENT,
                              "only a field can be filled at random, not a grid with an open side");
}

// ---- Choosing ----

static life_status load_empty(const options *chosen, life_report *report, life_universe **out) {
    life_request request = chosen->request;
    request.format = LIFE_FORMAT_AUTO;
    return load_with_rule_files(NULL, 0, &request, chosen, out, report);
}

static life_status load_typed(const options *chosen, input_stream *typing, messenger *messages,
                              life_universe **out) {
    life_format format = chosen->request.format == LIFE_FORMAT_AUTO && chosen->request.alive == NULL &&
                                 chosen->request.pick == 0
                             ? LIFE_FORMAT_ROWCOL
                             : chosen->request.format;
    life_status status = LIFE_OK;
    if (format == LIFE_FORMAT_ROWCOL || format == LIFE_FORMAT_XY) {
        status = load_empty(chosen, &messages->report, out);
        status = status == LIFE_OK ? ask_for_pairs(format, typing, *out, messages) : status;
    } else {
        fprintf(stderr, "Type or paste the seed, then %s.\n", platform.end_of_typing);
        status = load_stream(chosen, typing, &messages->report, out);
    }
    if (!chosen->step && !chosen->last) {
        file_drop_typed_ahead(typing->file);  // what was pasted after the seed is not keys
    }
    typing->has_ended = false;  // after Ctrl-D, --step can still read answers
    return status;
}

static life_status load(const options *chosen, input_stream *standard_input, messenger *messages,
                        life_universe **out) {
    life_status status = LIFE_OK;
    messages->source = chosen->random ? NULL : chosen->file != NULL ? chosen->file : "stdin";
    if (chosen->random) {
        status = load_empty(chosen, &messages->report, out);
        status = status == LIFE_OK ? fill_at_random(chosen, *out, &messages->report) : status;
    } else if (chosen->file == NULL && file_is_terminal(STANDARD_INPUT)) {
        status = load_typed(chosen, standard_input, messages, out);
    } else if (chosen->file != NULL && !file_exists(chosen->file) && life_is_apgcode(chosen->file)) {
        status = load_with_rule_files(chosen->file, strlen(chosen->file), &chosen->request, chosen, out,
                                      &messages->report);
    } else {
        status = load_stream(chosen, standard_input, &messages->report, out);
    }
    return status;
}

// The rule is first tried alone, so that a bad --rule is found before stdin is awaited, and is not blamed on
// a file. But a file may carry the rule that is asked for, so it is loaded all the same.
int seed_open(const options *chosen, input_stream *standard_input, messenger *messages, life_universe **out) {
    bool names_grid = chosen->request.edges != LIFE_EDGES_UNSET || chosen->request.width != 0;
    life_request rule_alone = {.rule = chosen->request.rule,
                               .edges = names_grid ? LIFE_EDGES_PLANE : LIFE_EDGES_UNSET};
    life_report report = {0};
    life_universe *trial = NULL;
    bool is_bad = rule_alone.rule != NULL &&
                  load_with_rule_files(NULL, 0, &rule_alone, chosen, &trial, &report) != LIFE_OK;
    bool asks_for_plane = !names_grid && trial != NULL && life_get_info(trial).grid.edges == LIFE_EDGES_PLANE;
    life_free(trial);
    int status = STATUS_DONE;
    if (asks_for_plane) {
        status =
            complain(STATUS_FAILED, "--rule: a size of 0 means the plane, which only `python -m life` plays");
    } else {
        life_status loaded =
            !is_bad || chosen->file != NULL ? load(chosen, standard_input, messages, out) : LIFE_BAD_RULE;
        status = is_bad && loaded != LIFE_OK && messages->report.line == 0
                     ? complain(STATUS_FAILED, "--rule: %s", report.error)
                     : messenger_check(messages, loaded);
    }
    messages->source = NULL;
    return status;
}
