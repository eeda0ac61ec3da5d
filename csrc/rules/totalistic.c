#include "rules/totalistic.h"

#include "base/report.h"
#include "game_of_life.c"

enum { COST_OF_ANY_RULE = 2 };  // its gates against Life's own

// ---- Spelling ----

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

bool take_counts(span *text, life_rule *out) {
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

// ---- Compiling ----

static background_cycle background_of(life_rule rule) {
    bool fills = next_state(rule, false, 0);
    bool stays_full = next_state(rule, true, MOST_NEIGHBOURS);
    return !fills ? BACKGROUND_STAYS_DEAD : stays_full ? BACKGROUND_STAYS_ALIVE : BACKGROUND_BLINKS;
}

automaton totalistic_automaton(life_rule rule) {
    outcomes table = {0};
    for (int neighbours = 0; neighbours <= MOST_NEIGHBOURS; neighbours++) {
        table.next[false][neighbours] = next_state(rule, false, neighbours);
        table.next[true][neighbours] = next_state(rule, true, neighbours);
    }
    automaton compiled = {
        .counts = rule,
        .states = 2,
        .layers = 1,
        .range = 1,
        .symmetries = (1 << ORIENTATIONS) - 1,
        .background = background_of(rule),
        .cost = is_conways(rule) ? 1 : COST_OF_ANY_RULE,
        .program = circuit_of(&table, is_conways(rule)),
    };
    life_rule_format(rule, compiled.text);
    return compiled;
}

life_status totalistic_compile(life_rule rule, automaton *out, life_report *report) {
    if ((rule.birth | rule.survival) >> (MOST_NEIGHBOURS + 1) != 0) {
        return report_error(report, LIFE_BAD_RULE, 0, "a cell has at most 8 neighbours");
    }
    *out = totalistic_automaton(rule);
    return LIFE_OK;
}

automaton conways_automaton(void) { return totalistic_automaton(CONWAY); }
