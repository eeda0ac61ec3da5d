// Hands a rule's text to its family's parser. A family that does not run here is refused by name.
#include "rules/spelling.h"

#include <string.h>

#include "base/report.h"
#include "rules/names.h"
#include "rules/totalistic.h"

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

static bool has_third_part(span text) {
    int slashes = 0;
    for (const char *at = text.start; at < text.end; at++) {
        slashes += *at == '/';
    }
    return slashes == 2 && is_one_of((uint8_t)text.end[-1], "0123456789HhVv");
}

// What a text is that stops being a B/S rule at `rest`; NULL if it is no rule at all.
static const char *foreign_kind(span text, span rest) {
    bool has_counts = rest.start > text.start && !span_is_empty(rest);
    bool after_count = has_counts && is_digit((uint8_t)rest.start[-1]);
    const char *kind = NULL;
    if (starts_with(text, "MAP")) {
        kind = "a MAP rule";
    } else if (starts_with_numbered(text, "R") && span_has(text, ',')) {
        kind = "a Larger than Life rule";
    } else if (starts_with_numbered(text, "W")) {
        kind = "a one-dimensional Wolfram rule";
    } else if (has_third_part(text) || starts_with_numbered(text, "G")) {
        kind = "a Generations rule";
    } else if (has_counts && is_made_of(rest, "Hh")) {
        kind = "a hexagonal rule";
    } else if (has_counts && is_made_of(rest, "Vv")) {
        kind = "a von Neumann rule";
    } else if (after_count && is_made_of(rest, "012345678BbSs/_-cekainyqjrtwz") &&
               !is_made_of(rest, "012345678BbSs/")) {
        kind = "a Hensel (isotropic non-totalistic) rule";
    } else if (is_letter(first_byte(text)) && !span_has(text, '/') && !after_count) {
        kind = "an unknown name, or a named rule table";
    }
    return kind;
}

life_status rule_parse_automaton(span spelt, automaton *out, life_report *report) {
    span text = spelt;
    if (!drop_suffix(&text, "History")) {
        drop_suffix(&text, "Super");
    }
    text = rule_named(text);
    span rest = text;
    life_status status = LIFE_OK;
    life_rule rule = {0};
    if (take_counts(&rest, &rule) && span_is_empty(rest)) {
        *out = totalistic_automaton(rule);
    } else {
        const char *kind = foreign_kind(text, rest);
        const char *advice = kind != NULL ? "only B/S rules run here, such as B3/S23 or HighLife"
                                          : "write births and survivals from 0 to 8, as in B3/S23";
        status = report_error(report, LIFE_BAD_RULE, 0, "'%.*s' is %s: %s", quoted_length(spelt), spelt.start,
                              kind != NULL ? kind : "not a rule", advice);
    }
    return status;
}

rule_parts rule_split(span text) {
    const char *colon = memchr(text.start, ':', span_length(text));
    const char *middle = colon != NULL ? colon : text.end;
    return (rule_parts){span_trim((span){text.start, middle}), span_trim((span){middle, text.end})};
}

life_status rule_parse(span text, automaton *rule, grid *space, life_report *report) {
    rule_parts parts = rule_split(text);
    life_status status = rule_parse_automaton(parts.rule, rule, report);
    return status == LIFE_OK ? grid_parse(parts.grid, space, report) : status;
}

life_status life_rule_parse(const char *text, life_shape *out, life_report *report) {
    automaton rule = {0};
    grid space = {0};
    life_status status = rule_parse(span_of(text), &rule, &space, report);
    if (status == LIFE_OK) {
        *out = (life_shape){rule.counts, space.edges, space.width, space.height};
    }
    return status;
}
