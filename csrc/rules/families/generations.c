// Generations rules add states of decay to any table. Only state 1 is alive. A cell that fails to survive
// goes through states 2, 3 and so on, one a generation, and none can be born there until it is back at 0.
//
//     345/2/4    B2/S345/4    B2/S345/C4    g4b2s345        34/2/4H    MAP.../3
#include <stdio.h>

#include "rules/families/families.h"

// The count of states, and what stands before and after it: together, those are the two-state rule.
typedef struct {
    span before;
    int64_t states;  // -1 if there is no count
    span after;
} generations_parts;

static generations_parts split(span text) {
    generations_parts parts = {.before = text, .states = -1, .after = text};
    if (starts_with_numbered(text, "G")) {
        parts.before.end = parts.after.start++;
    } else {
        while (parts.before.end > text.start && *--parts.before.end != '/') {
        }
        parts.after.start = parts.before.end + !span_is_empty(text);
        take_blanks(&parts.after);
        parts.after.start += is_one_of(first_byte(parts.after), "CcGg");
    }
    take_count(&parts.after, &parts.states);
    return parts;
}

// Base64 has slashes of its own, so a MAP's last one counts only after a whole table.
bool is_generations(span text) {
    generations_parts parts = split(text);
    bool has_third_part = starts_with(text, "MAP")
                              ? is_whole_map(parts.before) && !is_whole_map(text)
                              : span_has(parts.before, '/') || span_has(parts.before, '_');
    return starts_with_numbered(text, "G") || (has_third_part && parts.states >= 0);
}

// From B2/S34H to 34/2/4H.
static void spell(rule_definition *rule) {
    char table[RULE_TEXT_SIZE];
    memcpy(table, rule->text, sizeof table);
    int births = (int)strcspn(table, "/") - 1;
    const char *survivals = table + births + strlen("B/S");
    if (starts_with(span_of(table), "MAP")) {
        snprintf(rule->text + strlen(table), sizeof rule->text - strlen(table), "/%d", rule->states);
    } else {
        int length = (int)strcspn(survivals, "HV");
        snprintf(rule->text, sizeof rule->text, "%.*s/%.*s/%d%s", length, survivals, births, table + 1,
                 rule->states, survivals + length);
    }
}

int generations_take_states(rule_reader *reader, char joined[JOINED_TEXT_SIZE]) {
    generations_parts parts = split(reader->rest);
    if (parts.states < LIFE_STATES || parts.states > LIFE_MAX_STATES) {
        reader_refuse(reader, "a Generations rule has from 2 to %d states", LIFE_MAX_STATES);
    } else if (span_length(parts.before) + span_length(parts.after) >= JOINED_TEXT_SIZE) {
        reader_refuse(reader, "it is too long for a Generations rule");
    } else if (!span_is_empty(parts.before) && !span_is_empty(parts.after) &&
               !is_one_of(first_byte(parts.after), "HhVvLl")) {
        reader_refuse(reader, "only H, V or L may follow the count of states, as in 34/2/4H");
    } else {
        snprintf(joined, JOINED_TEXT_SIZE, "%.*s%.*s", (int)span_length(parts.before), parts.before.start,
                 (int)span_length(parts.after), parts.after.start);
    }
    reader->rest = span_of(joined);
    return reader_ok(reader) ? (int)parts.states : LIFE_STATES;
}

static void read_generations(rule_reader *reader, rule_definition *out) {
    char joined[JOINED_TEXT_SIZE] = "";
    int states = generations_take_states(reader, joined);
    if (reader_ok(reader)) {
        (map_family.recognises(reader->rest) ? map_family : counts_family).read(reader, out);
    }
    reader->rest = span_of("");
    if (reader_ok(reader) && out->table.next[0]) {
        reader_refuse(reader, "a Generations rule cannot have B0");
    } else if (reader_ok(reader)) {
        out->family = "Generations";
        out->states = states;
        spell(out);
    }
}

const rule_family generations_family = {FORM_TABLE, is_generations, read_generations};
