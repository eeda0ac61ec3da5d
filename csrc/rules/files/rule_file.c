#include "rules/files/rule_file.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/report.h"
#include "rules/files/section.h"

span rule_file_name(span text) {
    line_cursor lines = lines_of(text);
    bool is_named = next_filled_line(&lines) && take_prefix(&lines.line, "@RULE") && take_blanks(&lines.line);
    span none = {text.start, text.start};
    return is_named ? lines.line : none;
}

bool rule_file_has_transitions(span text) {
    return section_named(text, "@TABLE").heading_line != 0 || section_named(text, "@TREE").heading_line != 0;
}

// ---- Colours and names ----

enum { CHANNELS = 3, BRIGHTEST = 255 };

// How many numbers from 0 to 255 open the line, up to two colours' worth.
static int take_bytes(section *reader, int numbers[2 * CHANNELS]) {
    int count = 0;
    bool goes_on = true;
    while (goes_on && count < 2 * CHANNELS) {
        span entry = section_take_entry(reader, ",");
        int64_t number = 0;
        goes_on = take_count(&entry, &number) && number <= BRIGHTEST;
        numbers[count] = goes_on ? (int)number : 0;
        count += goes_on;
    }
    return count;
}

// The colour that is `step` steps along a gradient, as 0xRRGGBB.
static uint32_t blend(const int from[CHANNELS], const int to[CHANNELS], int step, int steps) {
    uint32_t colour = 0;
    for (int n = 0; n < CHANNELS; n++) {
        colour = colour << 8 |
                 (uint32_t)(steps == 0 ? from[n] : (from[n] * (steps - step) + to[n] * step) / steps);
    }
    return colour;
}

// A later line overrides an earlier one, so only the last gradient counts.
static void read_colours(span text, int states, uint32_t colours[LIFE_MAX_STATES]) {
    int64_t listed_on_line[LIFE_MAX_STATES] = {0};
    int gradient[2 * CHANNELS] = {0};
    int64_t gradient_line = 0;
    section reader = section_named(text, "@COLORS");
    while (section_next_line(&reader)) {
        int numbers[2 * CHANNELS] = {0};
        int count = take_bytes(&reader, numbers);
        if (count == 2 * CHANNELS) {
            memcpy(gradient, numbers, sizeof gradient);
            gradient_line = reader.lines.number;
        } else if (count > CHANNELS) {
            colours[numbers[0]] = (uint32_t)(numbers[1] << 16 | numbers[2] << 8 | numbers[3]);
            listed_on_line[numbers[0]] = reader.lines.number;
        }
    }
    for (int state = 1; state < states; state++) {
        if (gradient_line > listed_on_line[state]) {
            colours[state] = blend(gradient, gradient + CHANNELS, state - 1, states - 2);
        }
    }
}

static void read_names(span text, span names[LIFE_MAX_STATES]) {
    section reader = section_named(text, "@NAMES");
    while (section_next_line(&reader)) {
        span line = reader.lines.line;  // whole, because a name may hold a #
        int64_t state = 0;
        if (take_count(&line, &state) && state < LIFE_MAX_STATES && take_blanks(&line)) {
            names[state] = line;
        }
    }
}

// Cuts it to LONGEST_NAME bytes first.
static void make_printable(span name, char printable[2 * LONGEST_NAME + 1]) {
    char raw[LONGEST_NAME + 1] = "";
    memcpy(raw, name.start, span_length(name) < LONGEST_NAME ? span_length(name) : LONGEST_NAME);
    text_printable(raw, false, printable);
}

static bool read_styles(const rule_origin *origin, int states, rule_data *data) {
    span names[LIFE_MAX_STATES];
    for (int state = 0; state < states; state++) {
        names[state] = span_of("");
        data->colours[state] = usual_colour(state, states);
    }
    for (int n = 0; n < ORIGIN_TEXTS; n++) {
        read_colours(origin->texts[n], states, data->colours);
        read_names(origin->texts[n], names);
    }
    bool fits = true;
    for (int state = 0; fits && state < states; state++) {
        char name[2 * LONGEST_NAME + 1];
        make_printable(names[state], name);
        fits = data_print(&data->names, "%s%c", name, '\0');
    }
    return fits;
}

// ---- One text that makes the same rule again ----

static bool write_opening(const rule_definition *rule, list *file) {
    bool fits = data_print(file, "@RULE %s\n@COLORS\n", rule_text(rule));
    for (int state = 0; fits && state < rule->states; state++) {
        uint32_t colour = rule->data->colours[state];
        fits = data_print(file, "%d %d %d %d\n", state, (uint8_t)(colour >> 16), (uint8_t)(colour >> 8),
                          (uint8_t)colour);
    }
    fits = fits && data_print(file, "@NAMES\n");
    for (int state = 0; fits && state < rule->states; state++) {
        const char *name = rule_state_name(rule, state);
        fits = name[0] == '\0' || data_print(file, "%d %s\n", state, name);
    }
    return fits;
}

// Without control characters, since it may be printed, and without final blanks, which a comment would lose.
static bool append_printable(list *file, span line, list *scratch) {
    scratch->count = 0;
    char *raw = list_extend(scratch, span_length(line) + 1);
    char *clean = raw != NULL ? list_extend(file, 2 * span_length(line) + 1) : NULL;
    if (clean != NULL) {
        for (size_t n = 0; n < span_length(line); n++) {
            raw[n] =
                line.start[n] == '\0' || ((uint8_t)line.start[n] < ' ' && is_blank((uint8_t)line.start[n]))
                    ? ' '
                    : line.start[n];
        }
        raw[span_length(line)] = '\0';
        text_printable(raw, false, clean);
        span kept = span_trim(span_of(clean));
        file->count = (size_t)((span_is_empty(kept) ? clean : kept.end) - (char *)file->items);
    }
    return clean != NULL && data_print(file, "\n");
}

// Only the first section of each kind is read. So a new name, and what other files gave, go before the file's
// own text.
static bool write_file(const rule_origin *origin, const rule_definition *rule) {
    list *file = &rule->data->file;
    list scratch = list_of(file->allocator, 1);
    span text = span_trim(origin->texts[TEXT_OF_RULE]);
    bool says_all = span_is_empty(origin->texts[TEXT_OF_USER]) &&
                    span_is_empty(origin->texts[TEXT_OF_SHARED]) &&
                    same_text(rule_file_name(text), origin->name);
    bool fits = says_all || write_opening(rule, file);
    for (line_cursor lines = lines_of(text); fits && next_line(&lines);) {
        fits = append_printable(file, lines.line, &scratch);
    }
    list_free(&scratch);
    return fits;
}

// ---- The rule ----

static life_status read_transitions(span text, rule_definition *rule, life_report *fault) {
    section table = section_named(text, "@TABLE");
    section tree = section_named((span){text.start, table.lines.rest.start}, "@TREE");
    tree.lines.rest.end = text.end;
    table.report = tree.report = fault;
    if (tree.heading_line != 0) {
        rule->family = "tree";
        read_tree_section(&tree, rule);
    } else if (table.heading_line != 0) {
        rule->family = "table";
        read_table_section(&table, rule);
    } else {
        table.status = report_error(fault, LIFE_BAD_RULE, 0, "it has no @TABLE or @TREE");
    }
    rule->states = rule->data->tree.states;
    rule->is_hexagonal = rule->neighbours == HEXAGONAL_NEIGHBOURS;
    return tree.heading_line != 0 ? tree.status : table.status;
}

// It will stand in messages and in the headers of files.
static life_status check_name(span name, life_report *fault) {
    char printable[2 * LONGEST_NAME + 1];
    make_printable(name, printable);
    bool fits = !span_is_empty(name) && span_length(name) <= LONGEST_NAME;
    return fits && !span_has(name, ':') && same_text(name, span_of(printable))
               ? LIFE_OK
               : report_error(fault, LIFE_BAD_RULE, 0,
                              "its name must be 1 to %d printable characters, with no colon", LONGEST_NAME);
}

static life_status check_text(span text, life_report *fault) {
    line_cursor lines = lines_of(text);
    life_status status = LIFE_OK;
    if (span_length(text) > MOST_RULE_FILE_BYTES) {
        status = report_error(fault, LIFE_TOO_BIG, 0, "a rule file can have at most %d MiB",
                              MOST_RULE_FILE_BYTES >> 20);
    } else if (span_is_empty(rule_file_name(text))) {
        status =
            report_error(fault, LIFE_BAD_RULE, next_filled_line(&lines) ? lines.number : 1, NOT_A_RULE_FILE);
    }
    return status;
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

static life_status define(const rule_origin *origin, rule_definition *rule, life_report *fault) {
    life_status status = check_text(origin->texts[TEXT_OF_RULE], fault);
    status = status == LIFE_OK ? read_transitions(origin->texts[TEXT_OF_RULE], rule, fault) : status;
    status = status == LIFE_OK ? check_name(origin->name, fault) : status;
    if (status == LIFE_OK) {
        rule->data->is_users_own = origin->is_users_own;
        if (rule->states == LIFE_STATES) {
            become_table(rule);
        }
        bool fits =
            data_print(&rule->data->text, "%.*s", (int)span_length(origin->name), origin->name.start) &&
            read_styles(origin, rule->states, rule->data) && write_file(origin, rule);
        status = fits ? LIFE_OK : LIFE_NO_MEMORY;
    }
    return status;
}

// Says where a line of the file is, and gives the seed's line if the file lies within a seed, or else 0.
static int64_t locate(const rule_origin *origin, int64_t line, char place[LIFE_MESSAGE_SIZE]) {
    bool names_line = origin->seed_line == 0 && line != 0;
    snprintf(place, LIFE_MESSAGE_SIZE, names_line ? "%s, line %" PRId64 : "%s", origin->place, line);
    return origin->seed_line != 0 ? origin->seed_line + line - (line != 0) : 0;
}

typedef struct {
    const rule_origin *origin;
    const life_report *report;
} note_relay;

static void relay_note(void *context, int64_t line, const char *text) {
    const note_relay *relay = context;
    char place[LIFE_MESSAGE_SIZE];
    int64_t seed_line = locate(relay->origin, line, place);
    report_note(relay->report, seed_line, "%s: %s", place, text);
}

life_status define_by_file(const rule_origin *origin, const life_allocator *allocator, rule_definition *out,
                           life_report *report) {
    note_relay relay = {origin, report};
    life_report fault = {.note = relay_note, .context = &relay};
    *out = (rule_definition){.form = FORM_TREE};
    life_status status = rule_add_data(out, allocator) ? define(origin, out, &fault) : LIFE_NO_MEMORY;
    if (status == LIFE_NO_MEMORY) {
        report_error(report, status, 0, "out of memory while reading %s", origin->place);
    } else if (status != LIFE_OK) {
        char place[LIFE_MESSAGE_SIZE];
        int64_t seed_line = locate(origin, fault.line, place);
        report_error(report, status, seed_line, "%s: %s", place, fault.error);
    }
    return status;
}
