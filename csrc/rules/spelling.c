// Hands a rule's text to its family's parser. A text that none of them takes is the name of a rule file.
#include "rules/spelling.h"

#include "base/report.h"
#include "rules/families/built_in.h"
#include "rules/families/counts.h"
#include "rules/families/generations.h"
#include "rules/families/larger.h"
#include "rules/families/map.h"
#include "rules/families/wolfram.h"
#include "rules/names.h"
#include "rules/rule.h"

// ---- The rules that are spelt out ----

static void read_table(rule_reader *reader, rule_definition *out) {
    if (is_generations(reader->rest)) {
        read_generations(reader, out);
    } else if (starts_with(reader->rest, "MAP")) {
        read_map(reader, out);
    } else if (starts_as_wolfram(reader->rest)) {
        read_wolfram(reader, out);
    } else {
        read_counts(reader, out);
    }
}

static life_status read_range(rule_reader *reader, const life_allocator *allocator, rule_definition *out) {
    *out = (rule_definition){.family = "Larger than Life", .form = FORM_RANGE};
    life_status status = rule_add_data(out, allocator)
                             ? read_larger(reader, &out->data->allocator, &out->data->range)
                             : LIFE_NO_MEMORY;
    if (status == LIFE_OK) {
        out->states = out->data->range.states;
        out->is_hexagonal = out->data->range.is_hexagonal;
    }
    return status;
}

// Without their marks, History and Super are just the rule that they are made from. Investigator is not.
static life_status read_marked_table(rule_reader *reader, const rule_sources *sources, rule_definition *out) {
    marks_kind marks = drop_marks(&reader->rest);
    reader->rest = rule_named(reader->rest);
    read_table(reader, out);
    bool is_plain = marks == MARKS_NONE ||
                    (marks != MARKS_INVESTIGATOR && !sources->options.marks && !rule_needs_bytes(out));
    out->marked_states = is_plain && marks != MARKS_NONE ? marks_states(marks) : 0;
    return !reader_ok(reader) ? LIFE_BAD_RULE
           : is_plain         ? LIFE_OK
                              : add_marks(marks, reader, &sources->allocator, out);
}

// LIFE_BAD_RULE comes with the reader's fault.
static life_status read_spelt(rule_reader *reader, const rule_sources *sources, rule_definition *out) {
    life_status status = is_larger_than_life(reader->rest) ? read_range(reader, &sources->allocator, out)
                         : is_jvn(reader->rest) ? define_jvn(reader->rest, &sources->allocator, out)
                                                : read_marked_table(reader, sources, out);
    if (status != LIFE_OK) {
        rule_free_data(out);
    }
    return status;
}

bool rule_define_simply(span spelt, rule_definition *out) {
    rule_reader reader = {.rest = spelt};
    bool needs_marks = drop_marks(&reader.rest) == MARKS_INVESTIGATOR;
    reader.rest = rule_named(reader.rest);
    read_table(&reader, out);
    return reader_ok(&reader) && !needs_marks;
}

int rule_marked_states(span spelt) {
    marks_kind marks = drop_marks(&spelt);
    return marks_states(marks == MARKS_INVESTIGATOR ? MARKS_NONE : marks);
}

// ---- Any rule ----

// Whether a text that is no rule is a slip in one, rather than a name.
static bool looks_spelt(span text) {
    return !is_letter(first_byte(text)) || span_has(text, '/') || starts_with_numbered(text, "B") ||
           starts_with_numbered(text, "S") || starts_as_wolfram(text) || starts_with(text, "MAP") ||
           is_generations(text) || is_larger_than_life(text);
}

static life_status refuse(span spelt, const rule_reader *reader, const rule_sources *sources,
                          life_report *report) {
    span base = spelt;
    rule_definition scratch = {0};
    bool has_known_base = drop_marks(&base) != MARKS_NONE && rule_define_simply(base, &scratch);
    return looks_spelt(spelt) || has_known_base
               ? report_error(report, LIFE_BAD_RULE, 0, "'%.*s' is not a rule: %s", quoted_length(spelt),
                              spelt.start, reader->fault)
               : refuse_unfound(spelt, sources, report);
}

// A spelling comes before a file of the same name.
static life_status define_by_text(span text, const rule_sources *sources, rule_definition *out,
                                  life_report *report) {
    rule_reader reader = {.rest = text};
    life_status status = read_spelt(&reader, sources, out);
    if (status == LIFE_BAD_RULE) {
        status = define_by_search(text, sources, out, report);
        status = status == LIFE_OK && out->data == NULL ? refuse(text, &reader, sources, report) : status;
    } else if (status != LIFE_OK) {
        report_error(report, status, 0, "out of memory while making the rule");
    }
    return status;
}

// A file comes before one of the later names.
static life_status define_by_name(span spelt, const rule_sources *sources, rule_definition *out,
                                  life_report *report) {
    span meant = rule_named_later(spelt);
    life_status status = meant.start != spelt.start ? define_by_search(spelt, sources, out, report) : LIFE_OK;
    status = status == LIFE_OK && out->data == NULL ? define_by_text(meant, sources, out, report) : status;
    out->yields_to_file = meant.start != spelt.start;
    return status;
}

static bool is_path(span text) {
    size_t length = strlen(".rule");
    return span_length(text) > length && starts_with((span){text.end - length, text.end}, ".rule");
}

life_status rule_define(span spelt, const rule_sources *sources, rule_definition *out, life_report *report) {
    rule_definition rule = {0};
    life_status status = define_by_embedded(spelt, sources, &rule, report);
    if (status == LIFE_OK && rule.data == NULL) {
        status = (sources->may_be_path && is_path(spelt) ? define_by_path : define_by_name)(spelt, sources,
                                                                                            &rule, report);
    }
    if (status == LIFE_OK) {
        *out = rule;
    } else {
        rule_free_data(&rule);
    }
    return status;
}

// A path may have colons of its own.
rule_parts rule_split(span text) {
    const char *colon = is_path(span_trim(text)) ? NULL : memchr(text.start, ':', span_length(text));
    const char *middle = colon != NULL ? colon : text.end;
    return (rule_parts){span_trim((span){text.start, middle}), span_trim((span){middle, text.end})};
}

life_status life_rule_parse(const char *text, const life_rule_options *rules, const life_options *options,
                            life_rule **out, life_grid *grid, life_report *report) {
    rule_sources sources = rule_sources_of(rules, options);
    rule_parts parts = rule_split(span_of(text));
    rule_definition definition = {0};
    life_grid named = {0};
    life_status status = rule_define(parts.rule, &sources, &definition, report);
    if (status == LIFE_OK && grid != NULL) {
        status = suffix_parse(parts.grid, &named, report);
        *grid = named;
    } else if (status == LIFE_OK && !span_is_empty(parts.grid)) {
        status =
            report_error(report, LIFE_BAD_RULE, 0, "the rule may not name a grid here: leave out its suffix");
    }
    *out = NULL;
    status = status == LIFE_OK ? rule_compile(&definition, options, out, report) : status;
    rule_free_data(&definition);
    return status;
}
