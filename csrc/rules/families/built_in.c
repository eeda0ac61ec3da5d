#include "rules/families/built_in.h"

#include <stdio.h>

#include "rules/definition.h"
#include "rules/families/jvn.h"

static bool begin_tree(const char *text, int states, const life_allocator *allocator, rule_definition *rule) {
    rule->form = FORM_TREE;
    rule->states = states;
    rule->text[0] = '\0';
    return rule_add_data(rule, allocator) && data_append(&rule->data->text, span_of(text));
}

// States are added in order.
static life_status add_looks(rule_data *data, int state, uint32_t colour, const char *name) {
    data->has_colours = true;
    data->colours[state] = colour;
    return data_append(&data->names, span_of(name)) ? LIFE_OK : LIFE_NO_MEMORY;
}

// ---- History, Super and Investigator ----

static const char *const MARKS_WORDS[] = {
    [MARKS_HISTORY] = "History", [MARKS_SUPER] = "Super", [MARKS_INVESTIGATOR] = "Investigator"};

marks_kind drop_marks(span *text) {
    marks_kind found = MARKS_NONE;
    for (marks_kind kind = MARKS_HISTORY; kind <= MARKS_INVESTIGATOR && found == MARKS_NONE; kind++) {
        size_t length = strlen(MARKS_WORDS[kind]);
        if (span_length(*text) > length &&
            starts_with((span){text->end - length, text->end}, MARKS_WORDS[kind])) {
            text->end -= length;
            found = kind;
        }
    }
    return found;
}

// Under B0, the marks are on the cells that differ from the background.
static life_status build_marked(marks_kind kind, const life_allocator *allocator, rule_definition *rule) {
    char text[2 * RULE_TEXT_SIZE];
    snprintf(text, sizeof text, "%s%s", rule_is_life(rule) ? "Life" : rule->text, MARKS_WORDS[kind]);
    rule_table base = table_of_differences(&rule->table, 0);
    const rule_definition plain = *rule;
    rule->family = MARKS_WORDS[kind];
    rule->alive = kind == MARKS_INVESTIGATOR ? ALIVE_DEPENDS : ALIVE_IF_ODD;
    life_status status =
        begin_tree(text, marks_states(kind), allocator, rule)
            ? marks_build(kind, &base, rule->neighbours, &rule->data->allocator, &rule->data->tree)
            : LIFE_NO_MEMORY;
    if (status == LIFE_OK) {
        rule->data->base = plain;
    }
    for (int state = 0; status == LIFE_OK && state < rule->states; state++) {
        status = add_looks(rule->data, state, marks_colour(kind, state), marks_state_name(kind, state));
    }
    return status;
}

life_status add_marks(marks_kind kind, rule_reader *reader, const life_allocator *allocator,
                      rule_definition *rule) {
    if (rule_needs_bytes(rule) || starts_with_numbered(span_of(rule->text), "W")) {
        reader_refuse(reader, "%s goes only with a rule of two states that is not Wolfram's",
                      MARKS_WORDS[kind]);
    } else if (table_background(&rule->table) == BACKGROUND_BLINKS) {
        reader_refuse(reader, "%s goes with B0 only if a cell survives among live ones", MARKS_WORDS[kind]);
    }
    return reader_ok(reader) ? build_marked(kind, allocator, rule) : LIFE_BAD_RULE;
}

// ---- Von Neumann's ----

// The first three are the canonical names, in the order of jvn_kind. Older ones follow.
static const char *const JVN_NAMES[] = {"JvN29", "Nobili32", "Hutton32", "JvN-29", "JvN-32", "modJvN-32"};

enum { JVN_KINDS = 3, JVN_NAME_COUNT = sizeof JVN_NAMES / sizeof *JVN_NAMES };

static int jvn_name_number(span text) {
    int n = 0;
    while (n < JVN_NAME_COUNT && !spells(text, JVN_NAMES[n])) {
        n++;
    }
    return n;
}

bool is_jvn(span text) { return jvn_name_number(text) < JVN_NAME_COUNT; }

life_status define_jvn(span text, const life_allocator *allocator, rule_definition *out) {
    jvn_kind kind = (jvn_kind)(jvn_name_number(text) % JVN_KINDS);
    *out = rule_of_family("JvN", VON_NEUMANN_NEIGHBOURS);
    life_status status = begin_tree(JVN_NAMES[kind], jvn_states(kind), allocator, out)
                             ? jvn_build(kind, &out->data->allocator, &out->data->tree)
                             : LIFE_NO_MEMORY;
    for (int state = 0; status == LIFE_OK && state < out->states; state++) {
        status = add_looks(out->data, state, jvn_colour(state), jvn_state_name(state));
    }
    return status;
}
