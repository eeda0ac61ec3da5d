// Rules in every usual spelling. Those of a kind that does not run here are refused by the kind's name.
#include "rules/spelling.h"

#include <string.h>

#include "base/report.h"

enum { MOST_NEIGHBOURS = 8, NAME_SIZE = 32 };

static const struct {
    const char *name;  // its letters and digits, in lower case
    const char *counts;
} NAMED_RULES[] = {
    {"life", "B3/S23"},
    {"conway", "B3/S23"},
    {"conwayslife", "B3/S23"},
    {"gameoflife", "B3/S23"},
    {"conwaysgameoflife", "B3/S23"},
    {"2x2", "B36/S125"},
    {"34life", "B34/S34"},
    {"amoeba", "B357/S1358"},
    {"anneal", "B4678/S35678"},
    {"antilife", "B0123478/S01234678"},
    {"assimilation", "B345/S4567"},
    {"coagulations", "B378/S235678"},
    {"coral", "B3/S45678"},
    {"dayandnight", "B3678/S34678"},
    {"daynight", "B3678/S34678"},
    {"diamoeba", "B35678/S5678"},
    {"dotlife", "B3/S023"},
    {"drylife", "B37/S23"},
    {"eightlife", "B3/S238"},
    {"flock", "B3/S12"},
    {"fredkin", "B1357/S02468"},
    {"gnarl", "B1/S1"},
    {"highlife", "B36/S23"},
    {"honeylife", "B38/S238"},
    {"lifewithoutdeath", "B3/S012345678"},
    {"livefreeordie", "B2/S0"},
    {"longlife", "B345/S5"},
    {"maze", "B3/S12345"},
    {"mazectric", "B3/S1234"},
    {"morley", "B368/S245"},
    {"move", "B368/S245"},
    {"pedestrianlife", "B38/S23"},
    {"replicator", "B1357/S1357"},
    {"seeds", "B2/S"},
    {"serviettes", "B234/S"},
    {"stains", "B3678/S235678"},
    {"walledcities", "B45678/S2345"},
};

// ---- Births and survivals ----

static bool drop_suffix(span *text, const char *suffix) {
    size_t length = strlen(suffix);
    bool found = span_length(*text) > length && starts_with((span){text->end - length, text->end}, suffix);
    text->end -= found ? length : 0;
    return found;
}

int rule_states(span counts) {
    int states = drop_suffix(&counts, "Super") ? SUPER_STATES : LIFE_STATES;
    return drop_suffix(&counts, "History") ? HISTORY_STATES : states;
}

// The counts that a name stands for, whatever its case and punctuation; any other text as it is.
static span spell_out(span text) {
    char key[NAME_SIZE] = "";
    size_t length = 0;
    for (const char *at = text.start; at < text.end && length < NAME_SIZE - 1; at++) {
        if (!is_one_of((uint8_t)*at, " -_&'")) {
            key[length++] = is_letter((uint8_t)*at) ? (char)(*at | 0x20) : *at;
        }
    }
    span counts = text;
    for (size_t i = 0; i < sizeof NAMED_RULES / sizeof *NAMED_RULES; i++) {
        counts = strcmp(key, NAMED_RULES[i].name) == 0 ? span_of(NAMED_RULES[i].counts) : counts;
    }
    return counts;
}

typedef struct {
    char letter;  // 'b', 's' or 0
    uint16_t counts;
} rule_half;

static rule_half take_half(span *text) {
    rule_half half = {0};
    if (is_one_of(first_byte(*text), "BbSs")) {
        half.letter = (char)(*text->start++ | 0x20);
    }
    for (; first_byte(*text) - '0' <= MOST_NEIGHBOURS; text->start++) {
        half.counts |= (uint16_t)(1 << (*text->start - '0'));
    }
    take_blanks(text);
    return half;
}

// Reads as much of the text as spells a B/S rule. Without letters, survival comes first.
static bool take_counts(span *text, life_rule *out) {
    rule_half first = take_half(text);
    bool divided = take_byte(text, '/');
    take_blanks(text);
    rule_half second = {0};
    if (divided || is_one_of(first_byte(*text), "BbSs")) {
        second = take_half(text);
    }
    bool birth_first = first.letter == 'b' || second.letter == 's';
    out->birth = birth_first ? first.counts : second.counts;
    out->survival = birth_first ? second.counts : first.counts;
    return first.letter != 0 ? first.letter != second.letter : divided;
}

static bool starts_with_numbered(span text, const char *prefix) {
    return take_prefix(&text, prefix) && is_digit(first_byte(text));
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

life_status rule_parse_counts(span counts, life_rule *out, life_report *report) {
    span text = counts;
    if (!drop_suffix(&text, "History")) {
        drop_suffix(&text, "Super");
    }
    text = spell_out(text);
    span rest = text;
    life_status status = LIFE_OK;
    if (!take_counts(&rest, out) || !span_is_empty(rest)) {
        const char *kind = foreign_kind(text, rest);
        const char *advice = kind != NULL ? "only B/S rules run here, such as B3/S23 or HighLife"
                                          : "write births and survivals from 0 to 8, as in B3/S23";
        status = report_error(report, LIFE_BAD_RULE, 0, "'%.*s' is %s: %s", quoted_length(counts),
                              counts.start, kind != NULL ? kind : "not a rule", advice);
    }
    return status;
}

// ---- Grids ----

// What a grid is that does not run here; NULL for a torus or dead edges.
static const char *foreign_grid(span grid, const life_shape *shape, bool well_formed) {
    const char *kind = NULL;
    if (starts_with_numbered(grid, ":K")) {
        kind = "a Klein bottle";
    } else if (starts_with_numbered(grid, ":C")) {
        kind = "a cross-surface";
    } else if (starts_with_numbered(grid, ":S")) {
        kind = "a sphere";
    } else if (starts_with_numbered(grid, ":T") && (span_has(grid, '+') || span_has(grid, '-'))) {
        kind = "a shifted torus";
    } else if (!well_formed) {
        kind = "not a grid";
    } else if ((shape->width == 0) != (shape->height == 0)) {
        kind = shape->edges == LIFE_EDGES_TORUS ? "an infinite tube" : "an infinite strip";
    }
    return kind;
}

life_status rule_parse_grid(span grid, life_shape *out, life_report *report) {
    if (span_is_empty(grid)) {
        return LIFE_OK;
    }
    span rest = grid;
    life_shape shape = {.rule = out->rule};
    shape.edges = take_prefix(&rest, ":T") ? LIFE_EDGES_TORUS : LIFE_EDGES_DEAD;
    bool valid =
        (shape.edges == LIFE_EDGES_TORUS || take_prefix(&rest, ":P")) && take_count(&rest, &shape.width);
    shape.height = shape.width;
    if (valid && take_byte(&rest, ',')) {
        take_blanks(&rest);
        valid = take_count(&rest, &shape.height);
    }
    const char *kind = foreign_grid(grid, &shape, valid && span_is_empty(rest));
    life_status status = LIFE_OK;
    if (kind != NULL) {
        status = report_error(report, LIFE_BAD_RULE, 0,
                              "'%.*s' is %s: only a torus (:T80,25) and dead edges (:P80,25) run here",
                              quoted_length(grid), grid.start, kind);
    } else if (shape.width > LIFE_MAX_FIELD_SIDE || shape.height > LIFE_MAX_FIELD_SIDE) {
        status = report_error(report, LIFE_TOO_BIG, 0, "'%.*s' is over the limit of %d cells a side",
                              quoted_length(grid), grid.start, LIFE_MAX_FIELD_SIDE);
    } else {
        shape.edges = shape.width == 0 ? LIFE_EDGES_PLANE : shape.edges;
        *out = shape;
    }
    return status;
}

// ---- Whole rules ----

rule_parts rule_split(span text) {
    const char *colon = memchr(text.start, ':', span_length(text));
    const char *middle = colon != NULL ? colon : text.end;
    return (rule_parts){span_trim((span){text.start, middle}), span_trim((span){middle, text.end})};
}

life_status life_rule_parse(const char *text, life_shape *out, life_report *report) {
    rule_parts parts = rule_split(span_of(text));
    life_shape shape = {0};
    life_status status = rule_parse_counts(parts.counts, &shape.rule, report);
    if (status == LIFE_OK) {
        status = rule_parse_grid(parts.grid, &shape, report);
    }
    if (status == LIFE_OK) {
        *out = shape;
    }
    return status;
}

static char *append_counts(char *text, char letter, uint16_t counts) {
    *text++ = letter;
    for (int count = 0; count <= MOST_NEIGHBOURS; count++) {
        if (counts >> count & 1) {
            *text++ = (char)('0' + count);
        }
    }
    return text;
}

void life_rule_format(life_rule rule, char text[LIFE_RULE_TEXT_SIZE]) {
    char *slash = append_counts(text, 'B', rule.birth);
    *slash = '/';
    *append_counts(slash + 1, 'S', rule.survival) = '\0';
}

bool rule_is_life(life_rule rule) { return rule.birth == CONWAY.birth && rule.survival == CONWAY.survival; }
