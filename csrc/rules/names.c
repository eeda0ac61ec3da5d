#include "rules/names.h"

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
    {"Coral", "B3/S45678"},
    {"Day & Night", "B3678/S34678"},
    {"Day and Night", "B3678/S34678"},
    {"Diamoeba", "B35678/S5678"},
    {"DotLife", "B3/S023"},
    {"DryLife", "B37/S23"},
    {"EightLife", "B3/S238"},
    {"Flock", "B3/S12"},
    {"Fredkin", "B1357/S02468"},
    {"Gnarl", "B1/S1"},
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

static const named_rule LATER_RULES[] = {
    {"Bosco", "R5,C0,M1,S34..58,B34..45,NM"},
    {"Bosco's Rule", "R5,C0,M1,S34..58,B34..45,NM"},
    {"Bugs", "R5,C0,M1,S34..58,B34..45,NM"},
    {"Brian's Brain", "/2/3"},
    {"Langton's Ant", "Langtons-Ant"},
    {"Langton's Loops", "Langtons-Loops"},
    {"Star Wars", "345/2/4"},
    {"WireWorld", "WireWorld"},
};

enum {
    NAME_COUNT = sizeof NAMED_RULES / sizeof *NAMED_RULES,
    LATER_COUNT = sizeof LATER_RULES / sizeof *LATER_RULES
};

// Web pages and word processors curl an apostrophe.
static bool take_punctuation(span *text) {
    bool is_plain = is_one_of(first_byte(*text), " -_&'");
    text->start += is_plain;
    return is_plain || take_prefix(text, "\u2019");
}

// The next character that counts in a name, in lower case; -1 at the end.
static int take_name_character(span *text) {
    while (!is_in_word(*text) && take_punctuation(text)) {
    }
    int code = span_is_empty(*text) ? -1 : (uint8_t)*text->start++;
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

// No name has a slash, and most texts do.
static span look_up(span text, const named_rule *rules, size_t count) {
    size_t n = span_has(text, '/') ? count : 0;
    while (n < count && !is_same_name(text, span_of(rules[n].name))) {
        n++;
    }
    return n < count ? span_of(rules[n].rule) : text;
}

span rule_named(span text) { return look_up(text, NAMED_RULES, NAME_COUNT); }

span rule_named_later(span text) { return look_up(text, LATER_RULES, LATER_COUNT); }

const char *life_rule_common_name(size_t index) {
    return index < NAME_COUNT                 ? NAMED_RULES[index].name
           : index - NAME_COUNT < LATER_COUNT ? LATER_RULES[index - NAME_COUNT].name
                                              : NULL;
}
