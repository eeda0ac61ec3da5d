// What the readers share: errors, lines and comments.
#include "formats/seed.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/report.h"
#include "cells/byte_bits.h"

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

void seed_note_skipped_part(parsed_seed *seed, span text, int64_t line, const char *what) {
    seed->has_skipped = true;
    span shown = span_trim(text);
    if (seed_ok(seed)) {
        report_note(seed->report, line, "skipped %s: '%.*s'", what, quoted_length(shown), shown.start);
    }
}

void seed_note_skipped(parsed_seed *seed, const line_cursor *lines, const char *what) {
    seed_note_skipped_part(seed, lines->line, lines->number, what);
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

// ---- Lines ----

bool seed_next_line(const parsed_seed *seed, line_cursor *lines) {
    bool found = false;
    while (!found && seed_ok(seed) && next_filled_line(lines)) {
        found = lines->number > seed->last_title_line || has_comment_mark(lines->line);
    }
    return found;
}

bool take_tag(span *line, const char *tag) {
    span ahead = *line;
    bool found = take_prefix(&ahead, tag) && (span_is_empty(ahead) || is_blank(take_character(&ahead)));
    *line = found ? ahead : *line;
    return found;
}

bool take_two_integers(span *text) {
    int64_t number = 0;
    span ahead = *text;
    bool found = take_integer(&ahead, &number) && take_blanks(&ahead) && take_integer(&ahead, &number);
    *text = found ? ahead : *text;
    return found;
}

bool is_plain_pair(span line, int64_t numbers[2]) {
    bool has_first = take_integer(&line, &numbers[0]);
    bool has_comma = take_byte(&line, ',');
    bool is_parted = take_blanks(&line) || has_comma;
    return has_first && is_parted && take_integer(&line, &numbers[1]) && span_is_empty(line);
}

// Bit n is set if byte n is the symbol.
static uint64_t places_of(char symbol, uint64_t bytes) {
    return pack_eight(bytes ^ (uint8_t)symbol * EACH_BYTE) ^ 0xFF;
}

int take_either(span *text, const char symbols[2], uint64_t *seconds) {
    int count = 0;
    uint64_t found = 0;
    for (bool is_full = true; is_full && count < 64;) {
        uint64_t bytes = 0;
        if (span_length(*text) - (size_t)count >= sizeof bytes) {
            memcpy(&bytes, text->start + count, sizeof bytes);
        } else {
            memcpy(&bytes, text->start + count, span_length(*text) - (size_t)count);
        }
        uint64_t second = places_of(symbols[1], bytes);
        uint64_t either = places_of(symbols[0], bytes) | second;
        found |= second << count;
        is_full = either == 0xFF;
        if (is_full) {
            count += 8;
        } else {
            count += __builtin_ctzll(~either);
        }
    }
    text->start += count;
    *seconds = found & low_bits(count);
    return count;
}

// Such as `[code]`, `[/code]` or `[quote="Ann"]`.
static bool take_forum_tag(span *line) {
    span tag = *line;
    bool is_opened = take_byte(&tag, '[');
    take_byte(&tag, '/');
    bool is_named =
        is_opened && (take_prefix(&tag, "code") || take_prefix(&tag, "quote") || take_prefix(&tag, "viewer"));
    const char *end = is_named ? memchr(tag.start, ']', span_length(tag)) : NULL;
    line->start = end != NULL ? end + 1 : line->start;
    return end != NULL || take_prefix(line, "Code: Select all");
}

// A backtick, a reply's `>`, or Markdown's fence, which may name a language, as in ```rle.
static bool take_sign(span *line) {
    bool is_fence = take_prefix(line, "```");
    line->start =
        is_fence && is_made_of(span_trim(*line), "abcdefghijklmnopqrstuvwxyz") ? line->end : line->start;
    return is_fence || take_byte(line, '`') || take_byte(line, '>');
}

// A backtick at the end of a comment is the comment's own.
static bool drop_closing(span *line, bool has_signs) {
    span text = span_trim(*line);
    bool found = take_ending(&text, "[/code]") || take_ending(&text, "[/quote]") ||
                 take_ending(&text, "[/viewer]") ||
                 (has_signs && !has_comment_mark(*line) && take_ending(&text, "`"));
    line->end = found ? text.end : line->end;
    return found;
}

static span stripped(span line, bool has_signs) {
    for (bool found = true; found;) {
        span ahead = line;
        take_blanks(&ahead);
        found = take_forum_tag(&ahead) || (has_signs && take_sign(&ahead));
        line = found ? ahead : line;
    }
    for (bool found = true; found;) {
        found = drop_closing(&line, has_signs);
    }
    return line;
}

span without_forum_tags(span line) { return stripped(line, false); }

span without_markup(span line) { return stripped(line, true); }

// ---- The name and the comments ----

void seed_append_line(parsed_seed *seed, list *lines, span text) {
    char *added = list_extend(lines, span_length(text) + 1);
    seed_check_memory(seed, added != NULL);
    if (added != NULL) {
        memcpy(added, text.start, span_length(text));
        added[span_length(text)] = '\n';
    }
}

void seed_add_comment(parsed_seed *seed, const char *label, span text) {
    seed_check_memory(seed, list_append(&seed->comments, label, strlen(label)));
    seed_append_line(seed, &seed->comments, text);
}

// A second name is a comment.
static void add_name(parsed_seed *seed, span text) {
    seed_append_line(seed, seed->name.count == 0 ? &seed->name : &seed->comments, span_trim(text));
}

void seed_read_comment(parsed_seed *seed, span text) {
    if (seed->name.count == 0 && take_prefix(&text, "Name:")) {
        add_name(seed, text);
    } else {
        take_byte(&text, ' ');
        seed_add_comment(seed, "", text);
    }
}

void seed_read_hash_line(parsed_seed *seed, span line) {
    if (take_tag(&line, "#N")) {
        add_name(seed, line);
    } else if (take_tag(&line, "#O")) {
        seed_add_comment(seed, "Author: ", span_trim(line));
    } else if (take_tag(&line, "#D") || take_byte(&line, '!')) {
        seed_read_comment(seed, line);
    } else if (take_tag(&line, "#C") || take_tag(&line, "#") || take_byte(&line, '#')) {
        seed_add_comment(seed, "", line);
    }
}
