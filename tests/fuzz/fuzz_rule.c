// Any text is a rule or gets a printable error. A rule is written, read back and run.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "arrays/recorders.h"
#include "fuzz.h"

enum { LONGEST_TEXT = 8192 };  // for the longest input that tests/fuzz/run allows

static life_status load_under(const char *rule, life_universe **out, life_report *report) {
    const char seed[] = "o!";
    life_options options = {.threads = 1, .memory = 1 << 20};
    return life_load(seed, strlen(seed), &(life_request){.rule = rule}, &options, out, report);
}

// The same text is tried as a count, which must then be the number that its digits spell.
static void check_count(const char *text) {
    life_int count = {{0}};
    life_int again = {{0}};
    life_report report = {0};
    if (life_count_parse(text, &count, &report) == LIFE_OK) {
        char digits[LIFE_INT_TEXT_SIZE];
        life_int_format(count, digits);
        life_status status = life_count_parse(digits, &again, NULL);
        assert(status == LIFE_OK && memcmp(&again, &count, sizeof count) == 0);
    } else {
        assert(is_printable(report.error));
    }
}

// A sweep reads its texts by a quicker way, which must give the same table.
static void check_code(const char *text) {
    int64_t code = 0;
    uint8_t packed[LIFE_TABLE_BYTES] = {0};
    life_rule *rule = NULL;
    life_read_codes(text, 1, &code, packed);
    if (code >= 0 && life_rule_parse(text, NULL, NULL, &rule, NULL, NULL) == LIFE_OK) {
        rule_table table = table_of_code(&(life_batch){.tables = packed}, code);
        assert(!rule_needs_bytes(&rule->definition));
        assert(memcmp(&table, &rule->definition.table, sizeof table) == 0);
    }
    life_rule_free(rule);
}

// A tube, or a long range, may outgrow the memory.
static bool advance(life_universe *universe) {
    life_status status = life_advance(universe, life_int_of(3), NULL, NULL);
    assert(status == LIFE_OK || status == LIFE_NO_MEMORY);
    return status == LIFE_OK;
}

static void check_spelling(life_universe *universe) {
    char text[LONGEST_TEXT];
    snprintf(text, sizeof text, "%s%s", life_get_rule(universe), life_get_grid(universe));
    life_universe *again = NULL;
    life_status status = load_under(text, &again, NULL);
    assert(status == LIFE_OK);
    assert(strcmp(life_get_rule(again), life_get_rule(universe)) == 0);
    assert(strcmp(life_get_grid(again), life_get_grid(universe)) == 0);
    status = life_set_rule(again, life_get_info(universe).rule, NULL);
    assert(status == LIFE_OK || status == LIFE_NO_MEMORY);
    if (advance(universe) && advance(again)) {
        bool same = false;
        status = life_same_cells(universe, again, &same, NULL);
        assert(status == LIFE_NO_MEMORY || same);
    }
    life_free(again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = strndup((const char *)data, size);
    assert(text != NULL);
    life_universe *universe = NULL;
    life_report report = {0};
    check_count(text);
    check_code(text);
    if (load_under(text, &universe, &report) == LIFE_OK) {
        check_spelling(universe);
    } else {
        assert(is_printable(report.error));
    }
    life_free(universe);
    free(text);
    return 0;
}
