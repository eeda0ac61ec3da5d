#include "rules/families/larger.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/integer.h"
#include "rules/families/larger_fields.h"

enum { PIECE_SIZE = 48 };  // of text: two counts and their punctuation

bool is_larger_than_life(span text) {
    span rest = span_trim(text);
    take_prefix(&rest, "R");
    int64_t range = 0;
    bool has_range = take_count(&rest, &range);
    take_blanks(&rest);
    // A comma also stands in a grid's suffix, and in the counts that some people write as 2,3/3.
    return has_range && first_byte(rest) == ',' &&
           (starts_with(span_trim(text), "R") || !span_has(rest, '/'));
}

// ---- Writing ----

static bool append_capitals(list *text, span piece) {
    char *added = list_extend(text, span_length(piece));
    for (size_t n = 0; added != NULL && n < span_length(piece); n++) {
        added[n] = capital((uint8_t)piece.start[n]);
    }
    return added != NULL;
}

static bool append_text(list *text, const char *piece) { return append_capitals(text, span_of(piece)); }

static bool append_limits(list *text, char letter, const list *intervals) {
    const sum_interval *only = intervals->items;
    char piece[PIECE_SIZE];
    snprintf(piece, sizeof piece, ",%c%" PRId64 "..%" PRId64, letter, only->least, only->most);
    return append_text(text, piece);
}

// HROT has no M1, so its lists leave out what that added: `bonus`.
static bool append_list(list *text, const char *opening, const list *intervals, int bonus) {
    const sum_interval *items = intervals->items;
    const char *comma = "";
    bool fits = append_text(text, opening);
    for (size_t n = 0; fits && n < intervals->count; n++) {
        int64_t least = items[n].least > bonus ? items[n].least - bonus : 0;
        int64_t most = items[n].most - bonus;
        char piece[PIECE_SIZE] = "";
        if (least < most) {
            snprintf(piece, sizeof piece, "%s%" PRId64 "-%" PRId64, comma, least, most);
        } else if (least == most) {
            snprintf(piece, sizeof piece, "%s%" PRId64, comma, least);
        }
        comma = least <= most ? "," : comma;
        fits = append_text(text, piece);
    }
    return fits;
}

static bool append_counts(list *text, const larger_fields *fields) {
    return fields->is_hrot ? append_list(text, ",S", &fields->survivals, middle_bonus(fields)) &&
                                 append_list(text, ",B", &fields->births, 0)
                           : append_text(text, fields->counts_middle ? ",M1" : ",M0") &&
                                 append_limits(text, 'S', &fields->survivals) &&
                                 append_limits(text, 'B', &fields->births);
}

static bool append_shape(list *text, const larger_fields *fields) {
    const char opening[] = {',', 'N', fields->shape.letter, '\0'};
    const char tiling[] = {fields->tiling, '\0'};
    return append_text(text, opening) && append_capitals(text, fields->shape.digits) &&
           append_text(text, span_is_empty(fields->state_weights) ? "" : ",") &&
           append_capitals(text, fields->state_weights) && append_text(text, tiling);
}

static bool spell_larger(const larger_fields *fields, list *text) {
    char opening[PIECE_SIZE];
    snprintf(opening, sizeof opening, "R%d,C%d", fields->shape.range,
             fields->states > 2 ? fields->states : 0);
    bool omits_shape = fields->is_hrot && fields->shape.letter == 'M';
    const char terminator[1] = "";
    return append_text(text, opening) && append_counts(text, fields) &&
           (omits_shape || append_shape(text, fields)) &&
           append_capitals(text, (span){terminator, terminator + 1});
}

// ---- Compiling ----

static int weight_of_state(const larger_fields *fields, int state) {
    return span_is_empty(fields->state_weights) ? state == 1 : hex_value(fields->state_weights.start[state]);
}

// The sum of the negative weights, and of the positive ones.
static sum_interval weight_totals(const weight_mask *mask) {
    sum_interval totals = {0, 0};
    size_t area = mask_area(mask);
    for (size_t n = 0; n < area; n++) {
        totals.least += mask->weights[n] < 0 ? mask->weights[n] : 0;
        totals.most += mask->weights[n] > 0 ? mask->weights[n] : 0;
    }
    return totals;
}

// Gives the greatest weight.
static int list_counted_states(const larger_fields *fields, range_rule *rule) {
    int heaviest = 0;
    for (int state = 0; state < fields->states; state++) {
        int weight = weight_of_state(fields, state);
        if (weight != 0) {
            rule->counted[rule->counted_states++] = (weighted_state){(uint8_t)state, (uint8_t)weight};
        }
        heaviest = weight > heaviest ? weight : heaviest;
    }
    return heaviest;
}

static void check_counts(rule_reader *reader, char letter, const list *intervals, int64_t greatest) {
    const sum_interval *items = intervals->items;
    if (intervals->count > 0 && items[intervals->count - 1].most > greatest) {
        reader_refuse(reader, "%c goes up to %" PRId64 ", but this neighbourhood counts at most %" PRId64,
                      letter, items[intervals->count - 1].most, greatest);
    }
}

// M1 lets births be listed up to a count that takes a live middle. HROT has no M1, so it could not say that.
static void drop_births_above(list *births, int64_t greatest) {
    sum_interval *last = births->count > 0 ? (sum_interval *)births->items + births->count - 1 : NULL;
    if (last != NULL) {
        last->most = min_i64(last->most, greatest);
        births->count -= last->least > last->most;
    }
}

// The rule takes the fields' lists, with the survivals moved from counts to the mask's sums.
static void take_intervals(larger_fields *fields, int surplus, range_rule *rule) {
    rule->births = fields->births;
    rule->survivals = fields->survivals;
    fields->births = fields->survivals = list_of(rule->births.allocator, sizeof(sum_interval));
    sum_interval *items = rule->survivals.items;
    for (size_t n = 0; n < rule->survivals.count; n++) {
        items[n].least += surplus;
        items[n].most += surplus;
    }
}

// No two sums may wrap to the same number, nor may a limit, which can lie just outside them.
static int bytes_for_sums(int64_t spread) {
    return spread < UINT8_MAX - 1 ? 1 : spread < UINT16_MAX - 1 ? 2 : spread < UINT32_MAX - 1 ? 4 : 8;
}

static void describe(const larger_fields *fields, const weight_mask *mask, range_rule *rule) {
    rule->range = fields->shape.range;
    rule->reach_x = mask->reach_x;
    rule->reach_y = mask->reach_y;
    rule->states = fields->states;
    rule->is_hexagonal = fields->tiling == 'H' || is_one_of((uint8_t)fields->shape.letter, "HA3");
    rule->is_triangular = fields->tiling == 'L' || fields->shape.letter == 'L';
    rule->symmetries = rule->is_triangular ? 1 : mask_symmetries(mask);
}

// By how much the mask's sum for a live cell exceeds the count that the text means.
static int surplus_of(const larger_fields *fields, const weight_mask *mask) {
    return (weighs_middle(&fields->shape) ? 0 : *mask_weight(mask, 0, 0)) - middle_bonus(fields);
}

static life_counting counting_of(const larger_fields *fields, const weight_mask *mask, int heaviest) {
    life_counting counting = {.reach_x = mask->reach_x, .reach_y = mask->reach_y};
    size_t area = mask_area(mask);
    for (size_t n = 0; n < area; n++) {
        int64_t weight = mask->weights[n] - (n == area / 2 ? surplus_of(fields, mask) : 0);
        counting.nearest = 2 * counting.nearest + (area == PLACES && weight != 0);
        counting.places += weight != 0;
        counting.total_weight += weight;
        counting.greatest += imaxabs(weight) * heaviest;
        counting.may_be_negative |= weight < 0;
        counting.counts_itself |= n == area / 2 && weight != 0;
        counting.is_weighted |= weight < 0 || weight > 1;
    }
    for (int state = 0; state < fields->states; state++) {
        counting.is_weighted |= weight_of_state(fields, state) != (state == 1);
    }
    return counting;
}

static life_status compile(rule_reader *reader, larger_fields *fields, const weight_mask *mask,
                           range_rule *rule) {
    describe(fields, mask, rule);
    sum_interval totals = weight_totals(mask);
    int heaviest = list_counted_states(fields, rule);
    int surplus = surplus_of(fields, mask);
    check_counts(reader, 'S', &fields->survivals, totals.most * heaviest - surplus);
    check_counts(reader, 'B', &fields->births, totals.most * heaviest - surplus);
    if (fields->is_hrot) {
        drop_births_above(&fields->births, totals.most * heaviest - surplus - middle_bonus(fields));
    }
    bool fits = reader_ok(reader) && spell_larger(fields, &rule->text);
    if (fits) {
        rule->surplus = surplus;
        rule->counting = counting_of(fields, mask, heaviest);
        take_intervals(fields, surplus, rule);
        int64_t total = totals.least + totals.most;
        rule->is_born_alone = intervals_hold(&rule->births, total * weight_of_state(fields, 0));
        rule->survives_crowded = intervals_hold(&rule->survivals, total * weight_of_state(fields, 1));
        rule->sum_bytes = bytes_for_sums((totals.most - totals.least) * heaviest);
        fits = range_find_taps(mask, rule->text.allocator, rule);
    }
    return !reader_ok(reader) ? LIFE_BAD_RULE : fits ? LIFE_OK : LIFE_NO_MEMORY;
}

life_status read_larger(rule_reader *reader, const life_allocator *allocator, range_rule *out) {
    *out = (range_rule){.text = list_of(allocator, sizeof(char))};
    larger_fields fields;
    life_status status = read_larger_fields(reader, allocator, &fields);
    if (status == LIFE_OK) {
        weight_mask mask = mask_of_shape(&fields.shape, allocator);
        status = mask.weights != NULL ? compile(reader, &fields, &mask, out) : LIFE_NO_MEMORY;
        memory_release(allocator, mask.weights, mask_area(&mask), sizeof(int32_t));
    }
    list_free(&fields.survivals);
    list_free(&fields.births);
    if (status != LIFE_OK) {
        range_rule_free(out);
    }
    return status;
}
