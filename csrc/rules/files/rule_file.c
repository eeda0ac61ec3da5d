#include "rules/files/rule_file.h"

#include <string.h>

#include "base/report.h"
#include "rules/files/nodes.h"
#include "rules/files/section.h"
#include "rules/files/transitions.h"

enum { CHANNELS = 3, BRIGHTEST = 255 };

span rule_file_name(span text) {
    line_cursor lines = lines_of(text);
    bool is_named = next_filled_line(&lines) && take_prefix(&lines.line, "@RULE") && take_blanks(&lines.line);
    span none = {text.start, text.start};
    return is_named ? lines.line : none;
}

bool rule_file_has_transitions(span text) {
    return section_named(text, "@TABLE").heading_line != 0 || section_named(text, "@TREE").heading_line != 0;
}

static life_status read_first_definition(span text, rule_file *out, life_report *report) {
    section table = section_named(text, "@TABLE");
    section tree = section_named((span){text.start, table.lines.rest.start}, "@TREE");
    tree.lines.rest.end = text.end;
    out->is_tree = tree.heading_line != 0;
    out->has_transitions = out->is_tree || table.heading_line != 0;
    section *reader = out->is_tree ? &tree : &table;
    reader->report = report;
    if (out->is_tree) {
        read_nodes(reader, &out->tree);
        out->neighbours = out->tree.neighbours == MOST_NEIGHBOURS ? MOORE_NEIGHBOURS : VON_NEUMANN_NEIGHBOURS;
    } else if (out->has_transitions) {
        read_transitions(reader, &out->tree, &out->neighbours);
    }
    return reader->status;
}

life_status rule_file_read(span text, const life_allocator *allocator, rule_file *out, life_report *report) {
    *out = (rule_file){.name = rule_file_name(text), .tree.entries = list_of(allocator, sizeof(uint32_t))};
    life_status status = LIFE_OK;
    if (span_length(text) > MOST_RULE_FILE_BYTES) {
        status = report_error(report, LIFE_TOO_BIG, 0, "a rule file can have at most %d MiB",
                              MOST_RULE_FILE_BYTES >> 20);
    } else if (span_is_empty(out->name)) {
        line_cursor lines = lines_of(text);
        status =
            report_error(report, LIFE_BAD_RULE, next_filled_line(&lines) ? lines.number : 1, NOT_A_RULE_FILE);
    } else {
        status = read_first_definition(text, out, report);
    }
    return status;
}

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

static state_colour blend(const int from[CHANNELS], const int to[CHANNELS], int step, int steps) {
    uint8_t mixed[CHANNELS];
    for (int n = 0; n < CHANNELS; n++) {
        mixed[n] = (uint8_t)(steps == 0 ? from[n] : (from[n] * (steps - step) + to[n] * step) / steps);
    }
    state_colour colour = {mixed[0], mixed[1], mixed[2], true};
    return colour;
}

// A later line overrides an earlier one, so a gradient forgets the colours before it but for state 0's.
void rule_file_colours(span text, int states, state_colour colours[LIFE_MAX_STATES]) {
    state_colour listed[LIFE_MAX_STATES] = {{0}};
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
            state_colour colour = {(uint8_t)numbers[1], (uint8_t)numbers[2], (uint8_t)numbers[3], true};
            listed[numbers[0]] = colour;
            listed_on_line[numbers[0]] = reader.lines.number;
        }
    }
    for (int state = 0; state < states; state++) {
        bool is_blended = state > 0 && gradient_line > listed_on_line[state];
        if (!colours[state].is_given && (is_blended || listed[state].is_given)) {
            colours[state] =
                is_blended ? blend(gradient, gradient + CHANNELS, state - 1, states - 2) : listed[state];
        }
    }
}

span rule_file_state_name(span text, int state) {
    span name = {text.start, text.start};
    section reader = section_named(text, "@NAMES");
    while (section_next_line(&reader)) {
        span line = reader.lines.line;  // whole, because a name may hold a #
        int64_t number = 0;
        if (take_count(&line, &number) && number == state && take_blanks(&line)) {
            name = line;
        }
    }
    return name;
}
