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

// ---- Common names ----

typedef struct {
    const char *name;
    const char *rule;
} named_rule;

// A rule's first name is its usual one.
static const named_rule NAMED_RULES[] = {
    {"Life", "B3/S23"},
    {"Conway", "B3/S23"},
    {"Conway's Life", "B3/S23"},
    {"Game of Life", "B3/S23"},
    {"Conway's Game of Life", "B3/S23"},
    {"2x2", "B36/S125"},
    {"34 Life", "B34/S34"},
    {"Amoeba", "B357/S1358"},
    {"Anneal", "B4678/S35678"},
    {"AntiLife", "B0123478/S01234678"},
    {"Assimilation", "B345/S4567"},
    {"Coagulations", "B378/S235678"},
    {"Conway++", "B3/S234c"},
    {"Conway--", "B3/S2-ei3"},
    {"Coral", "B3/S45678"},
    {"Day & Night", "B3678/S34678"},
    {"Day and Night", "B3678/S34678"},
    {"Diamoeba", "B35678/S5678"},
    {"DotLife", "B3/S023"},
    {"DryLife", "B37/S23"},
    {"EightLife", "B3/S238"},
    {"Flock", "B3/S12"},
    {"Fredkin", "B1357/S02468"},
    {"HighLife", "B36/S23"},
    {"HoneyLife", "B38/S238"},
    {"Just Friends", "B2-a/S12"},
    {"LeapLife", "B2n3/S23-q"},
    {"Life without Death", "B3/S012345678"},
    {"Live Free or Die", "B2/S0"},
    {"Long Life", "B345/S5"},
    {"Maze", "B3/S12345"},
    {"Mazectric", "B3/S1234"},
    {"Morley", "B368/S245"},
    {"Move", "B368/S245"},
    {"Pedestrian Life", "B38/S23"},
    {"Replicator", "B1357/S1357"},
    {"Rule 22", "W22"},
    {"Rule 30", "W30"},
    {"Rule 90", "W90"},
    {"Rule 110", "W110"},
    {"Rule 184", "W184"},
    {"Seeds", "B2/S"},
    {"Serviettes", "B234/S"},
    {"Stains", "B3678/S235678"},
    {"tDryLife", "B37/S2-i34q"},
    {"tlife", "B3/S2-i34q"},
    {"Walled Cities", "B45678/S2345"},
};

// People also give these names to rule files, and such a file comes first.
static const named_rule FALLBACK_RULES[] = {
    {"Bosco", "R5,C0,M1,S34..58,B34..45,NM"},
    {"Bosco's Rule", "R5,C0,M1,S34..58,B34..45,NM"},
    {"Brian's Brain", "/2/3"},
    {"Langton's Ant", "Langtons-Ant"},
    {"Langton's Loops", "Langtons-Loops"},
    {"Star Wars", "345/2/4"},
    {"WireWorld", "WireWorld"},
};

// Each of these names two rules, so it is refused unless a rule file has it. MCell knows all but LifeViewer's
// Bugs, and its game tells the two Gnarls apart.
static const named_rule LARGER_MEANINGS[] = {{"Bugs", "R5,C0,M1,S34..58,B34..45,NM"},
                                             {"Gnarl", "R1,C0,M1,S1..1,B1..1,NN"}};
static const named_rule OTHER_MEANINGS[] = {{"Bugs", "B3567/S15678"}, {"Gnarl", "B1/S1"}};

enum {
    AMBIGUOUS_COUNT = sizeof LARGER_MEANINGS / sizeof *LARGER_MEANINGS,
    NAME_COUNT = sizeof NAMED_RULES / sizeof *NAMED_RULES,
    FALLBACK_COUNT = sizeof FALLBACK_RULES / sizeof *FALLBACK_RULES
};

// Takes what only joins two words: spaces, and at most one sign. Any other sign is part of the name, as in
// Conway--. Web pages and word processors curl an apostrophe.
static void take_joint(span *text) {
    span ahead = *text;
    take_blanks(&ahead);
    if (!take_prefix(&ahead, "\u2019")) {
        ahead.start += is_one_of(first_byte(ahead), "-_&'");
    }
    take_blanks(&ahead);
    *text = is_in_word(ahead) ? ahead : *text;
}

// The next character that counts in a name, in lower case; -1 at the end.
static int take_name_character(span *text) {
    bool is_word = is_in_word(*text);
    int code = span_is_empty(*text) ? -1 : (uint8_t)*text->start++;
    if (is_word) {
        take_joint(text);
    }
    return is_letter((uint32_t)code) ? code | 0x20 : code;
}

static bool is_same_name(span text, span name) {
    int code = 0;
    bool same = true;
    while (same && code >= 0) {
        code = take_name_character(&text);
        same = code == take_name_character(&name);
    }
    return same;
}

// The rule that a name stands for, whatever its case and however its words are joined; any other text as it
// is. No name has a slash, and most texts do.
static span look_up(span text, const named_rule *rules, size_t count) {
    size_t n = span_has(text, '/') ? count : 0;
    while (n < count && !is_same_name(text, span_of(rules[n].name))) {
        n++;
    }
    return n < count ? span_of(rules[n].rule) : text;
}

span rule_meant_in_mcell(span text, bool is_larger_than_life) {
    bool is_other = !is_larger_than_life && is_same_name(text, span_of("Gnarl"));
    return look_up(text, is_other ? OTHER_MEANINGS : LARGER_MEANINGS, AMBIGUOUS_COUNT);
}

const char *life_rule_common_name(size_t index) {
    return index < NAME_COUNT                    ? NAMED_RULES[index].name
           : index - NAME_COUNT < FALLBACK_COUNT ? FALLBACK_RULES[index - NAME_COUNT].name
                                                 : NULL;
}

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

// Takes an ending, in either case, from a text that has something before it.
static bool take_ending(span *text, const char *ending) {
    size_t length = strlen(ending);
    bool found = span_length(*text) > length && starts_with((span){text->end - length, text->end}, ending);
    text->end -= found ? length : 0;
    return found;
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

// Reads a table, and gives the overlay that is written after it, if any.
static const rule_overlay *read_table(rule_reader *reader, rule_definition *out) {
    const rule_overlay *overlay = take_overlay(&reader->rest);
    span base = look_up(reader->rest, NAMED_RULES, NAME_COUNT);
    if (overlay != NULL && base.start == reader->rest.start && is_one_of((uint8_t)base.end[-1], " -_")) {
        span name = look_up((span){base.start, base.end - 1}, NAMED_RULES, NAME_COUNT);  // as in Life-History
        base = name.start != base.start ? name : base;
    }
    reader->rest = base;
    const rule_family *family = family_of(reader->rest, true);
    (family != NULL ? family : &counts_family)->read(reader, out);
    return overlay;
}

static void read_spelt(rule_reader *reader, bool keeps_marks, rule_definition *out) {
    const rule_family *family = family_of(reader->rest, false);
    const rule_overlay *overlay = NULL;
    if (family != NULL && family->form != FORM_TABLE) {
        family->read(reader, out);
    } else {
        overlay = read_table(reader, out);
    }
    if (has_marks(overlay) && !keeps_marks && !rule_needs_bytes(out)) {
        out->marked_states = overlay->states;
    } else if (overlay != NULL && reader_ok(reader)) {
        overlay_add(overlay, reader, out);
    }
    if (!reader_ok(reader)) {
        rule_free_data(out);
    }
}

bool rule_define_simply(span spelt, rule_definition *out) {
    rule_reader reader = {.rest = spelt};
    const rule_overlay *overlay = read_table(&reader, out);
    return reader_ok(&reader) && (overlay == NULL || has_marks(overlay));
}

bool rule_is_known(span spelt) {
    rule_definition unused = {0};
    return (span_length(spelt) > 2 && (rule_define_simply(spelt, &unused) || is_sound_triangular(spelt))) ||
           look_up(spelt, FALLBACK_RULES, FALLBACK_COUNT).start != spelt.start;
}

int rule_marked_states(span spelt) {
    const rule_overlay *overlay = take_overlay(&spelt);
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

// A text that is neither a rule nor a file's name is taken for a slip in a spelling, if it looks like one.
static life_status refuse(span spelt, const rule_reader *reader, const rule_sources *sources,
                          life_report *report) {
    span base = spelt;
    rule_definition scratch = {0};
    bool has_known_base = take_overlay(&base) != NULL && rule_define_simply(base, &scratch);
    span larger = look_up(base, LARGER_MEANINGS, AMBIGUOUS_COUNT);
    life_status status = LIFE_BAD_RULE;
    if (larger.start != base.start) {
        report_error(report, status, 0, "'%.*s' is the name of both %s and %s: write the one that you mean",
                     quoted_length(base), base.start, look_up(base, OTHER_MEANINGS, AMBIGUOUS_COUNT).start,
                     larger.start);
    } else if (family_of(spelt, false) != NULL || has_known_base) {
        report_error(report, status, 0, "'%.*s' is not a rule: %s", quoted_length(spelt), spelt.start,
                     reader->fault);
    } else {
        status = refuse_unfound(spelt, sources, report);
    }
    return status;
}

// A spelling comes before a file of the same name.
static life_status define_by_text(span text, const rule_sources *sources, rule_definition *out,
                                  life_report *report) {
    rule_reader reader = {.rest = text, .allocator = &sources->allocator};
    read_spelt(&reader, !sources->options.drops_marks, out);
    life_status status = reader.status;
    if (status == LIFE_BAD_RULE) {
        status = define_by_search(text, sources, out, report);
        status = status == LIFE_OK && out->data == NULL ? refuse(text, &reader, sources, report) : status;
    } else if (status != LIFE_OK) {
        report_error(report, status, 0, "out of memory while making the rule");
    }
    return status;
}

// A file comes before one of FALLBACK_RULES.
static life_status define_by_name(span spelt, const rule_sources *sources, rule_definition *out,
                                  life_report *report) {
    span meant = look_up(spelt, FALLBACK_RULES, FALLBACK_COUNT);
    life_status status = meant.start != spelt.start ? define_by_search(spelt, sources, out, report) : LIFE_OK;
    status = status == LIFE_OK && out->data == NULL ? define_by_text(meant, sources, out, report) : status;
    out->yields_to_file = meant.start != spelt.start;
    return status;
}

static bool is_path(span text) { return take_ending(&text, ".rule"); }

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

// A path may have colons of its own, as in C:\rules\Ant.rule:T80,25.
rule_parts rule_split(span text) {
    const char *colon = is_path(span_trim(text)) ? NULL : memchr(text.start, ':', span_length(text));
    for (const char *at = colon; at != NULL && at < text.end; at++) {
        colon = *at == ':' && is_path((span){text.start, at}) ? at : colon;
    }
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
