// Reads a count as people type it. Whatever passes the limit stays at the limit, so nothing overflows.
#include <string.h>

#include "base/integer.h"
#include "base/report.h"
#include "base/text.h"

enum { MOST_EXPONENT = 4 * LIFE_MAX_GENERATION_DIGITS };  // 2 to this power is past the limit

typedef struct {
    span rest;
    life_int limit;
    bool is_valid;
} count_reader;

static life_int capped(const count_reader *reader, life_int value) {
    return int_compare(value, reader->limit) < 0 ? value : reader->limit;
}

// The square of the limit fits a life_int.
static life_int product(const count_reader *reader, life_int a, life_int b) {
    life_int sum = {{0}};
    for (int bit = 0; bit < int_bit_length(b); bit += 32) {
        sum = int_add(sum, int_shift_left(int_times(a, (uint32_t)(b.words[bit / 64] >> bit % 64)), bit));
    }
    return capped(reader, sum);
}

static life_int power(const count_reader *reader, life_int base, life_int exponent) {
    life_int result = life_int_of(1);
    for (int64_t n = int_clamp(exponent, MOST_EXPONENT); n > 0; n--) {
        result = product(reader, result, base);
    }
    return result;
}

// With the underscores among them.
static span take_digits(span *text) {
    span digits = {text->start, text->start};
    while (is_digit(first_byte(*text)) || first_byte(*text) == '_') {
        digits.end = ++text->start;
    }
    return digits;
}

// Writes more digits after those of a number, and counts them.
static life_int extended(const count_reader *reader, life_int number, span digits, int64_t *count) {
    for (const char *at = digits.start; at < digits.end; at++) {
        number = *at != '_' ? capped(reader, int_plus(int_times(number, 10), *at - '0')) : number;
        *count += *at != '_';
    }
    return number;
}

static life_int read_digits(count_reader *reader, span digits) {
    int64_t count = 0;
    life_int number = extended(reader, life_int_of(0), digits, &count);
    reader->is_valid = reader->is_valid && count > 0;
    return number;
}

// Such as 2.5e6. A point needs an exponent, since 1.000 is a thousand in much of the world.
static life_int read_decimal(count_reader *reader) {
    span whole = take_digits(&reader->rest);
    bool has_point = take_byte(&reader->rest, '.');
    span fraction = take_digits(&reader->rest);
    bool has_exponent = take_prefix(&reader->rest, "e+") || take_prefix(&reader->rest, "e");
    life_int exponent = has_exponent ? read_digits(reader, take_digits(&reader->rest)) : life_int_of(0);
    while (!span_is_empty(fraction) && is_one_of((uint8_t)fraction.end[-1], "0_")) {
        fraction.end--;
    }
    int64_t digits = 0;
    int64_t places = 0;
    life_int number = extended(reader, extended(reader, life_int_of(0), whole, &digits), fraction, &places);
    exponent = int_plus(exponent, -places);
    reader->is_valid =
        reader->is_valid && digits + places > 0 && (has_exponent || !has_point) && !int_is_negative(exponent);
    return product(reader, number, power(reader, life_int_of(10), exponent));
}

// Such as 2^2^5. Powers group from the right, so it works backwards.
static life_int read_powers(count_reader *reader) {
    life_int result = life_int_of(1);
    for (bool has_more = true; has_more && reader->is_valid;) {
        span term = {reader->rest.end, reader->rest.end};
        while (term.start > reader->rest.start && !is_one_of((uint8_t)term.start[-1], "^*")) {
            term.start--;
        }
        has_more = term.start > reader->rest.start;
        bool has_stars = term.start - reader->rest.start >= 2 && memcmp(term.start - 2, "**", 2) == 0;
        reader->is_valid =
            is_made_of(span_trim(term), "0123456789_") && (!has_more || has_stars || term.start[-1] == '^');
        reader->rest.end = term.start - has_more - has_stars;
        result = reader->is_valid ? power(reader, read_digits(reader, span_trim(term)), result) : result;
    }
    return result;
}

life_status life_count_parse(const char *text, life_int *out, life_report *report) {
    span whole = span_trim(span_of(text));
    count_reader reader = {whole, life_int_of(1), true};
    for (int n = 0; n < LIFE_MAX_GENERATION_DIGITS; n++) {
        reader.limit = int_times(reader.limit, 10);
    }
    *out = span_has(whole, '^') || span_has(whole, '*') ? read_powers(&reader) : read_decimal(&reader);
    life_status status = LIFE_OK;
    if (!reader.is_valid || !span_is_empty(reader.rest)) {
        status = report_error(report, LIFE_BAD_ARGUMENT, 0,
                              "'%.*s' is not a count: write a whole number such as 1000, 1e9 or 2^64",
                              quoted_length(whole), whole.start);
    } else if (int_compare(*out, reader.limit) >= 0) {
        status = report_error(report, LIFE_TOO_BIG, 0, "%.*s is too big: a count must be below 10^%d",
                              quoted_length(whole), whole.start, LIFE_MAX_GENERATION_DIGITS);
    }
    return status;
}
