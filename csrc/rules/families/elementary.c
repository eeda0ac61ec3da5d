// The elementary rules, E0 to E255, in Stephen Wolfram's numbering. Every row is a line of its own: a cell
// and the two beside it make a number from 0 to 7, and that bit of the rule is the cell's next state.
#include <stdio.h>

#include "rules/families/families.h"

enum { LAST_RULE = 255, BITS_BELOW_MIDDLE_ROW = 3 };

// Any other name that starts so is left to the rule files.
static bool is_elementary(span text) {
    return take_prefix(&text, "E") && !span_is_empty(text) && is_made_of(text, "0123456789");
}

static void read_elementary(rule_reader *reader, rule_definition *out) {
    int64_t number = 0;
    take_prefix(&reader->rest, "E");
    if (!take_count(&reader->rest, &number) || number > LAST_RULE) {
        reader_refuse(reader, "the elementary rules are E0 to E%d", LAST_RULE);
    } else {
        *out = rule_of_family("elementary", MIDDLE_ROW & ~THE_CELL);
        out->is_map_in_golly = true;
        for (unsigned n = 0; n < NEIGHBOURHOODS; n++) {
            out->table.next[n] = number >> ((n & MIDDLE_ROW) >> BITS_BELOW_MIDDLE_ROW) & 1;
        }
        snprintf(out->text, sizeof out->text, "E%d", (int)number);
    }
}

const rule_family elementary_family = {FORM_TABLE, is_elementary, read_elementary};

bool spell_as_elementary(const rule_table *table, char text[RULE_TEXT_SIZE]) {
    int number = 0;
    for (int row = 0; row <= MIDDLE_ROW >> BITS_BELOW_MIDDLE_ROW; row++) {
        number |= table->next[row << BITS_BELOW_MIDDLE_ROW] << row;
    }
    snprintf(text, RULE_TEXT_SIZE, "E%d", number);
    return table_reads_only(table, MIDDLE_ROW);
}
