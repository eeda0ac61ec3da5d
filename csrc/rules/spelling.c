// From a rule's text to its definition. The text is a common name, or a spelling that one of the families
// reads, or else the name of a rule file.
#include "rules/spelling.h"

#include "base/report.h"
#include "rules/families/counts.h"
#include "rules/families/overlay.h"
#include "rules/rule.h"

// The first that recognises a text reads it.
static const rule_family *const FAMILIES[] = {
    &weighted_life_family,
    &weighted_generations_family,
    &larger_family,
    &jvn_family,
    &triangular_family,
    &generations_family,
    &map_family,
    &wolfram_family,
    &elementary_family,
    &counts_family,
    NULL,
};

static const rule_overlay *const OVERLAYS[] = {&history_overlay, &super_overlay, &investigator_overlay, NULL};

// ---- The rules that are spelt out ----

// NULL if there is none.
static const rule_family *family_of(span text, bool only_tables) {
    const rule_family *const *family = FAMILIES;
    while (*family != NULL &&
           ((only_tables && (*family)->form != FORM_TABLE) || !(*family)->recognises(text))) {
        family++;
    }
    return *family;
}

// NULL if the text does not end in one.
static const rule_overlay *take_overlay(span *text) {
    const rule_overlay *const *overlay = OVERLAYS;
    while (*overlay != NULL && !take_ending(text, (*overlay)->name)) {
        overlay++;
    }
    return *overlay;
}

// Only History and Super have marks. With those dropped, they are just their base.
static bool has_marks(const rule_overlay *overlay) {
    return overlay != NULL && overlay->alive == ALIVE_IF_ODD;
}

// A text with its names spelt out, and its overlay set apart.
typedef struct {
    span base;
    const rule_overlay *overlay;  // may be NULL
} overlaid_text;

// Where every name is known, an overlay by itself is one on Life.
static overlaid_text spell_out(span text, bool knows_all_names) {
    span (*named)(span) = knows_all_names ? rule_named : rule_named_firmly;
    span written = named(text);
    const rule_overlay *overlay = take_overlay(&written);
    span base = overlay != NULL ? named(written) : written;
    if (overlay != NULL && span_is_empty(written)) {
        base = knows_all_names ? span_of("B3/S23") : written;
    } else if (overlay != NULL && base.start == written.start && is_one_of((uint8_t)base.end[-1], " -_")) {
        span name = named((span){base.start, base.end - 1});  // as in Life-History
        base = name.start != base.start ? name : base;
    }
    overlaid_text parts = {base, overlay};
    return parts;
}

static void read_base(rule_reader *reader, span text, bool only_tables, rule_definition *out) {
    const rule_family *family = family_of(text, only_tables);
    reader->rest = text;
    (family != NULL ? family : &counts_family)->read(reader, out);
}

static void add_overlay(rule_reader *reader, const rule_overlay *overlay, bool keeps_marks,
                        rule_definition *rule) {
    if (has_marks(overlay) && !keeps_marks && !rule_needs_bytes(rule)) {
        rule->marked_states = overlay->states;
    } else if (overlay != NULL && reader_ok(reader)) {
        overlay_add(overlay, reader, rule);
    }
}

// False if the text has no bar.
static bool split_at_bar(span text, overlaid_text halves[2]) {
    const char *bar = memchr(text.start, '|', span_length(text));
    if (bar != NULL) {
        halves[0] = spell_out(span_trim((span){text.start, bar}), true);
        halves[1] = spell_out(span_trim((span){bar + 1, text.end}), true);
    }
    return bar != NULL;
}

static void read_half(rule_reader *reader, span text, rule_definition *out) {
    if (span_has(text, '|')) {
        reader_refuse(reader, "only two rules can alternate");
    } else if (family_of(text, false) == NULL) {
        reader_refuse(reader, "each side of the bar must be a rule that needs no file, as in B3/S23|B36/S23");
    } else if (reader_ok(reader)) {
        read_base(reader, text, false, out);
    }
}

// An overlay may be written after either rule, or both, and goes on both.
static void read_alternating(rule_reader *reader, const overlaid_text halves[2], const rule_overlay *overlay,
                             bool keeps_marks, rule_definition *out) {
    rule_definition odd = {0};
    for (int n = 0; n < 2; n++) {
        overlay = overlay != NULL ? overlay : halves[n].overlay;
        if (halves[n].overlay != NULL && halves[n].overlay != overlay) {
            reader_refuse(reader, "%s cannot alternate with %s", overlay->name, halves[n].overlay->name);
        }
        read_half(reader, halves[n].base, n == 0 ? out : &odd);
    }
    alternation_check(reader, out, &odd);
    add_overlay(reader, overlay, keeps_marks, out);
    add_overlay(reader, overlay, keeps_marks, &odd);
    alternation_join(reader, out, &odd);
}

static void read_spelt(rule_reader *reader, overlaid_text text, bool keeps_marks, rule_definition *out) {
    overlaid_text halves[2] = {0};
    if (split_at_bar(text.base, halves)) {
        read_alternating(reader, halves, text.overlay, keeps_marks, out);
    } else {
        read_base(reader, text.base, false, out);
        add_overlay(reader, text.overlay, keeps_marks, out);
    }
    if (!reader_ok(reader)) {
        rule_free_data(out);
    }
}

bool rule_define_simply(span spelt, rule_definition *out) {
    rule_reader reader = {0};
    overlaid_text text = spell_out(spelt, false);
    read_base(&reader, text.base, true, out);
    return reader_ok(&reader) && (text.overlay == NULL || has_marks(text.overlay));
}

static bool is_known_alone(span spelt) {
    rule_definition unused = {0};
    return (span_length(spelt) > 2 && (rule_define_simply(spelt, &unused) || is_sound_triangular(spelt))) ||
           meanings_of_name(spelt).rule != NULL;
}

bool rule_is_known(span spelt) {
    overlaid_text halves[2] = {0};
    return split_at_bar(spelt, halves) ? is_known_alone(halves[0].base) && is_known_alone(halves[1].base)
                                       : is_known_alone(spelt);
}

int rule_marked_states(span spelt) {
    const char *bar = memchr(spelt.start, '|', span_length(spelt));
    span first = span_trim((span){spelt.start, bar != NULL ? bar : spelt.start});
    const rule_overlay *overlay = take_overlay(&spelt);
    overlay = overlay != NULL ? overlay : take_overlay(&first);
    return has_marks(overlay) ? overlay->states : LIFE_STATES;
}

void life_spell_table(const bool next[NEIGHBOURHOODS], char text[LIFE_TABLE_TEXT_SIZE]) {
    rule_table table = {0};
    memcpy(table.next, next, sizeof table.next);
    if (!spell_as_counts(&table, text) && !spell_as_elementary(&table, text)) {
        spell_map(&table, text);
    }
}

// ---- Any rule ----

// What LifeViewer or Golly would run it as, if that does not run here; else NULL.
static const char *foreign_kind(span text) {
    bool is_margolus = (starts_with_numbered(text, "M") && span_has(text, ',')) || starts_with(text, "MS,D");
    bool is_solid = starts_with(text, "3D") && span_has(text, '/');
    return is_margolus                  ? "a Margolus rule, on blocks of 2x2 cells"
           : starts_with(text, "2PCA4") ? "a partitioned cellular automaton (PCA)"
           : is_solid                   ? "a rule in three dimensions"
                                        : NULL;
}

// A text that is neither a rule nor a file's name is taken for a slip in a spelling, if it looks like one.
static life_status refuse(span spelt, const rule_reader *reader, const rule_sources *sources,
                          life_report *report) {
    span base = spell_out(spelt, true).base;
    name_meanings named = meanings_of_name(base);
    life_status status = LIFE_BAD_RULE;
    if (named.other != NULL) {
        report_error(report, status, 0, "'%.*s' is the name of both %s and %s: write the one that you mean",
                     quoted_length(base), base.start, named.rule, named.other);
    } else if (foreign_kind(base) != NULL) {
        report_error(report, status, 0, "'%.*s' is %s, and those do not run here", quoted_length(spelt),
                     spelt.start, foreign_kind(base));
    } else if (family_of(base, false) != NULL || span_has(base, '|')) {
        report_error(report, status, 0, "'%.*s' is not a rule: %s", quoted_length(spelt), spelt.start,
                     reader->fault);
    } else {
        status = refuse_unfound(named.rule != NULL ? base : spelt, sources, report);
    }
    return status;
}

// A spelling comes before a file of the same name. With neither, the reader keeps its fault.
static life_status read_or_search(span text, bool knows_all_names, const rule_sources *sources,
                                  rule_reader *reader, rule_definition *out, life_report *report) {
    *reader = (rule_reader){.allocator = &sources->allocator};
    read_spelt(reader, spell_out(text, knows_all_names), !sources->options.drops_marks, out);
    life_status status = reader->status == LIFE_BAD_RULE ? LIFE_OK : reader->status;
    if (reader->status == LIFE_BAD_RULE && !span_has(text, '|')) {
        status = define_by_search(text, sources, out, report);
        reader->status = out->data != NULL ? LIFE_OK : reader->status;
    } else if (status != LIFE_OK) {
        report_error(report, status, 0, "out of memory while making the rule");
    }
    return status;
}

// And a file comes before all but the firm names.
static life_status define_by_name(span spelt, const rule_sources *sources, rule_definition *out,
                                  life_report *report) {
    rule_reader reader = {0};
    life_status status = read_or_search(spelt, false, sources, &reader, out, report);
    if (status == LIFE_OK && !reader_ok(&reader)) {
        status = read_or_search(rule_named(spelt), true, sources, &reader, out, report);
        out->yields_to_file = true;
    }
    return status == LIFE_OK && !reader_ok(&reader) ? refuse(spelt, &reader, sources, report) : status;
}

static bool is_path(span text) { return take_ending(&text, ".rule") && !span_is_empty(text); }

life_status rule_define(span spelt, const rule_sources *sources, rule_definition *out, life_report *report) {
    rule_definition rule = {0};
    life_status status = define_by_embedded(spelt, sources, &rule, report);
    if (status == LIFE_OK && rule.data == NULL) {
        bool names_path = sources->may_be_path && is_path(spelt);
        status = (names_path ? define_by_path : define_by_name)(spelt, sources, &rule, report);
    }
    if (status == LIFE_OK) {
        *out = rule;
    } else {
        rule_free_data(&rule);
    }
    return status;
}

// A path may have colons of its own, as in C:\rules\Ant.rule:T80,25, and so has the name 9:43 at Knight.
static bool is_path_or_name(span text) {
    return is_path(text) || (is_digit(first_byte(text)) && meanings_of_name(text).rule != NULL);
}

rule_parts rule_split(span text) {
    const char *colon = memchr(text.start, ':', span_length(text));
    for (const char *at = colon; at != NULL && at < text.end; at++) {
        colon = *at == ':' && is_path_or_name((span){text.start, at}) ? at : colon;
    }
    colon = colon != NULL && is_path_or_name(span_trim(text)) ? NULL : colon;
    const char *middle = colon != NULL ? colon : text.end;
    return (rule_parts){span_trim((span){text.start, middle}), span_trim((span){middle, text.end})};
}

const char *life_rule_suffix(const char *text) { return rule_split(span_of(text)).grid.start; }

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
