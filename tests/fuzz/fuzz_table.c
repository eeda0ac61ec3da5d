// Any text is a rule file or gets a printable error that names a line. A tree that comes of it is sound.
#include "base/memory.h"
#include "fuzz.h"
#include "rules/files/rule_file.h"

enum { MEMORY = 8 << 20, NEIGHBOURHOODS_TRIED = 64 };

static void check_tree(const state_tree *tree, span text) {
    uint8_t cells[PLACES] = {0};
    for (size_t n = 0; n < NEIGHBOURHOODS_TRIED; n++) {
        cells[n % PLACES] = (uint8_t)((uint8_t)text.end[-1 - (int)(n % span_length(text))] % tree->states);
        int next = state_tree_next(tree, cells);
        assert(next >= 0 && next < tree->states);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    span text = {(const char *)data, (const char *)data + size};
    memory_budget budget = budget_of(&(life_options){.memory = MEMORY});
    life_allocator allocator = budget_allocator(&budget);
    life_report report = {0};
    rule_origin origin = rule_origin_of(text, "the input");
    origin.seed_line = 1;
    rule_definition rule;
    life_status status = define_by_file(&origin, &allocator, &rule, &report);
    if (status != LIFE_OK) {
        assert(is_printable(report.error) && (report.line > 0 || status == LIFE_NO_MEMORY));
    } else {
        assert(rule_file_has_transitions(text));
        check_tree(&rule.data->tree, text);
        for (int state = 0; state < rule.states; state++) {
            const char *name = rule_state_name(&rule, state);
            assert(name[0] == '\0' || is_printable(name));
        }
    }
    rule_free_data(&rule);
    assert(budget.used == 0);
    return 0;
}
