#include "formats/boards/lines.h"

#include "base/integer.h"

bool is_wrapper(uint32_t code) { return is_one_of(code, "[]{}()\"'"); }

bool is_divider(uint32_t code) { return is_blank(code) || is_wrapper(code) || code == ',' || code == ';'; }

static bool is_any_letter(uint32_t code) {
    return is_letter(code) || (code >= 0xC0 && code < 0x2000 && code != 0xD7) ||
           (code >= 0x3040 && code < 0xD800);
}

// A quick look that clears most rows.
static bool may_have_words(span line) {
    int found = 0;
    for (const char *at = line.start; at < line.end; at++) {
        uint8_t lower = (uint8_t)(*at | 0x20);
        found |= (lower >= 'a') & (lower != 'o') & (lower != 'x');
    }
    return found != 0;
}

bool take_decimals(span *text) {
    bool has_point = take_byte(text, '.');
    while (has_point && first_byte(*text) == '0') {
        text->start++;
    }
    bool has_exponent = take_prefix(text, "e+0") || take_prefix(text, "e0");
    while (has_exponent && first_byte(*text) == '0') {
        text->start++;
    }
    return has_point || has_exponent;
}

static bool is_bit(span field) {
    bool starts_as_one = take_byte(&field, '0') || take_byte(&field, '1') || take_prefix(&field, "true") ||
                         take_prefix(&field, "false");
    take_decimals(&field);
    return starts_as_one && span_is_empty(field);
}

static bool is_missing_value(span field) {
    return spells(field, "nan") || spells(field, "na") || spells(field, "null") || spells(field, "none");
}

fields fields_of(span line) {
    fields found = {.counts_up = true};
    int64_t first = 0;
    while (!span_is_empty(line)) {
        span field = {line.start, line.start};
        span ahead = line;
        while (!span_is_empty(ahead) && !is_divider(take_character(&ahead))) {
            field.end = ahead.start;
        }
        line = ahead;
        if (!span_is_empty(field)) {
            bool bit = is_bit(field);
            found.missing += !bit && is_missing_value(field);
            int64_t number = 0;
            bool is_number = take_count(&field, &number) && span_is_empty(field);
            first = found.count == 0 ? number : first;
            found.counts_up = found.counts_up && is_number && first <= 1 && number == first + found.count;
            found.count++;
            found.bits += bit;
            found.numbers += is_number && !bit;
        }
    }
    return found;
}

static bool is_mostly_bits(fields row) {
    int64_t cells = row.bits + row.missing;
    return cells > 1 && 2 * cells > row.count;
}

// The words of a row of TRUE and FALSE are all cells. One number may label it.
static bool is_all_bits(fields row) { return row.bits + min_i64(row.numbers, 1) == row.count; }

// Words have three symbols or more, letters side by side, and too many unusual letters to be a row's typo.
bool has_words(span line) {
    if (!may_have_words(line)) {
        return false;
    }
    int64_t symbols = 0;
    int64_t letters = 0;
    int64_t unusual = 0;
    uint32_t seen[2] = {0};
    bool has_third = false;
    bool has_word = false;
    bool after_letter = false;
    while (!span_is_empty(line)) {
        uint32_t code = take_character(&line);
        bool letter = is_any_letter(code);
        if (code != ',' && code != ';' && !is_blank(code)) {
            seen[1] = seen[1] == 0 && code != seen[0] && seen[0] != 0 ? code : seen[1];
            seen[0] = seen[0] == 0 ? code : seen[0];
            has_third = has_third || (code != seen[0] && code != seen[1]);
            symbols++;
        }
        letters += letter;
        unusual += letter && (code | 0x20) != 'o' && (code | 0x20) != 'x';
        has_word = has_word || (letter && after_letter);
        after_letter = letter;
    }
    return has_third && has_word && 3 * unusual >= letters && 8 * unusual >= symbols;
}

typedef enum { NO_WORDS, PROSE, DAMAGED_ROW } wording;

static wording wording_of(span line) {
    if (!has_words(line)) {
        return NO_WORDS;
    }
    fields row = fields_of(line);
    return is_all_bits(row) ? NO_WORDS : is_mostly_bits(row) ? DAMAGED_ROW : PROSE;
}

bool is_words(span line) { return wording_of(line) == PROSE; }
bool is_damaged_row(span line) { return wording_of(line) == DAMAGED_ROW; }

// Such as `# 1970` or `#N P2`, which are no words, and no rows either.
static bool is_short_hash_comment(span line) {
    bool tagged = starts_with(line, "#N ") || starts_with(line, "#C ") || starts_with(line, "#D ");
    bool is_spaced = starts_with(line, "# ");
    bool numbered = false;
    for (const char *at = line.start; is_spaced && at < line.end; at++) {
        numbered = numbered || (*at >= '2' && *at <= '9');
    }
    return tagged || numbered;
}

bool is_picture_comment(const parsed_seed *seed, span line) {
    take_blanks(&line);
    const char *alive = seed->request->alive != NULL ? seed->request->alive : "";
    bool is_marked = first_byte(line) == '!' && !is_one_of('!', alive);
    bool may_be_row = is_one_of(first_byte(line), "!#%") || starts_with(line, "//");
    return is_marked || is_short_hash_comment(line) || (may_be_row && is_words(line));
}
