#include "base/text.h"

#include <string.h>

#include "base/integer.h"

enum { NO_BREAK_SPACE = 0xA0, BYTE_ORDER_MARK = 0xFEFF, DOS_END_OF_FILE = 0x1A, LONGEST_QUOTE = 40 };

static bool is_continuation(char byte) { return (byte & 0xC0) == 0x80; }

char *copy_text(char *out, const char *text) {
    size_t length = strlen(text);
    return (char *)memcpy(out, text, length + 1) + length;
}

span span_of(const char *text) {
    span whole = {text, text + strlen(text)};
    return whole;
}

bool span_has(span text, char byte) { return memchr(text.start, byte, span_length(text)) != NULL; }

bool same_text(span a, span b) {
    return span_length(a) == span_length(b) && memcmp(a.start, b.start, span_length(a)) == 0;
}

bool is_one_of(uint32_t code, const char *set) {
    return code > 0 && code < 0x80 && strchr(set, (int)code) != NULL;
}

bool is_made_of(span text, const char *set) {
    take_while(&text, set);
    return span_is_empty(text);
}

int quoted_length(span text) {
    size_t length = span_length(text) < LONGEST_QUOTE ? span_length(text) : LONGEST_QUOTE;
    while (length > 0 && length < span_length(text) && is_continuation(text.start[length])) {
        length--;
    }
    return (int)length;
}

bool is_blank(uint32_t code) {
    bool ascii = code == ' ' || (code >= '\t' && code <= '\r') || code == DOS_END_OF_FILE;
    return code < 0x80 ? ascii
                       : code == NO_BREAK_SPACE || (code >= 0x2000 && code <= 0x200A) || code == 0x202F ||
                             code == 0x3000 || code == BYTE_ORDER_MARK;
}

// Only the shortest spelling of a character is well formed, and no surrogate is.
static bool is_well_formed(uint32_t code, size_t length) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    return code >= least[length] && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
}

uint32_t take_any_character(span *text) {
    uint32_t lead = first_byte(*text);
    size_t length = lead < 0xC2 || lead > 0xF4 ? 1 : 2 + (size_t)(lead >= 0xE0) + (size_t)(lead >= 0xF0);
    bool whole = length > 1 && length <= span_length(*text);
    uint32_t code = lead & (0x7Fu >> length);
    for (size_t i = 1; whole && i < length; i++) {
        whole = is_continuation(text->start[i]);
        code = code << 6 | ((uint8_t)text->start[i] & 0x3Fu);
    }
    whole = whole && is_well_formed(code, length);
    text->start += whole ? length : 1;
    return whole ? code : lead;
}

bool take_any_blanks(span *text) {
    const char *start = text->start;
    span ahead = {start, text->end};
    while (!span_is_empty(ahead) && is_blank(take_character(&ahead))) {
        text->start = ahead.start;
    }
    return text->start != start;
}

bool span_is_blank(span text) {
    take_blanks(&text);
    return span_is_empty(text);
}

// The last character of a text that is not empty.
static span last_character(span text) {
    span last = {text.end - 1, text.end};
    while (last.start > text.start && span_length(last) < 4 && is_continuation(*last.start)) {
        last.start--;
    }
    span after = last;
    take_character(&after);
    last.start = span_is_empty(after) ? last.start : text.end - 1;
    return last;
}

span span_trim(span text) {
    take_blanks(&text);
    while (!span_is_empty(text) && !is_printing_ascii(text.end[-1]) && span_is_blank(last_character(text))) {
        text.end = last_character(text).start;
    }
    return text;
}

static bool same_in_either_case(char a, char b) {
    return a == b || (is_letter((uint8_t)b) && (a ^ b) == 0x20);
}

bool take_prefix(span *text, const char *prefix) {
    size_t length = 0;
    while (length < span_length(*text) && prefix[length] != '\0' &&
           same_in_either_case(text->start[length], prefix[length])) {
        length++;
    }
    bool found = prefix[length] == '\0';
    text->start += found ? length : 0;
    return found;
}

bool take_ending(span *text, const char *ending) {
    size_t length = strlen(ending);
    bool found = span_length(*text) >= length && starts_with((span){text->end - length, text->end}, ending);
    text->end -= found ? length : 0;
    return found;
}

bool starts_with(span text, const char *prefix) { return take_prefix(&text, prefix); }

bool ends_with(span text, const char *ending) { return take_ending(&text, ending); }

bool spells(span text, const char *word) { return take_prefix(&text, word) && span_is_empty(text); }

bool starts_with_numbered(span text, const char *prefix) {
    return take_prefix(&text, prefix) && is_digit(first_byte(text));
}

span take_word(span *text) {
    span word = *text;
    span ahead = *text;
    while (!span_is_empty(ahead) && !is_blank(take_character(&ahead))) {
        *text = ahead;
    }
    word.end = text->start;
    return word;
}

span take_while(span *text, const char *set) {
    span taken = {text->start, text->start};
    while (is_one_of(first_byte(*text), set)) {
        taken.end = ++text->start;
    }
    return taken;
}

span take_until(span *text, const char *set) {
    span taken = {text->start, text->start};
    while (!span_is_empty(*text) && !is_one_of(first_byte(*text), set)) {
        taken.end = ++text->start;
    }
    return taken;
}

bool take_big_integer(span *text, life_int *out) {
    const char *start = text->start;
    int64_t small = 0;
    bool found = take_integer(text, &small);
    if (found && small > -NUMBER_CEILING && small < NUMBER_CEILING) {
        *out = life_int_of(small);
    } else if (found && !life_int_parse(start, (size_t)(text->start - start), out)) {
        *out = int_power_of_two(760);
    }
    return found;
}

line_cursor lines_of(span text) {
    line_cursor lines = {{text.start, text.start}, 0, text};
    return lines;
}

// It looks only so far ahead at a time, or each line that ends in CR would cost a search of all the rest.
static const char *end_of_line(span text) {
    enum { LOOK_AHEAD = 512 };
    const char *end = NULL;
    while (end == NULL && !span_is_empty(text)) {
        size_t length = span_length(text) < LOOK_AHEAD ? span_length(text) : LOOK_AHEAD;
        const char *feed = memchr(text.start, '\n', length);
        end = memchr(text.start, '\r', feed != NULL ? (size_t)(feed - text.start) : length);
        end = end != NULL ? end : feed;
        text.start += length;
    }
    return end != NULL ? end : text.end;
}

bool next_line(line_cursor *lines) {
    if (span_is_empty(lines->rest)) {
        return false;
    }
    const char *end = end_of_line(lines->rest);
    lines->line = (span){lines->rest.start, end};
    lines->number++;
    lines->rest.start = end;
    take_byte(&lines->rest, '\r');
    take_byte(&lines->rest, '\n');
    return true;
}

bool next_filled_line(line_cursor *lines) {
    bool found = false;
    while (!found && next_line(lines)) {
        lines->line = span_trim(lines->line);
        found = !span_is_empty(lines->line);
    }
    return found;
}
