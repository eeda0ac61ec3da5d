// Any text is a rule or gets a printable error. A rule is written, read back and run.
#include <stdlib.h>
#include <string.h>

#include "fuzz.h"

static void check_spelling(life_rule rule) {
    char text[LIFE_RULE_TEXT_SIZE];
    life_rule_format(rule, text);
    life_shape again = {0};
    life_status status = life_rule_parse(text, &again, NULL);
    assert(status == LIFE_OK && again.rule.birth == rule.birth && again.rule.survival == rule.survival);
}

static void run(const char *rule) {
    const char seed[] = "bo$2bo$3o!";
    life_request request = {.rule = rule, .edges = LIFE_EDGES_TORUS, .width = 9, .height = 5};
    life_universe *universe = NULL;
    life_status status =
        life_load(seed, strlen(seed), &request, &(life_options){.memory = 1 << 20}, &universe, NULL);
    assert(status == LIFE_OK);
    status = life_advance(universe, life_int_of(2), NULL, NULL);
    assert(status == LIFE_OK);
    life_free(universe);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = strndup((const char *)data, size);
    assert(text != NULL);
    life_shape shape = {0};
    life_report report = {0};
    if (life_rule_parse(text, &shape, &report) == LIFE_OK) {
        check_spelling(shape.rule);
        run(text);
    } else {
        assert(is_printable(report.error));
    }
    free(text);
    return 0;
}
