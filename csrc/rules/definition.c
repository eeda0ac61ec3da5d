#include "rules/definition.h"

#include <stdarg.h>
#include <stdio.h>

enum { RED = 0xff0000, ONE_GREEN = 0x100, MOST_GREEN = 0xff, WHITE = 0xffffff };

bool rule_add_data(rule_definition *rule, const life_allocator *allocator) {
    rule_data *data = memory_allocate(allocator, 1, sizeof *data);
    if (data != NULL) {
        data->allocator = *allocator;
        data->text = data->file = data->names = list_of(&data->allocator, 1);
    }
    rule->data = data;
    return data != NULL;
}

void rule_free_data(rule_definition *rule) {
    rule_data *data = rule->data;
    if (data != NULL) {
        life_allocator allocator = data->allocator;
        rule_free_data(&data->base);
        rule_free_data(&data->odd);
        list_free(&data->tree.entries);
        matcher_free(data->tree.unbuilt, &allocator);
        list_free(&data->range.taps[0].all);
        list_free(&data->range.taps[1].all);
        list_free(&data->range.births);
        list_free(&data->range.survivals);
        list_free(&data->text);
        list_free(&data->file);
        list_free(&data->names);
        memory_release(&allocator, data, 1, sizeof *data);
    }
    rule->data = NULL;
}

bool data_print(list *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *added = list_extend(text, size);
    if (added != NULL) {
        va_start(arguments, format);
        vsnprintf(added, size, format, arguments);
        va_end(arguments);
        text->count--;  // the next piece overwrites the NUL
    }
    return added != NULL;
}

bool rule_add_tree(rule_definition *rule, const tree_logic *logic, const state_style *styles,
                   const life_allocator *allocator) {
    rule->form = FORM_TREE;
    rule->states = logic->states;
    rule->text[0] = '\0';
    bool fits =
        rule_add_data(rule, allocator) && state_tree_build(logic, &rule->data->allocator, &rule->data->tree);
    for (int state = 0; fits && state < rule->states; state++) {
        rule->data->colours[state] = styles[state].colour;
        fits = data_print(&rule->data->names, "%s%c", styles[state].name, '\0');
    }
    return fits;
}

const char *rule_text(const rule_definition *rule) {
    return rule->data != NULL ? rule->data->text.items : rule->text;
}

const char *rule_file_text(const rule_definition *rule) {
    return rule->data != NULL && rule->data->file.count > 0 ? rule->data->file.items : "";
}

const char *rule_state_name(const rule_definition *rule, int state) {
    if (!rule_has_styles(rule)) {
        return state == 0 ? "dead" : state == 1 ? "alive" : "dying";
    }
    const char *name = rule->data->names.items;
    for (int n = 0; n < state; n++) {
        name += strlen(name) + 1;
    }
    return name;
}

// Live cells are white, and the others fade from yellow to red.
uint32_t usual_colour(int state, int states) {
    int steps = states - LIFE_STATES;
    return state == 0   ? 0
           : state == 1 ? WHITE
                        : (uint32_t)(RED + MOST_GREEN * (states - 1 - state) / steps * ONE_GREEN);
}
