// Rules on triangles, as LifeViewer spells them: counts for a birth and for survival, where x, y and z are
// 10, 11 and 12, and then the letters of a neighbourhood. They may have states of decay too.
//
//     B456/S34L    B1/S12LE    b4s34xl    34/456/3L    g3b456s34l
//
// Two triangles fit where one square would, so a cell sees two columns either way, and the rule is a range.
#include "rules/families/counts.h"
#include "rules/families/larger_text.h"

static const char COUNTS[] = "0123456789xyz";

typedef struct {
    const char *suffix;
    const char *picture;  // three rows of five, round a triangle that points down
} triangle_kind;

static const triangle_kind KINDS[] = {
    {"L",
     "#####"  // all that touch it
     "##o##"
     ".###."},
    {"LE",
     "..#.."  // along an edge
     ".#o#."
     "....."},
    {"LV",
     "##.##"  // only at a vertex
     "#.o.#"
     ".###."},
    {"LI",
     "#.#.#"  // inner: those that point the other way
     ".#o#."
     "..#.."},
    {"LO",
     ".#.#."  // outer: those that point the same way
     "#.o.#"
     ".#.#."},
    {"LB",
     ".###."  // biohazard: all but those of radiation
     "##o##"
     ".#.#."},
    {"LR",
     "#...#"  // radiation: those that face it across a vertex
     "..o.."
     "..#.."},
};

enum { KIND_COUNT = sizeof KINDS / sizeof *KINDS };

typedef struct {
    const triangle_kind *kind;  // NULL if the suffix is none of them
    int states;
    life_counts counts;
} triangular_text;

static uint16_t places_of(const triangle_kind *kind) {
    unsigned places = 0;
    for (int place = 0; place < TRIANGLE_PLACES; place++) {
        places |= (unsigned)(kind->picture[place] == '#') << place;
    }
    return (uint16_t)places;
}

static int neighbours_of(const triangle_kind *kind) { return __builtin_popcount(places_of(kind)); }

// ---- Reading ----

static uint16_t take_counts(span *text) {
    unsigned counts = 0;
    for (; is_one_of(first_byte(*text), "0123456789xyzXYZ"); text->start++) {
        counts |= 1u << (strchr(COUNTS, *text->start | 0x20) - COUNTS);
    }
    return (uint16_t)counts;
}

static void take_half(rule_reader *reader, int which, void *halves) {
    ((uint16_t *)halves)[which] = take_counts(&reader->rest);
}

static const triangle_kind *kind_spelt(span suffix) {
    size_t n = 0;
    while (n < KIND_COUNT && !spells(suffix, KINDS[n].suffix)) {
        n++;
    }
    return n < KIND_COUNT ? &KINDS[n] : NULL;
}

static triangular_text read_text(rule_reader *reader) {
    char joined[JOINED_TEXT_SIZE] = "";
    triangular_text text = {.states = LIFE_STATES};
    text.states = is_generations(reader->rest) ? generations_take_states(reader, joined) : text.states;
    uint16_t halves[2] = {0};
    int births = take_both_halves(reader, take_half, halves);
    text.counts = (life_counts){halves[births], halves[1 - births]};
    text.kind = kind_spelt(reader->rest);
    if (text.kind == NULL) {
        reader_refuse(reader,
                      "on triangles, counts from 0 to 9, x, y and z end in L, LE, LV, LI, LO, LB or LR");
    } else if ((text.counts.birth | text.counts.survival) >> (neighbours_of(text.kind) + 1) != 0) {
        reader_refuse(reader, "with a final %s, a cell has only %d neighbours", text.kind->suffix,
                      neighbours_of(text.kind));
    } else if (text.states > LIFE_STATES && (text.counts.birth & 1) != 0) {
        reader_refuse(reader, "a Generations rule cannot have B0");
    }
    reader->rest = span_of("");
    return text;
}

bool is_sound_triangular(span text) {
    rule_reader reader = {.rest = text};
    read_text(&reader);
    return reader_ok(&reader);
}

// No other rule of counts has an L. It may stand before the count of states, as in B4/S34L/C3.
static bool is_triangular(span text) {
    span rest = text;
    take_while(&rest, "0123456789xyzXYZBbSsCcGg/_ ");
    bool opens_with_counts = counts_family.recognises(text) || starts_with_numbered(text, "G");
    return opens_with_counts && take_prefix(&rest, "L") && !starts_with(rest, "ife");
}

// ---- Defining ----

static void spell_half(unsigned counts, char text[sizeof COUNTS]) {
    for (unsigned rest = counts; rest != 0; rest &= rest - 1) {
        *text++ = COUNTS[__builtin_ctz(rest)];
    }
    *text = '\0';
}

static bool spell(const triangular_text *text, list *out) {
    char births[sizeof COUNTS];
    char survivals[sizeof COUNTS];
    spell_half(text->counts.birth, births);
    spell_half(text->counts.survival, survivals);
    return text->states > LIFE_STATES
               ? data_print(out, "%s/%s/%d%s", survivals, births, text->states, text->kind->suffix)
               : data_print(out, "B%s/S%s%s", births, survivals, text->kind->suffix);
}

static bool list_counts(unsigned counts, list *intervals) {
    bool fits = true;
    for (unsigned rest = counts; fits && rest != 0;) {
        int least = __builtin_ctz(rest);
        int after = least + __builtin_ctz(~(rest >> least));
        fits = list_append(intervals, &(sum_interval){least, after - 1}, 1);
        rest = rest >> after << after;
    }
    return fits;
}

static void read_triangular(rule_reader *reader, rule_definition *out) {
    triangular_text text = read_text(reader);
    larger_text fields = larger_begin(reader, "triangular", out);
    if (reader_ok(reader)) {
        fields.shape = 'L';
        fields.picture = text.kind->picture;
        fields.states = text.states;
        out->data->range.triangles = (triangle_rule){places_of(text.kind), text.counts};
        check_memory(&reader->status, list_counts(text.counts.birth, fields.births) &&
                                          list_counts(text.counts.survival, fields.survivals) &&
                                          spell(&text, &out->data->text));
    }
    larger_finish(reader, &fields, out);
}

const rule_family triangular_family = {FORM_RANGE, is_triangular, read_triangular};
