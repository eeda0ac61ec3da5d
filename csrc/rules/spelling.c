// Hands a rule's text to its family's parser. A family that does not run here is refused by name.
#include "rules/spelling.h"

#include <string.h>

#include "base/report.h"
#include "rules/families/counts.h"
#include "rules/families/map.h"
#include "rules/families/wolfram.h"
#include "rules/names.h"

static bool drop_suffix(span *text, const char *suffix) {
    size_t length = strlen(suffix);
    bool found = span_length(*text) > length && starts_with((span){text->end - length, text->end}, suffix);
    text->end -= found ? length : 0;
    return found;
}

int rule_states(span spelt) {
    int states = drop_suffix(&spelt, "Super") ? SUPER_STATES : LIFE_STATES;
    return drop_suffix(&spelt, "History") ? HISTORY_STATES : states;
}

// Whether a last slash is followed by a number of states, as in 345/2/4 or B2/S345/C4.
static bool ends_in_states(span text) {
    span states = text;
    int slashes = 0;
    for (const char *at = text.start; at < text.end; at++) {
        slashes += *at == '/';
        states.start = *at == '/' ? at + 1 : states.start;
    }
    bool is_third_part = starts_with(text, "MAP") || slashes == 2;
    return is_third_part && !is_made_of(states, "CcGgHhVv") && is_made_of(states, "0123456789CcGgHhVv");
}

// What a text is that no parser took; NULL if it is a slip in a rule of theirs.
static const char *foreign_kind(span text) {
    bool starts_as_rule = starts_with_numbered(text, "B") || starts_with_numbered(text, "S") ||
                          starts_as_wolfram(text) || starts_with(text, "MAP");
    const char *kind = NULL;
    if (starts_with_numbered(text, "R") && span_has(text, ',')) {
        kind = "a Larger than Life rule";
    } else if (ends_in_states(text) || starts_with_numbered(text, "G")) {
        kind = "a Generations rule";
    } else if (is_letter(first_byte(text)) && !span_has(text, '/') && !starts_as_rule) {
        kind = "an unknown name, or a named rule table";
    }
    return kind;
}

static void read_by_family(rule_reader *reader, rule_definition *out) {
    if (starts_with(reader->rest, "MAP")) {
        read_map(reader, out);
    } else if (starts_as_wolfram(reader->rest)) {
        read_wolfram(reader, out);
    } else {
        read_counts(reader, out);
    }
}

life_status rule_define(span spelt, rule_definition *out, life_report *report) {
    span text = spelt;
    if (!drop_suffix(&text, "History")) {
        drop_suffix(&text, "Super");
    }
    rule_reader reader = {.rest = rule_named(text)};
    read_by_family(&reader, out);
    life_status status = LIFE_OK;
    if (!reader_ok(&reader)) {
        const char *kind = foreign_kind(text);
        status = report_error(report, LIFE_BAD_RULE, 0, "'%.*s' is %s: %s", quoted_length(spelt), spelt.start,
                              kind != NULL ? kind : "not a rule",
                              kind != NULL ? "`life rules` lists those that run here" : reader.fault);
    }
    return status;
}

rule_parts rule_split(span text) {
    const char *colon = memchr(text.start, ':', span_length(text));
    const char *middle = colon != NULL ? colon : text.end;
    return (rule_parts){span_trim((span){text.start, middle}), span_trim((span){middle, text.end})};
}

life_status rule_parse(span text, rule_definition *rule, grid *space, life_report *report) {
    rule_parts parts = rule_split(text);
    life_status status = rule_define(parts.rule, rule, report);
    return status == LIFE_OK ? suffix_parse(parts.grid, space, report) : status;
}

life_status life_rule_parse(const char *text, life_shape *out, life_report *report) {
    rule_definition rule = {0};
    life_rule counts = {0};
    grid space = {0};
    life_status status = rule_parse(span_of(text), &rule, &space, report);
    if (status == LIFE_OK && table_as_counts(&rule.table, &counts) && grid_is_shape(&space)) {
        *out = (life_shape){counts, space.edges, space.width, space.height};
    } else if (status == LIFE_OK) {
        status = report_error(report, LIFE_BAD_RULE, 0,
                              "a life_shape cannot hold '%.*s': give the text itself to life_load",
                              quoted_length(span_of(text)), text);
    }
    return status;
}
