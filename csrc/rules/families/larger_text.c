#include "rules/families/larger_text.h"

#include <inttypes.h>
#include <stdlib.h>

#define EXAMPLE "R5,C0,M1,S34..58,B34..45,NM"
#define HEX_DIGITS "0123456789ABCDEFabcdef"
#define SHAPE_LETTERS "MNC2BD+X*#HA3LG@W"

enum { LONGEST_LIST = 1 << 20 };  // enough to name each count of the largest square

static char capital(uint32_t code) { return (char)(is_letter(code) ? code & ~0x20u : code); }

// ---- Reading ----

static bool opens_as_catagolues(span text) {
    int64_t number = 0;
    bool has_states = !take_prefix(&text, "G") || take_count(&text, &number);
    return has_states && take_prefix(&text, "R") && take_count(&text, &number) && take_prefix(&text, "B") &&
           is_one_of(first_byte(text), HEX_DIGITS);
}

bool is_larger_than_life(span text) {
    span rest = span_trim(text);
    take_prefix(&rest, "R");
    int64_t range = 0;
    bool has_range = take_count(&rest, &range);
    take_blanks(&rest);
    // A comma also stands in a grid's suffix, and in the counts that some people write as 2,3/3.
    return opens_as_catagolues(span_trim(text)) ||
           (has_range && first_byte(rest) == ',' &&
            (starts_with(span_trim(text), "R") || !span_has(rest, '/')));
}

static void refuse_here(rule_reader *reader, const char *expected) {
    if (span_is_empty(reader->rest)) {
        reader_refuse(reader, "it ends before %s; a whole rule is " EXAMPLE, expected);
    } else {
        reader_refuse(reader, "expected %s at '%.*s'", expected, quoted_length(reader->rest),
                      reader->rest.start);
    }
}

static bool take_comma(span *text) {
    take_blanks(text);
    bool found = take_byte(text, ',');
    take_blanks(text);
    return found;
}

// A refused number reads as `least`.
static int take_setting(rule_reader *reader, const char *name, int least, int most) {
    span digits = reader->rest;
    int64_t value = least;
    if (!take_count(&reader->rest, &value)) {
        refuse_here(reader, "a number");
    } else if (value < least || value > most) {
        digits.end = reader->rest.start;
        reader_refuse(reader, "%s must be from %d to %d, not %.*s", name, least, most, quoted_length(digits),
                      digits.start);
        value = least;
    }
    return (int)value;
}

static int64_t take_limit(rule_reader *reader) {
    span before = reader->rest;
    int64_t value = 0;
    if (!take_count(&reader->rest, &value)) {
        refuse_here(reader, "a count");
    } else if (value == NUMBER_CEILING) {
        reader_refuse(reader, "the count at '%.*s' is too large", quoted_length(before), before.start);
    }
    return value;
}

static void add_interval(rule_reader *reader, list *intervals, sum_interval interval) {
    if (interval.least > interval.most) {
        reader_refuse(reader, "the counts from %" PRId64 " to %" PRId64 " run backwards", interval.least,
                      interval.most);
    } else if (intervals->count == LONGEST_LIST) {
        reader_refuse(reader, "a list of counts may have at most %d items", LONGEST_LIST);
    } else {
        check_memory(&reader->status, list_append(intervals, &interval, 1));
    }
}

// A comma goes on with the list only if a digit follows it.
static void take_list(rule_reader *reader, larger_text *fields, list *intervals) {
    span *rest = &reader->rest;
    span ahead = *rest;
    bool has_more = is_digit(first_byte(ahead));
    while (has_more && reader_ok(reader)) {
        *rest = ahead;
        int64_t least = take_limit(reader);
        bool has_dots = take_prefix(rest, "..");
        int64_t most = has_dots || take_byte(rest, '-') ? take_limit(reader) : least;
        fields->is_hrot &= !has_dots;
        add_interval(reader, intervals, (sum_interval){least, most});
        ahead = *rest;
        has_more = take_comma(&ahead) && is_digit(first_byte(ahead));
    }
}

static char take_tiling(span *text) {
    return take_prefix(text, "H") ? 'H' : take_prefix(text, "L") ? 'L' : '\0';
}

// The tiling's letter may stand before or after the states' weights.
static void take_digits(rule_reader *reader, larger_text *fields) {
    fields->digits = take_while(&reader->rest, HEX_DIGITS);
    fields->tiling = take_tiling(&reader->rest);
    if (fields->shape == 'W' && take_comma(&reader->rest)) {
        fields->state_weights = take_while(&reader->rest, HEX_DIGITS);
        if (span_is_empty(fields->state_weights)) {
            refuse_here(reader, "the states' weights");
        }
        fields->tiling = fields->tiling != 0 ? fields->tiling : take_tiling(&reader->rest);
    }
}

static void take_shape(rule_reader *reader, larger_text *fields) {
    char letter = capital(first_byte(reader->rest));
    if (is_one_of((uint8_t)letter, SHAPE_LETTERS)) {
        reader->rest.start++;
        fields->shape = letter;
    } else {
        refuse_here(reader, "a neighbourhood (one of " SHAPE_LETTERS ")");
    }
    if (letter == '@' || letter == 'W') {
        take_digits(reader, fields);
    }
}

static void take_field(rule_reader *reader, larger_text *fields, char letter) {
    if (letter == 'C') {
        int states = take_setting(reader, "C, the number of states,", 0, LIFE_MAX_STATES);
        fields->states = states < 2 ? 2 : states;
    } else if (letter == 'M') {
        fields->counts_middle = take_setting(reader, "M", 0, 1) == 1;
        fields->is_hrot = false;
    } else if (letter == 'N') {
        take_shape(reader, fields);
    } else {
        take_list(reader, fields, letter == 'S' ? fields->survivals : fields->births);
    }
}

// The fields after the range may come in any order, and only S and B must come.
static void take_lettered_fields(rule_reader *reader, larger_text *fields) {
    char seen[sizeof "CMSBN"] = "";
    while (reader_ok(reader) && take_comma(&reader->rest)) {
        char letter = capital(first_byte(reader->rest));
        if (!is_one_of((uint8_t)letter, "CMSBN")) {
            refuse_here(reader, "C, M, S, B or N");
        } else if (strchr(seen, letter) != NULL) {
            reader_refuse(reader, "%c stands twice", letter);
        } else {
            seen[strlen(seen)] = letter;
            reader->rest.start++;
            take_field(reader, fields, letter);
        }
    }
    if (span_is_empty(reader->rest) && (!strchr(seen, 'S') || !strchr(seen, 'B'))) {
        refuse_here(reader, strchr(seen, 'S') ? "B and the births" : "S and the survivals");
    }
}

static void take_evans_limits(rule_reader *reader, larger_text *fields) {
    int64_t limits[4] = {0};
    for (int n = 0; n < 4; n++) {
        if (!take_comma(&reader->rest)) {
            reader_refuse(reader, "write a range and four counts, as in 5,34,45,34,58");
        }
        limits[n] = take_limit(reader);
    }
    add_interval(reader, fields->births, (sum_interval){limits[0], limits[1]});
    add_interval(reader, fields->survivals, (sum_interval){limits[2], limits[3]});
    fields->counts_middle = true;
    fields->is_hrot = false;
}

static void take_catagolue_limits(rule_reader *reader, const larger_text *fields, list *intervals) {
    (void)fields;
    int64_t least = take_limit(reader);
    if (!take_prefix(&reader->rest, "T")) {
        refuse_here(reader, "t, as in r5b34t45s34t58,");
    }
    add_interval(reader, intervals, (sum_interval){least, take_limit(reader)});
}

static void take_catagolue_bits(rule_reader *reader, const larger_text *fields, list *intervals) {
    span digits = take_while(&reader->rest, HEX_DIGITS);
    int64_t length = (int64_t)span_length(digits);
    int wanted = fields->range * (fields->range + 1);
    if (length != wanted) {
        reader_refuse(reader, "at range %d, b and s each take %d hex digits, not %" PRId64, fields->range,
                      wanted, length);
    }
    for (int64_t bit = 0; reader_ok(reader) && bit < 4 * length; bit++) {
        if (hex_value(digits.end[-1 - bit / 4]) >> bit % 4 & 1) {
            add_interval(reader, intervals, (sum_interval){bit + 1, bit + 1});
        }
    }
}

static void take_catagolues(rule_reader *reader, larger_text *fields) {
    fields->is_hrot = !span_has(reader->rest, 't') && !span_has(reader->rest, 'T');
    fields->counts_middle = !fields->is_hrot;
    take_prefix(&reader->rest, "B");
    (fields->is_hrot ? take_catagolue_bits : take_catagolue_limits)(reader, fields, fields->births);
    if (!take_prefix(&reader->rest, "S")) {
        refuse_here(reader, "s and the survivals");
    }
    (fields->is_hrot ? take_catagolue_bits : take_catagolue_limits)(reader, fields, fields->survivals);
    if (fields->is_hrot && take_prefix(&reader->rest, "Z")) {
        add_interval(reader, fields->survivals, (sum_interval){0, 0});
    }
}

static void check_digits(rule_reader *reader, const larger_text *fields) {
    int range = fields->range;
    size_t cells = (size_t)(2 * range + 1) * (size_t)(2 * range + 1);
    size_t digits = span_length(fields->digits);
    size_t state_digits = span_length(fields->state_weights);
    if (fields->shape == '@' && digits != cells / 4) {
        reader_refuse(reader, "at range %d, N@ takes %zu hex digits, not %zu", range, cells / 4, digits);
    } else if (fields->shape == 'W' && digits != cells && digits != 2 * cells) {
        reader_refuse(reader, "at range %d, NW takes %zu or %zu hex digits, not %zu", range, cells, 2 * cells,
                      digits);
    } else if (state_digits != 0 && state_digits != (size_t)fields->states) {
        reader_refuse(reader, "%d states take %d weights, not %zu", fields->states, fields->states,
                      state_digits);
    }
}

static int compare_intervals(const void *a, const void *b) {
    int64_t gap = ((const sum_interval *)a)->least - ((const sum_interval *)b)->least;
    return (gap > 0) - (gap < 0);
}

static void merge_intervals(list *intervals) {
    if (intervals->count == 0) {
        return;
    }
    sum_interval *items = intervals->items;
    qsort(items, intervals->count, sizeof *items, compare_intervals);
    size_t last = 0;
    for (size_t n = 1; n < intervals->count; n++) {
        if (items[n].least > items[last].most + 1) {
            items[++last] = items[n];
        } else if (items[n].most > items[last].most) {
            items[last].most = items[n].most;
        }
    }
    intervals->count = last + 1;
}

void larger_text_read(rule_reader *reader, larger_text *fields) {
    reader->rest = span_trim(reader->rest);
    bool is_catagolues = opens_as_catagolues(reader->rest);
    if (take_prefix(&reader->rest, "G")) {
        fields->states = take_setting(reader, "G, the number of states,", LIFE_STATES, LIFE_MAX_STATES);
    }
    bool has_letters = take_prefix(&reader->rest, "R");
    fields->range = take_setting(reader, "the range", 1, LONGEST_RANGE);
    (is_catagolues ? take_catagolues
     : has_letters ? take_lettered_fields
                   : take_evans_limits)(reader, fields);
    if (!span_is_empty(reader->rest)) {
        reader_refuse(reader, "'%.*s' is left over; a whole rule is " EXAMPLE, quoted_length(reader->rest),
                      reader->rest.start);
    }
    check_digits(reader, fields);
    merge_intervals(fields->survivals);
    merge_intervals(fields->births);
    fields->is_hrot |= fields->survivals->count != 1 || fields->births->count != 1;
}

// ---- Writing ----

static bool write_limits(list *out, char letter, const list *intervals) {
    const sum_interval *only = intervals->items;
    return data_print(out, ",%c%" PRId64 "..%" PRId64, letter, only->least, only->most);
}

// HROT has no M1, so its lists leave out what that added: `bonus`.
static bool write_list(list *out, char letter, const list *intervals, int bonus) {
    const sum_interval *items = intervals->items;
    const char *comma = "";
    bool fits = data_print(out, ",%c", letter);
    for (size_t n = 0; fits && n < intervals->count; n++) {
        int64_t least = max_i64(items[n].least - bonus, 0);
        int64_t most = items[n].most - bonus;
        if (least <= most) {
            fits = data_print(out, "%s%" PRId64, comma, least) &&
                   (least == most || data_print(out, "-%" PRId64, most));
            comma = ",";
        }
    }
    return fits;
}

static bool write_counts(list *out, const larger_text *fields) {
    return fields->is_hrot
               ? write_list(out, 'S', fields->survivals, middle_bonus(fields)) &&
                     write_list(out, 'B', fields->births, 0)
               : data_print(out, ",M%d", fields->counts_middle) &&
                     write_limits(out, 'S', fields->survivals) && write_limits(out, 'B', fields->births);
}

static bool write_shape(list *out, const larger_text *fields) {
    span weights = fields->state_weights;
    return data_print(out, ",N%c%.*s", fields->shape, (int)span_length(fields->digits),
                      fields->digits.start) &&
           (span_is_empty(weights) || data_print(out, ",%.*s", (int)span_length(weights), weights.start)) &&
           (fields->tiling == 0 || data_print(out, "%c", fields->tiling));
}

bool larger_text_write(const larger_text *fields, list *out) {
    bool omits_shape = fields->is_hrot && fields->shape == 'M';
    bool fits = data_print(out, "R%d,C%d", fields->range, fields->states > 2 ? fields->states : 0) &&
                write_counts(out, fields) && (omits_shape || write_shape(out, fields));
    char *text = out->items;
    for (size_t n = 0; n < out->count; n++) {
        text[n] = capital((uint8_t)text[n]);
    }
    return fits;
}
