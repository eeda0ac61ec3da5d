// Stephen Wolfram's rules for a line of cells, such as W30, drawn with time running down the plane. No cell
// dies. The three cells above a dead one make a number from 0 to 7, and that bit of the rule gives a birth.
#include <stdio.h>

#include "rules/families/families.h"

enum { LAST_RULE = 254, BITS_BELOW_TOP_ROW = 6 };

// As in W30, or Rule 30.
static bool take_opening(span *text) {
    bool is_word = take_prefix(text, "Rule");
    take_while(text, is_word ? " -_" : "");
    return is_word || take_prefix(text, "W");
}

static bool is_wolfram(span text) { return take_opening(&text) && is_digit(first_byte(text)); }

static void read_wolfram(rule_reader *reader, rule_definition *out) {
    int64_t number = 0;
    bool is_number = take_opening(&reader->rest) && take_count(&reader->rest, &number);
    if (!is_number || !span_is_empty(reader->rest) || number > LAST_RULE) {
        reader_refuse(reader, "Wolfram's rules are the even numbers from W0 to W%d", LAST_RULE);
    } else if (number % 2 != 0) {
        reader_refuse(reader,
                      "an odd Wolfram rule would fill every empty row at once: E%d runs it on each row",
                      (int)number);
    } else {
        *out = rule_of_family("Wolfram", ROW_ABOVE);
        for (unsigned n = 0; n < NEIGHBOURHOODS; n++) {
            out->table.next[n] = (n & THE_CELL) != 0 || (number >> (n >> BITS_BELOW_TOP_ROW) & 1);
        }
        snprintf(out->text, sizeof out->text, "W%d", (int)number);
    }
}

const rule_family wolfram_family = {FORM_TABLE, is_wolfram, read_wolfram};
