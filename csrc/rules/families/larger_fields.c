#include "rules/families/larger_fields.h"

#include <inttypes.h>
#include <stdlib.h>

#define EXAMPLE "R5,C0,M1,S34..58,B34..45,NM"

enum { LONGEST_LIST = 1 << 20 };  // enough to name each count of the largest square

typedef struct {
    rule_reader *reader;
    larger_fields *fields;
    bool is_out_of_memory;
} field_reader;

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

static void add_interval(field_reader *in, list *intervals, sum_interval interval) {
    if (interval.least > interval.most) {
        reader_refuse(in->reader, "the counts from %" PRId64 " to %" PRId64 " run backwards", interval.least,
                      interval.most);
    } else if (intervals->count == LONGEST_LIST) {
        reader_refuse(in->reader, "a list of counts may have at most %d items", LONGEST_LIST);
    } else {
        in->is_out_of_memory |= !list_append(intervals, &interval, 1);
    }
}

static bool can_go_on(const field_reader *in) { return reader_ok(in->reader) && !in->is_out_of_memory; }

// A comma goes on with the list only if a digit follows it.
static void take_list(field_reader *in, list *intervals) {
    span *rest = &in->reader->rest;
    span ahead = *rest;
    bool has_more = is_digit(first_byte(ahead));
    while (has_more && can_go_on(in)) {
        *rest = ahead;
        int64_t least = take_limit(in->reader);
        bool has_dots = take_prefix(rest, "..");
        int64_t most = has_dots || take_byte(rest, '-') ? take_limit(in->reader) : least;
        in->fields->is_hrot &= !has_dots;
        add_interval(in, intervals, (sum_interval){least, most});
        ahead = *rest;
        has_more = take_comma(&ahead) && is_digit(first_byte(ahead));
    }
}

static span take_hex(span *text) {
    span digits = *text;
    while (is_one_of(first_byte(*text), HEX_DIGITS)) {
        text->start++;
    }
    digits.end = text->start;
    return digits;
}

static char take_tiling(span *text) {
    return take_prefix(text, "H") ? 'H' : take_prefix(text, "L") ? 'L' : '\0';
}

// The tiling's letter may stand before or after the states' weights.
static void take_digits(rule_reader *reader, larger_fields *fields) {
    fields->shape.digits = take_hex(&reader->rest);
    fields->tiling = take_tiling(&reader->rest);
    if (fields->shape.letter == 'W' && take_comma(&reader->rest)) {
        fields->state_weights = take_hex(&reader->rest);
        if (span_is_empty(fields->state_weights)) {
            refuse_here(reader, "the states' weights");
        }
        fields->tiling = fields->tiling != 0 ? fields->tiling : take_tiling(&reader->rest);
    }
}

static void take_shape(rule_reader *reader, larger_fields *fields) {
    char letter = capital(first_byte(reader->rest));
    if (is_one_of((uint8_t)letter, SHAPE_LETTERS)) {
        reader->rest.start++;
        fields->shape.letter = letter;
    } else {
        refuse_here(reader, "a neighbourhood (one of " SHAPE_LETTERS ")");
    }
    if (letter == '@' || letter == 'W') {
        take_digits(reader, fields);
    }
}

static void take_field(field_reader *in, char letter) {
    larger_fields *fields = in->fields;
    if (letter == 'C') {
        int states = take_setting(in->reader, "C, the number of states,", 0, LIFE_MAX_STATES);
        fields->states = states < 2 ? 2 : states;
    } else if (letter == 'M') {
        fields->counts_middle = take_setting(in->reader, "M", 0, 1) == 1;
        fields->is_hrot = false;
    } else if (letter == 'N') {
        take_shape(in->reader, fields);
    } else {
        take_list(in, letter == 'S' ? &fields->survivals : &fields->births);
    }
}

// The fields after the range may come in any order, and only S and B must come.
static void take_lettered_fields(field_reader *in) {
    rule_reader *reader = in->reader;
    char seen[sizeof "CMSBN"] = "";
    while (can_go_on(in) && take_comma(&reader->rest)) {
        char letter = capital(first_byte(reader->rest));
        if (!is_one_of((uint8_t)letter, "CMSBN")) {
            refuse_here(reader, "C, M, S, B or N");
        } else if (strchr(seen, letter) != NULL) {
            reader_refuse(reader, "%c stands twice", letter);
        } else {
            seen[strlen(seen)] = letter;
            reader->rest.start++;
            take_field(in, letter);
        }
    }
    if (can_go_on(in) && span_is_empty(reader->rest) && (!strchr(seen, 'S') || !strchr(seen, 'B'))) {
        refuse_here(reader, strchr(seen, 'S') ? "B and the births" : "S and the survivals");
    }
}

static void take_evans_limits(field_reader *in) {
    int64_t limits[4] = {0};
    for (int n = 0; n < 4; n++) {
        if (!take_comma(&in->reader->rest)) {
            reader_refuse(in->reader, "write a range and four counts, as in 5,34,45,34,58");
        }
        limits[n] = take_limit(in->reader);
    }
    add_interval(in, &in->fields->births, (sum_interval){limits[0], limits[1]});
    add_interval(in, &in->fields->survivals, (sum_interval){limits[2], limits[3]});
    in->fields->counts_middle = true;
    in->fields->is_hrot = false;
}

static void check_digits(rule_reader *reader, const larger_fields *fields) {
    int range = fields->shape.range;
    size_t cells = (size_t)(2 * range + 1) * (size_t)(2 * range + 1);
    size_t digits = span_length(fields->shape.digits);
    size_t state_digits = span_length(fields->state_weights);
    if (fields->shape.letter == '@' && digits != cells / 4) {
        reader_refuse(reader, "at range %d, N@ takes %zu hex digits, not %zu", range, cells / 4, digits);
    } else if (fields->shape.letter == 'W' && digits != cells && digits != 2 * cells) {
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

life_status read_larger_fields(rule_reader *reader, const life_allocator *allocator, larger_fields *out) {
    *out = (larger_fields){.shape.letter = 'M', .states = 2, .is_hrot = true};
    out->survivals = out->births = list_of(allocator, sizeof(sum_interval));
    field_reader in = {reader, out, false};
    reader->rest = span_trim(reader->rest);
    bool has_letters = take_prefix(&reader->rest, "R");
    out->shape.range = take_setting(reader, "the range", 1, LONGEST_RANGE);
    if (has_letters) {
        take_lettered_fields(&in);
    } else {
        take_evans_limits(&in);
    }
    if (!span_is_empty(reader->rest) && can_go_on(&in)) {
        reader_refuse(reader, "'%.*s' is left over; a whole rule is " EXAMPLE, quoted_length(reader->rest),
                      reader->rest.start);
    }
    if (can_go_on(&in)) {
        check_digits(reader, out);
        merge_intervals(&out->survivals);
        merge_intervals(&out->births);
        out->is_hrot |= out->survivals.count != 1 || out->births.count != 1;
    }
    return !reader_ok(reader) ? LIFE_BAD_RULE : in.is_out_of_memory ? LIFE_NO_MEMORY : LIFE_OK;
}
