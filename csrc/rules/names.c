#include "rules/names.h"

#include <string.h>

// ---- Comparing ----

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

// ---- Looking up ----

static void add_meaning(name_meanings *found, const char *rule, name_rank rank) {
    if (found->rule == NULL) {
        *found = (name_meanings){rule, NULL, rank};
    } else if (strcmp(rule, found->rule) != 0) {
        found->other = rule;
    }
}

static name_meanings look_up(span text, name_rank last) {
    name_meanings exact = {0};
    name_meanings loose = {0};
    for (name_rank rank = NAME_IS_FIRM; rank <= last; rank++) {
        for (size_t n = 0; n < RULE_NAMES[rank].count; n++) {
            const named_rule *row = &RULE_NAMES[rank].rows[n];
            if ((first_byte(text) | 0x20) == (uint8_t)(row->name[0] | 0x20) &&
                is_same_name(text, span_of(row->name))) {
                add_meaning(same_text(text, span_of(row->name)) ? &exact : &loose, row->rule, rank);
            }
        }
    }
    return exact.rule != NULL ? exact : loose;
}

name_meanings meanings_of_name(span text) { return look_up(text, NAME_IS_REFUSED); }

static span sole_meaning(span text, name_meanings found) {
    return found.rule != NULL && found.other == NULL ? span_of(found.rule) : text;
}

span rule_named(span text) { return sole_meaning(text, meanings_of_name(text)); }

// Every rule's text comes this way. None of these names has a slash, and most texts do.
span rule_named_firmly(span text) {
    return span_has(text, '/') ? text : sole_meaning(text, look_up(text, NAME_IS_FIRM));
}

// MCell has one rule of each such name, in Larger than Life, but two called Gnarl.
span rule_meant_in_mcell(span text, bool is_larger_than_life) {
    name_meanings found = meanings_of_name(text);
    bool wants_range = is_larger_than_life || !is_same_name(text, span_of("Gnarl"));
    bool can_tell = found.other != NULL && (found.rule[0] == 'R') != (found.other[0] == 'R');
    return !can_tell ? text : span_of((found.rule[0] == 'R') == wants_range ? found.rule : found.other);
}

// ---- Listing ----

const char *life_rule_common_name(size_t index) {
    const name_table *firm = &RULE_NAMES[NAME_IS_FIRM];
    const name_table *yielding = &RULE_NAMES[NAME_YIELDS];
    return index < firm->count                     ? firm->rows[index].name
           : index - firm->count < yielding->count ? yielding->rows[index - firm->count].name
                                                   : NULL;
}

const char *life_rule_of_name(const char *name) {
    name_meanings found = meanings_of_name(span_of(name));
    return found.other == NULL ? found.rule : NULL;
}
