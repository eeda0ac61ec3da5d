// The codes by which a batch's entries know their rules: see life_arrays.h.
#include <string.h>

#include "arrays/recorders.h"
#include "rules/families/counts.h"
#include "rules/families/families.h"
#include "rules/spelling.h"

// What is drawn row after row, as W30 is, stays a text, so that the caller can warn of it.
static bool read_table(span text, uint8_t packed[LIFE_TABLE_BYTES]) {
    rule_definition rule = {0};
    bool is_table =
        rule_define_simply(text, &rule) && !rule_needs_bytes(&rule) && rule.neighbours != ROW_ABOVE;
    table_pack(&rule.table, packed);
    return is_table;
}

void life_read_codes(const char *texts, size_t count, int64_t *codes, uint8_t *tables) {
    for (size_t n = 0; n < count; n++, texts += strlen(texts) + 1) {
        span text = span_trim(span_of(texts));
        uint8_t *packed = tables + n * LIFE_TABLE_BYTES;
        bool is_table = rule_marked_states(text) == LIFE_STATES &&
                        (read_full_map(text, packed) || read_table(text, packed));
        rule_table table = table_unpacked(packed);
        life_counts counts = {0};
        codes[n] = !is_table                          ? -1
                   : table_as_counts(&table, &counts) ? counts.birth | counts.survival << COUNTS_CODE_BITS
                                                      : LIFE_FIRST_TABLE + (int64_t)n;
    }
}

static const uint8_t *given_table(const life_batch *fields, int64_t code) {
    return fields->tables + (code - LIFE_FIRST_TABLE) * LIFE_TABLE_BYTES;
}

const life_rule *listed_rule(const life_batch *fields, int64_t code) {
    return code_is_counts(code) || code >= LIFE_FIRST_TABLE ? NULL
                                                            : fields->rules[code - LIFE_FIRST_LISTED_RULE];
}

rule_table table_of_code(const life_batch *fields, int64_t code) {
    return code_is_counts(code)       ? table_of_counts(counts_of_code(code), MOORE_NEIGHBOURS)
           : code >= LIFE_FIRST_TABLE ? table_unpacked(given_table(fields, code))
                                      : listed_rule(fields, code)->definition.table;
}

void pack_table_of_code(const life_batch *fields, int64_t code, uint8_t packed[LIFE_TABLE_BYTES]) {
    if (code >= LIFE_FIRST_TABLE) {
        memcpy(packed, given_table(fields, code), LIFE_TABLE_BYTES);
    } else {
        rule_table table = table_of_code(fields, code);
        table_pack(&table, packed);
    }
}

life_status rule_of_code(const life_batch *fields, int64_t code, const life_options *options, life_rule **out,
                         life_report *report) {
    if (listed_rule(fields, code) != NULL) {
        *out = life_rule_hold(listed_rule(fields, code));
        return LIFE_OK;
    }
    rule_definition definition = rule_of_family("MAP", MOORE_NEIGHBOURS);
    if (code_is_counts(code)) {
        define_counts(counts_of_code(code), &definition);
    } else {
        definition.table = table_of_code(fields, code);
        spell_map(&definition.table, definition.text);
    }
    return rule_compile(&definition, options, out, report);
}
