#include "rules/files/compile.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/report.h"
#include "rules/definition.h"

// It will stand in messages and in the headers of files.
static bool is_usable_name(span name) {
    char raw[LONGEST_NAME + 1] = "";
    char printable[2 * LONGEST_NAME + 1] = "";
    bool fits = !span_is_empty(name) && span_length(name) <= LONGEST_NAME && !span_has(name, ':');
    memcpy(raw, name.start, fits ? span_length(name) : 0);
    text_printable(raw, false, printable);
    return fits && strlen(raw) == span_length(name) && strcmp(raw, printable) == 0;
}

// Adds to a text that ends in a NUL, which a file's own NULs must not cut short.
static bool join(list *whole, span part, const char *ending) {
    size_t start = whole->count - (whole->count > 0);
    whole->count = start;
    bool fits = data_append(whole, part);
    for (size_t n = start; fits && n + 1 < whole->count; n++) {
        char *byte = (char *)whole->items + n;
        *byte = *byte == '\0' ? ' ' : *byte;
    }
    whole->count -= fits;
    return fits && data_append(whole, span_of(ending));
}

static bool join_looks(const rule_definition *rule, list *file) {
    char line[3 * LONGEST_NAME];
    bool fits = join(file, span_of("@COLORS"), "\n");
    for (int state = 0; fits && state < rule->states; state++) {
        uint32_t colour = rule_colour(rule, state);
        snprintf(line, sizeof line, "%d %d %d %d", state, (uint8_t)(colour >> 16), (uint8_t)(colour >> 8),
                 (uint8_t)colour);
        fits = join(file, span_of(line), "\n");
    }
    fits = fits && join(file, span_of("@NAMES"), "\n");
    for (int state = 0; fits && state < rule->states; state++) {
        snprintf(line, sizeof line, "%d %s", state, rule_state_name(rule, state));
        fits = rule_state_name(rule, state)[0] == '\0' || join(file, span_of(line), "\n");
    }
    return fits;
}

// One text that makes the same rule, under the same name. What other files gave goes first, where it counts.
static bool keep_file(const rule_origin *origin, const rule_definition *rule) {
    list *file = &rule->data->file;
    span own = rule_file_name(origin->texts[TEXT_OF_RULE]);
    bool says_all = span_is_empty(origin->texts[TEXT_OF_USER]) &&
                    span_is_empty(origin->texts[TEXT_OF_FAMILY]) && same_text(own, origin->name);
    bool fits = says_all || (join(file, span_of("@RULE "), "") && join(file, origin->name, "\n") &&
                             join_looks(rule, file));
    return fits && join(file, span_trim(origin->texts[TEXT_OF_RULE]), "\n");
}

static void keep_colours(const rule_origin *origin, int states, rule_data *data) {
    state_colour colours[LIFE_MAX_STATES] = {0};
    for (int n = 0; n < ORIGIN_TEXTS; n++) {
        rule_file_colours(origin->texts[n], states, colours);
    }
    for (int state = 0; state < states; state++) {
        state_colour own = colours[state];
        data->colours[state] = own.is_given ? (uint32_t)own.red << 16 | (uint32_t)own.green << 8 | own.blue
                                            : usual_colour(state, states);
    }
    data->has_colours = true;
}

static bool keep_name(const rule_origin *origin, int state, rule_data *data) {
    span name = span_of("");
    for (int n = 0; n < ORIGIN_TEXTS && span_is_empty(name); n++) {
        name = rule_file_state_name(origin->texts[n], state);
    }
    char raw[LONGEST_NAME + 1] = "";
    char printable[2 * LONGEST_NAME + 1] = "";
    memcpy(raw, name.start, span_length(name) < LONGEST_NAME ? span_length(name) : LONGEST_NAME);
    text_printable(raw, false, printable);
    return data_append(&data->names, span_of(printable));
}

// With two states a tree is a table, which runs far faster.
static void become_table(rule_definition *rule) {
    for (unsigned n = 0; n < NEIGHBOURHOODS; n++) {
        uint8_t cells[PLACES] = {0};
        for (int place = 0; place < PLACES; place++) {
            cells[place] = (n & value_of_place(place)) != 0;
        }
        rule->table.next[n] = state_tree_next(&rule->data->tree, cells) != 0;
    }
    rule->form = FORM_TABLE;
}

static life_status describe(const rule_origin *origin, const rule_file *file, rule_definition *out) {
    rule_data *data = out->data;
    out->family = file->is_tree ? "tree" : "table";
    out->states = file->tree.states;
    out->neighbours = file->neighbours;
    out->is_hexagonal = file->neighbours == HEXAGONAL_NEIGHBOURS;
    data->is_users_own = origin->is_users_own;
    keep_colours(origin, out->states, data);
    bool fits = data_append(&data->text, origin->name);
    for (int state = 0; fits && state < out->states; state++) {
        fits = keep_name(origin, state, data);
    }
    fits = fits && keep_file(origin, out);
    if (out->states == LIFE_STATES) {
        become_table(out);
    }
    return fits ? LIFE_OK : LIFE_NO_MEMORY;
}

life_status define_by_file(const rule_origin *origin, const life_allocator *allocator, rule_definition *out,
                           life_report *report) {
    life_report fault = {0};
    rule_file file = {0};
    *out = (rule_definition){.form = FORM_TREE};
    life_status status = rule_add_data(out, allocator) ? LIFE_OK : LIFE_NO_MEMORY;
    if (status == LIFE_OK) {
        status = rule_file_read(origin->texts[TEXT_OF_RULE], &out->data->allocator, &file, &fault);
        out->data->tree = file.tree;
    }
    if (status == LIFE_OK && !file.has_transitions) {
        status = report_error(&fault, LIFE_BAD_RULE, 0, "it has no @TABLE or @TREE");
    } else if (status == LIFE_OK && !is_usable_name(origin->name)) {
        status = report_error(&fault, LIFE_BAD_RULE, 0,
                              "its name must be 1 to %d printable characters, with no colon", LONGEST_NAME);
    }
    status = status == LIFE_OK ? describe(origin, &file, out) : status;
    if (status == LIFE_NO_MEMORY) {
        report_error(report, status, 0, "out of memory while reading %s", origin->place);
    } else if (status != LIFE_OK && origin->seed_line != 0) {
        report_error(report, status, origin->seed_line + fault.line - (fault.line != 0), "%s: %s",
                     origin->place, fault.error);
    } else if (status != LIFE_OK && fault.line != 0) {
        report_error(report, status, 0, "%s, line %" PRId64 ": %s", origin->place, fault.line, fault.error);
    } else if (status != LIFE_OK) {
        report_error(report, status, 0, "%s: %s", origin->place, fault.error);
    }
    return status;
}
