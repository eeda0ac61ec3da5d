// The two weighted games of Mirek's Cellebration. Each is another family's rule, and is written back as that.
//
//     NW1,NN2,NE1,WW2,ME0,EE2,SW1,SS2,SE1,HI0,RS3,RS4,RB4      Weighted Life: a table, with HI states
//     WeightedGen,C4,SW0;2;0;1,PW1;1;1;1;1;1;1;1,RS5;6,RB4     Weighted Generations: Larger than Life
//
// In both, RS and RB list the sums of weights for survival and for a birth.
#include <stdio.h>
#include <stdlib.h>

#include "rules/families/counts.h"
#include "rules/families/families.h"

enum { HEAVIEST_PLACE = 127, HEAVIEST_STATE = 15, GREATEST_SUM = PLACES * HEAVIEST_PLACE * HEAVIEST_STATE };

typedef struct {
    int states;
    int place_weights[PLACES];
    int state_weights[LIFE_MAX_STATES];
    bool survivals[GREATEST_SUM + 1];
    bool births[GREATEST_SUM + 1];
} weighted_rule;

// ---- What both are made of ----

// A refused number reads as `least`.
static int take_number(rule_reader *reader, const char *name, int least, int most) {
    int64_t value = 0;
    bool fits = take_integer(&reader->rest, &value) && value >= least && value <= most;
    if (!fits) {
        reader_refuse(reader, "%s must be a number from %d to %d", name, least, most);
    }
    return fits ? (int)value : least;
}

static int take_states(rule_reader *reader) {
    return (int)max_i64(take_number(reader, "the count of states", 0, LIFE_MAX_STATES), LIFE_STATES);
}

static int take_place_weight(rule_reader *reader) {
    return take_number(reader, "a neighbour's weight", -HEAVIEST_PLACE, HEAVIEST_PLACE);
}

// The list may be empty.
static void take_sums(rule_reader *reader, bool *sums) {
    bool has_more = !span_is_empty(reader->rest) && first_byte(reader->rest) != ',';
    while (has_more) {
        sums[take_number(reader, "a sum after RS or RB", 0, GREATEST_SUM)] = true;
        has_more = take_byte(&reader->rest, ';');
    }
}

// `take_own` takes a field that only one game has, if there is one.
static void take_fields(rule_reader *reader, weighted_rule *rule,
                        void (*take_own)(rule_reader *reader, weighted_rule *rule)) {
    rule->states = LIFE_STATES;
    for (int place = 0; place < PLACES; place++) {
        rule->place_weights[place] = place != MIDDLE_PLACE;
    }
    bool has_more = true;
    while (has_more && reader_ok(reader)) {
        take_blanks(&reader->rest);
        if (take_prefix(&reader->rest, "RS")) {
            take_sums(reader, rule->survivals);
        } else if (take_prefix(&reader->rest, "RB")) {
            take_sums(reader, rule->births);
        } else {
            take_own(reader, rule);
        }
        take_blanks(&reader->rest);
        has_more = take_byte(&reader->rest, ',');
    }
    if (!span_is_empty(reader->rest)) {
        reader_refuse(reader, "'%.*s' is no field of this weighted rule", quoted_length(reader->rest),
                      reader->rest.start);
    }
}

static void read_as(const rule_family *family, const char *text, rule_reader *reader, rule_definition *out) {
    span unread = reader->rest;
    reader->rest = span_of(text);
    family->read(reader, out);
    reader->rest = unread;
}

// ---- Weighted Life ----

static const char *const PLACE_NAMES[PLACES] = {"NW", "NN", "NE", "WW", "ME", "EE", "SW", "SS", "SE"};

// PLACES if the text opens with none.
static int take_place(span *text) {
    int place = 0;
    while (place < PLACES && !take_prefix(text, PLACE_NAMES[place])) {
        place++;
    }
    return place;
}

static bool is_weighted_life(span text) {
    int64_t weight = 0;
    return take_place(&text) < PLACES && take_integer(&text, &weight) && first_byte(text) == ',';
}

static void take_life_field(rule_reader *reader, weighted_rule *rule) {
    int place = take_place(&reader->rest);
    if (place < PLACES) {
        rule->place_weights[place] = take_place_weight(reader);
    } else if (take_prefix(&reader->rest, "HI")) {
        rule->states = take_states(reader);
    }
}

// As in MCell, a sum below 0 counts as 0, and RB0 gives no birth.
static rule_table table_of_weights(const weighted_rule *rule) {
    rule_table table = {0};
    for (unsigned n = 0; n < NEIGHBOURHOODS; n++) {
        int sum = 0;
        for (int place = 0; place < PLACES; place++) {
            sum += (n & value_of_place(place)) != 0 ? rule->place_weights[place] : 0;
        }
        table.next[n] = (n & THE_CELL) != 0 ? rule->survivals[max_i64(sum, 0)] : sum > 0 && rule->births[sum];
    }
    return table;
}

static void read_weighted_life(rule_reader *reader, rule_definition *out) {
    weighted_rule rule = {0};
    take_fields(reader, &rule, take_life_field);
    rule_table table = table_of_weights(&rule);
    char text[RULE_TEXT_SIZE];
    const rule_family *family = &counts_family;
    if (!spell_as_counts(&table, text)) {
        spell_map(&table, text);
        family = &map_family;
    }
    if (rule.states > LIFE_STATES) {
        snprintf(text + strlen(text), sizeof text - strlen(text), "/%d", rule.states);
        family = &generations_family;
    }
    if (reader_ok(reader)) {
        read_as(family, text, reader, out);
    }
}

const rule_family weighted_life_family = {FORM_TABLE, is_weighted_life, read_weighted_life};

// ---- Weighted Generations ----

static bool is_weighted_generations(span text) { return starts_with(text, "WeightedGen,"); }

static void take_generations_field(rule_reader *reader, weighted_rule *rule) {
    span *rest = &reader->rest;
    if (take_prefix(rest, "C")) {
        rule->states = take_states(reader);
    } else if (take_prefix(rest, "SW")) {
        for (int state = 0; state == 0 || (state < LIFE_MAX_STATES && take_byte(rest, ';')); state++) {
            rule->state_weights[state] = take_number(reader, "a state's weight", 0, HEAVIEST_STATE);
        }
    } else if (take_prefix(rest, "PW")) {
        for (int n = 0; n < MOST_NEIGHBOURS; n++) {
            if (n > 0 && !take_byte(rest, ';')) {
                reader_refuse(reader, "PW takes a weight for each of the %d neighbours", MOST_NEIGHBOURS);
            }
            rule->place_weights[n + (n >= MIDDLE_PLACE)] = take_place_weight(reader);
        }
    }
}

static int greatest_sum(const weighted_rule *rule) {
    int64_t places = 0;
    int64_t heaviest = 0;
    for (int place = 0; place < PLACES; place++) {
        places += max_i64(rule->place_weights[place], 0);
    }
    for (int state = 0; state < rule->states; state++) {
        heaviest = max_i64(heaviest, rule->state_weights[state]);
    }
    return (int)(places * heaviest);
}

// Larger than Life would refuse a sum that cannot be reached.
static bool write_sums(list *text, char letter, const bool *sums, int greatest) {
    const char *comma = "";
    bool fits = data_print(text, ",%c", letter);
    for (int sum = 0; fits && sum <= greatest; sum++) {
        fits = !sums[sum] || data_print(text, "%s%d", comma, sum);
        comma = sums[sum] ? "," : comma;
    }
    return fits;
}

// A weight has one hex digit if all fit that, and else two. Its top bit is a minus sign.
static bool write_weights(list *text, const weighted_rule *rule) {
    int digits = 1;
    for (int place = 0; place < PLACES; place++) {
        digits = abs(rule->place_weights[place]) >= 0x8 ? 2 : digits;
    }
    bool fits = data_print(text, ",NW");
    for (int place = 0; fits && place < PLACES; place++) {
        int weight = rule->place_weights[place];
        int sign_bit = digits == 1 ? 0x8 : 0x80;
        fits = data_print(text, "%0*X", digits, (unsigned)(weight < 0 ? sign_bit - weight : weight));
    }
    for (int state = 0; fits && state < rule->states; state++) {
        fits = data_print(text, "%s%X", state == 0 ? "," : "", (unsigned)rule->state_weights[state]);
    }
    return fits;
}

static void read_weighted_generations(rule_reader *reader, rule_definition *out) {
    weighted_rule rule = {0};
    list text = list_of(reader->allocator, 1);
    take_prefix(&reader->rest, "WeightedGen,");
    take_fields(reader, &rule, take_generations_field);
    check_memory(&reader->status, data_print(&text, "R1,C%d", rule.states) &&
                                      write_sums(&text, 'S', rule.survivals, greatest_sum(&rule)) &&
                                      write_sums(&text, 'B', rule.births, greatest_sum(&rule)) &&
                                      write_weights(&text, &rule));
    if (reader_ok(reader)) {
        read_as(&larger_family, text.items, reader, out);
    }
    list_free(&text);
}

const rule_family weighted_generations_family = {FORM_RANGE, is_weighted_generations,
                                                 read_weighted_generations};
