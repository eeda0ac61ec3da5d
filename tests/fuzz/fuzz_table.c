// Any text is a rule file or gets a printable error that names a line. A tree that comes of it is sound.
#include "base/memory.h"
#include "fuzz.h"
#include "rules/files/rule_file.h"

enum { MEMORY = 8 << 20, NEIGHBOURHOODS_TRIED = 64 };

static void check_tree(const state_tree *tree, span text) {
    uint8_t cells[PLACES] = {0};
    int from_nothing = state_tree_next(tree, cells);
    assert(from_nothing == 0);
    for (size_t n = 0; n < NEIGHBOURHOODS_TRIED; n++) {
        cells[n % PLACES] = (uint8_t)((uint8_t)text.end[-1 - (int)(n % span_length(text))] % tree->states);
        int next = state_tree_next(tree, cells);
        assert(next >= 0 && next < tree->states);
    }
}

static void check_looks(span text, int states) {
    state_colour colours[LIFE_MAX_STATES] = {{0}};
    rule_file_colours(text, states, colours);
    assert(states == LIFE_MAX_STATES || !colours[states].is_given);
    span name = rule_file_state_name(text, 1);
    assert(text.start <= name.start && name.start <= name.end && name.end <= text.end);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    span text = {(const char *)data, (const char *)data + size};
    memory_budget budget = budget_of(&(life_options){.memory = MEMORY});
    life_allocator allocator = budget_allocator(&budget);
    life_report report = {0};
    rule_file file;
    life_status status = rule_file_read(text, &allocator, &file, &report);
    bool has_transitions = rule_file_has_transitions(text);
    if (status != LIFE_OK) {
        assert(is_printable(report.error) && report.line > 0);
    } else if (has_transitions) {
        check_tree(&file.tree, text);
    }
    check_looks(text, status == LIFE_OK && has_transitions ? file.tree.states : LIFE_MAX_STATES);
    list_free(&file.tree.entries);
    assert(budget.used == 0);
    return 0;
}
