// Scanning text that is not terminated, such as a file in memory. A `take` moves the span's start past what
// it reads, and leaves the span alone when it fails.
#ifndef CSRC_BASE_TEXT_H_
#define CSRC_BASE_TEXT_H_

#include "game_of_life.h"

// A number that is read stops growing here, so that sums of a few cannot overflow.
#define NUMBER_CEILING INT64_C(2000000000000000000)

typedef struct {
    const char *start;
    const char *end;
} span;

// Walks through lines that end in LF, CRLF or CR. Start from `lines_of(text)`.
typedef struct {
    span line;  // without its ending
    int64_t number;
    span rest;
} line_cursor;

static inline bool is_digit(uint32_t code) { return code - '0' < 10; }
static inline bool is_letter(uint32_t code) { return (code | 0x20) - 'a' < 26; }
static inline bool is_printing_ascii(char byte) { return (uint8_t)(byte - '!') <= '~' - '!'; }
static inline bool is_line_end(char byte) { return byte == '\n' || byte == '\r'; }
static inline size_t span_length(span text) { return (size_t)(text.end - text.start); }
static inline bool span_is_empty(span text) { return text.start == text.end; }
static inline uint32_t first_byte(span text) { return span_is_empty(text) ? 0 : (uint8_t)*text.start; }

static inline bool is_in_word(span text) { return is_letter(first_byte(text)) || is_digit(first_byte(text)); }

span span_of(const char *text);
span span_trim(span text);
bool span_is_blank(span text);
bool span_has(span text, char byte);
bool same_text(span a, span b);
bool is_one_of(uint32_t code, const char *set);  // of ASCII characters
bool is_made_of(span text, const char *set);     // likewise
int quoted_length(span text);                    // how much of it a message quotes, for "%.*s"
// Copies the text with its terminator, and gives where that now is, as POSIX's stpcpy does.
char *copy_text(char *out, const char *text);

// Blanks are spaces of any width, non-breaking ones, tabs and line endings.
bool is_blank(uint32_t code);
bool take_any_blanks(span *text);
uint32_t take_any_character(span *text);

// These three run for nearly every byte of a seed, so they settle plain ASCII without a call.
static inline bool take_blanks(span *text) {
    return !span_is_empty(*text) && !is_printing_ascii(*text->start) && take_any_blanks(text);
}

// UTF-8, else Latin-1. The text must not be empty.
static inline uint32_t take_character(span *text) {
    return first_byte(*text) < 0x80 ? (uint8_t)*text->start++ : take_any_character(text);
}

static inline bool take_byte(span *text, char byte) {
    bool found = !span_is_empty(*text) && *text->start == byte;
    text->start += found;
    return found;
}

// Digits.
static inline bool take_count(span *text, int64_t *out) {
    if (!is_digit(first_byte(*text))) {
        return false;
    }
    int64_t value = 0;
    for (; is_digit(first_byte(*text)); text->start++) {
        value = value < NUMBER_CEILING / 10 ? value * 10 + (*text->start - '0') : NUMBER_CEILING;
    }
    *out = value;
    return true;
}

// Digits after an optional sign.
static inline bool take_integer(span *text, int64_t *out) {
    span ahead = *text;
    bool negative = take_byte(&ahead, '-');
    if (!negative) {
        take_byte(&ahead, '+');
    }
    bool found = take_count(&ahead, out);
    if (found) {
        *out = negative ? -*out : *out;
        *text = ahead;
    }
    return found;
}

bool take_prefix(span *text, const char *prefix);          // in either case
bool take_ending(span *text, const char *ending);          // likewise, but it moves the end
bool starts_with(span text, const char *prefix);           // likewise
bool ends_with(span text, const char *ending);             // likewise
bool spells(span text, const char *word);                  // likewise, with nothing after it
bool starts_with_numbered(span text, const char *prefix);  // the prefix, then a digit
span take_word(span *text);                                // up to a blank
span take_while(span *text, const char *set);              // of ASCII characters
span take_until(span *text, const char *set);              // likewise
bool take_big_integer(span *text, life_int *out);          // as take_integer; one too big reads as 2^760

line_cursor lines_of(span text);
bool next_line(line_cursor *lines);
bool next_filled_line(line_cursor *lines);  // passes blank lines, and trims the one that it stops at

#endif  // CSRC_BASE_TEXT_H_
