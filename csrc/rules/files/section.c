#include "rules/files/section.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/report.h"

static span without_comment(span line) {
    const char *comment = memchr(line.start, '#', span_length(line));
    return comment == NULL ? line : span_trim((span){line.start, comment});
}

section section_named(span text, const char *heading) {
    section reader = {.lines = lines_of(text), .rest = {text.end, text.end}};
    while (reader.heading_line == 0 && next_line(&reader.lines)) {
        span line = reader.lines.line;
        if (span_has(line, '@') && spells(without_comment(span_trim(line)), heading)) {
            reader.heading_line = reader.lines.number;
        }
    }
    return reader;
}

bool section_next_line(section *reader) {
    bool found = false;
    while (!found && reader->status == LIFE_OK && next_filled_line(&reader->lines)) {
        if (first_byte(reader->lines.line) == '@') {
            reader->lines.rest.start = reader->lines.rest.end;
        } else {
            reader->rest = without_comment(reader->lines.line);
            found = !span_is_empty(reader->rest);
        }
    }
    return found;
}

// Takes characters for as long as they are separators, or for as long as they are not.
static span take_run(span *text, const char *separators, bool of_separators) {
    span run = *text;
    span ahead = *text;
    bool goes_on = true;
    while (goes_on && !span_is_empty(ahead)) {
        uint32_t code = take_character(&ahead);
        bool is_plain = is_digit(code) || is_letter(code);
        goes_on = of_separators == (!is_plain && (is_blank(code) || is_one_of(code, separators)));
        text->start = goes_on ? ahead.start : text->start;
    }
    run.end = text->start;
    return run;
}

span section_take_entry(section *reader, const char *separators) {
    take_run(&reader->rest, separators, true);
    return take_run(&reader->rest, separators, false);
}

bool section_take_setting(section *reader, const char *name) {
    span ahead = reader->rest;
    bool is_named = take_prefix(&ahead, name);
    take_blanks(&ahead);
    bool found = is_named && (take_byte(&ahead, ':') || take_byte(&ahead, '='));
    reader->rest = found ? span_trim(ahead) : reader->rest;
    return found;
}

int section_number(section *reader, span entry, const char *what, int least, int most) {
    span rest = entry;
    int64_t number = 0;
    bool fits = take_integer(&rest, &number) && span_is_empty(rest) && number >= least && number <= most;
    if (!fits) {
        section_fail(reader, LIFE_BAD_RULE, "%s must be a number from %d to %d, not '%.*s'", what, least,
                     most, quoted_length(entry), entry.start);
    }
    return fits ? (int)number : least;
}

int section_leading_number(section *reader, span entry, const char *what, int least, int most) {
    span rest = entry;
    int64_t number = 0;
    bool has_tail = take_integer(&rest, &number) && !span_is_empty(rest);
    int found = section_number(reader, has_tail ? (span){entry.start, rest.start} : entry, what, least, most);
    if (has_tail && !reader->has_noted) {
        char text[LIFE_MESSAGE_SIZE / 4];
        snprintf(text, sizeof text, "read '%.*s' as %d, as Golly does", quoted_length(entry), entry.start,
                 found);
        section_note(reader, text);
    }
    return found;
}

void section_fail(section *reader, life_status status, const char *format, ...) {
    if (reader->status == LIFE_OK) {
        char message[LIFE_MESSAGE_SIZE];
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(message, sizeof message, format, arguments);
        va_end(arguments);
        reader->status = report_error(reader->report, status, reader->lines.number, "%s", message);
    }
}

void section_note(section *reader, const char *text) {
    if (reader->status == LIFE_OK && !reader->has_noted) {
        report_note(reader->report, reader->lines.number, "%s", text);
        reader->has_noted = true;
    }
}
