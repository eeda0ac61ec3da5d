// MAP rules spell out the whole table in base64, six entries to a character, from its highest bit down. The
// length tells which neighbours count: 86 characters for all eight, 22 for a hexagon's six, and 6 for four.
#include "base/integer.h"
#include "rules/families/families.h"

enum { ENTRIES_PER_DIGIT = 6, SPARE_BITS = 4 };  // at each of the three lengths, the last digit has 4 spare

static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

enum { NO_DIGIT = 64 };

// Without a branch or a table, so that a loop of these becomes vector code.
static uint8_t digit_value(char digit) {
    uint8_t upper = (uint8_t)(digit - 'A');
    uint8_t lower = (uint8_t)(digit - 'a');
    uint8_t number = (uint8_t)(digit - '0');
    return (uint8_t)(NO_DIGIT + (upper < 26) * (upper - 64) + (lower < 26) * (lower - 38) +
                     (number < 10) * (number - 12) - 2 * (digit == '+') - (digit == '/'));
}

// The places that a MAP of so many digits looks at; 0 if there is no such MAP.
static unsigned places_for(size_t length) {
    static const unsigned KINDS[] = {MOORE_NEIGHBOURS, HEXAGONAL_NEIGHBOURS, VON_NEUMANN_NEIGHBOURS};
    unsigned found = 0;
    for (size_t n = 0; n < sizeof KINDS / sizeof *KINDS; n++) {
        unsigned places = KINDS[n] | THE_CELL;
        found = divide_up(1 << count_places(places), ENTRIES_PER_DIGIT) == (int64_t)length ? places : found;
    }
    return found;
}

// The neighbourhood's number, with the bits of all other places left out.
static unsigned entry_for(unsigned neighbourhood, unsigned places) {
    unsigned entry = 0;
    for (unsigned value = value_of_place(0); value != 0; value /= 2) {
        entry = (places & value) != 0 ? 2 * entry + ((neighbourhood & value) != 0) : entry;
    }
    return entry;
}

static void define(span digits, unsigned places, rule_definition *out) {
    size_t values[RULE_TEXT_SIZE] = {0};
    size_t length = span_length(digits);
    *out = rule_of_family("MAP", places & ~THE_CELL);
    char *text = copy_text(out->text, "MAP");
    for (size_t n = 0; n < length; n++) {
        values[n] = digit_value(digits.start[n]);
        text[n] = DIGITS[n + 1 < length ? values[n] : values[n] >> SPARE_BITS << SPARE_BITS];
    }
    text[length] = '\0';
    for (unsigned n = 0; n < NEIGHBOURHOODS; n++) {
        unsigned entry = entry_for(n, places);
        out->table.next[n] =
            values[entry / ENTRIES_PER_DIGIT] >> (ENTRIES_PER_DIGIT - 1 - entry % ENTRIES_PER_DIGIT) & 1;
    }
}

bool is_whole_map(span text) {
    size_t padding = span_has(text, '=') ? strlen("==") : 0;
    return take_prefix(&text, "MAP") && places_for(span_length(text) - padding) != 0;
}

enum { FULL_LENGTH = 86, LAST_BYTE = NEIGHBOURHOODS / 8 - 1 };  // of a full MAP

bool read_full_map(span text, uint8_t packed[NEIGHBOURHOODS / 8]) {
    if (!take_prefix(&text, "MAP") || span_length(text) != FULL_LENGTH) {
        return false;
    }
    uint8_t values[FULL_LENGTH];
    uint8_t any = 0;
    for (int n = 0; n < FULL_LENGTH; n++) {
        values[n] = digit_value(text.start[n]);
        any |= values[n];
    }
    for (int n = 0, at = 0; at < LAST_BYTE; n += 4, at += 3) {
        packed[at] = (uint8_t)(values[n] << 2 | values[n + 1] >> 4);
        packed[at + 1] = (uint8_t)(values[n + 1] << 4 | values[n + 2] >> 2);
        packed[at + 2] = (uint8_t)(values[n + 2] << 6 | values[n + 3]);
    }
    packed[LAST_BYTE] = (uint8_t)(values[FULL_LENGTH - 2] << 2 | values[FULL_LENGTH - 1] >> SPARE_BITS);
    return any < NO_DIGIT;
}

static bool is_map(span text) { return starts_with(text, "MAP"); }

static void read_map(rule_reader *reader, rule_definition *out) {
    take_prefix(&reader->rest, "MAP");
    span digits = take_while(&reader->rest, DIGITS);
    unsigned places = places_for(span_length(digits));
    take_prefix(&reader->rest, "==");
    if (!span_is_empty(reader->rest)) {
        reader_refuse(reader, "after %zu characters comes '%.*s', which is not base64", span_length(digits),
                      quoted_length(reader->rest), reader->rest.start);
    } else if (places == 0) {
        reader_refuse(reader, "MAP takes 86, 22 or 6 characters, not %zu", span_length(digits));
    } else {
        define(digits, places, out);
    }
}

const rule_family map_family = {FORM_TABLE, is_map, read_map};

void spell_map(const rule_table *table, char text[RULE_TEXT_SIZE]) {
    char *digit = copy_text(text, "MAP");
    for (int first = 0; first < NEIGHBOURHOODS; first += ENTRIES_PER_DIGIT) {
        int value = 0;
        for (int n = first; n < first + ENTRIES_PER_DIGIT; n++) {
            value = 2 * value + (n < NEIGHBOURHOODS && table->next[n]);
        }
        *digit++ = DIGITS[value];
    }
    *digit = '\0';
}
