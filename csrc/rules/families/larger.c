// Larger than Life: rules that count cells up to 500 away. The neighbourhood that the text names becomes a
// weight for each offset, and those become the taps of rules/range.h.
#include <inttypes.h>
#include <stdlib.h>

#include "rules/families/larger_text.h"

// ---- Neighbourhoods ----

// Whether one of the shapes that are made of lines has the offset.
static bool lines_have(char letter, int x, int y) {
    bool on_axis = x == 0 || y == 0;
    bool on_diagonal = abs(x) == abs(y);
    return letter == '+'   ? on_axis                                       // cross
           : letter == 'X' ? on_diagonal                                   // saltire
           : letter == '*' ? on_axis || on_diagonal                        // star
           : letter == '#' ? abs(x) == 1 || abs(y) == 1                    // hash
           : letter == 'A' ? on_axis || x == y                             // asterisk, on hexagons
                           : (on_axis && x + y < 0) || (x == y && x > 0);  // 3, the tripod, on hexagons
}

static bool shape_has(char letter, int range, int x, int y) {
    return letter == 'M'   ? true                                        // Moore
           : letter == 'N' ? abs(x) + abs(y) <= range                    // von Neumann
           : letter == 'C' ? x * x + y * y <= range * range + range      // circular
           : letter == '2' ? x * x + y * y <= range * range              // Euclidean
           : letter == 'B' ? (x + y) % 2 != 0                            // checkerboard
           : letter == 'D' ? (x + y) % 2 == 0                            // aligned checkerboard
           : letter == 'H' ? abs(x - y) <= range                         // hexagonal
           : letter == 'L' ? abs(x) <= 2 * range + (y < 0 ? 1 + y : -y)  // triangular
                           : lines_have(letter, x, y);
}

// `place` counts cells in reading order, but the bits leave the middle out.
static int custom_weight(span digits, int place, int middle) {
    int bit = place - (place > middle);
    return place == middle ? 1 : hex_value(digits.start[bit / 4]) >> (3 - bit % 4) & 1;
}

// A weight's top bit is a minus sign.
static int listed_weight(span digits, int place, int cells) {
    bool has_pairs = span_length(digits) > (size_t)cells;
    int code = has_pairs ? hex_value(digits.start[2 * place]) * 16 + hex_value(digits.start[2 * place + 1])
                         : hex_value(digits.start[place]);
    int sign_bit = has_pairs ? 0x80 : 0x8;
    return code >= sign_bit ? sign_bit - code : code;
}

static int weight_in_shape(const larger_text *fields, int x, int y) {
    int range = fields->range;
    int side = 2 * range + 1;
    int place = (y + range) * side + x + range;
    return fields->picture != NULL ? fields->picture[(y + range) * (2 * side - 1) + x + 2 * range] != '.'
           : fields->shape == '@'  ? custom_weight(fields->digits, place, side * side / 2)
           : fields->shape == 'W'  ? listed_weight(fields->digits, place, side * side)
           : fields->shape == 'G'  ? (range + 1 - abs(x)) * (range + 1 - abs(y))
                                   : shape_has(fields->shape, range, x, y);
}

// The caller releases the weights, which are NULL without memory.
static weight_mask mask_of_shape(const larger_text *fields, const life_allocator *allocator) {
    weight_mask mask = {fields->shape == 'L' ? 2 * fields->range : fields->range, fields->range, NULL};
    mask.weights = memory_allocate(allocator, mask_area(&mask), sizeof(int32_t));
    for (int y = -mask.reach_y; mask.weights != NULL && y <= mask.reach_y; y++) {
        for (int x = -mask.reach_x; x <= mask.reach_x; x++) {
            *mask_weight(&mask, x, y) = weight_in_shape(fields, x, y);
        }
    }
    return mask;
}

// The mask must be square.
static bool mask_has_symmetry(const void *context, orientation turn) {
    const weight_mask *mask = context;
    bool same = true;
    for (int y = -mask->reach_y; y <= mask->reach_y; y++) {
        for (int x = -mask->reach_x; same && x <= mask->reach_x; x++) {
            int64_t turned_x = x;
            int64_t turned_y = y;
            orient_point(&turned_x, &turned_y, turn);
            same = *mask_weight(mask, x, y) == *mask_weight(mask, (int)turned_x, (int)turned_y);
        }
    }
    return same;
}

// ---- Compiling ----

static int weight_of_state(const larger_text *fields, int state) {
    return span_is_empty(fields->state_weights) ? state == 1 : hex_value(fields->state_weights.start[state]);
}

typedef struct {
    int64_t negative;  // the sum of those weights
    int64_t positive;
    int places;  // whose weight is not 0
} weight_totals;

static weight_totals totals_of(const weight_mask *mask) {
    weight_totals totals = {0};
    size_t area = mask_area(mask);
    for (size_t n = 0; n < area; n++) {
        totals.negative += mask->weights[n] < 0 ? mask->weights[n] : 0;
        totals.positive += mask->weights[n] > 0 ? mask->weights[n] : 0;
        totals.places += mask->weights[n] != 0;
    }
    return totals;
}

// Gives the greatest weight.
static int list_counted_states(const larger_text *fields, range_rule *rule) {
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

// Under M1, the births may list a count that only a live cell could reach. HROT has no M1, and would refuse
// that count when it was read back.
static void drop_births_above(list *births, int64_t greatest) {
    sum_interval *last = births->count > 0 ? (sum_interval *)births->items + births->count - 1 : NULL;
    if (last != NULL) {
        last->most = min_i64(last->most, greatest);
        births->count -= last->least > last->most;
    }
}

// From the counts that the text means to the mask's sums.
static void raise_intervals(list *intervals, int surplus) {
    sum_interval *items = intervals->items;
    for (size_t n = 0; n < intervals->count; n++) {
        items[n].least += surplus;
        items[n].most += surplus;
    }
}

// Sums wrap round, so the bytes must tell apart every possible sum, and an interval's limit just past either
// end.
static int bytes_for_sums(int64_t spread) {
    return spread < UINT8_MAX - 1 ? 1 : spread < UINT16_MAX - 1 ? 2 : spread < UINT32_MAX - 1 ? 4 : 8;
}

static void describe(const larger_text *fields, const weight_mask *mask, range_rule *rule) {
    rule->range = fields->range;
    rule->reach_x = mask->reach_x;
    rule->reach_y = mask->reach_y;
    rule->states = fields->states;
    rule->is_triangular = fields->tiling == 'L' || fields->shape == 'L';
    rule->symmetries = rule->is_triangular ? 1 : symmetries_by(mask_has_symmetry, mask);
}

// By how much the mask's sum for a live cell exceeds the count that the text means. Only G and W mean the
// middle's weight. In other shapes it just fills a hole that would cost taps.
static int surplus_of(const larger_text *fields, const weight_mask *mask) {
    return (is_one_of((uint8_t)fields->shape, "GW") ? 0 : *mask_weight(mask, 0, 0)) - middle_bonus(fields);
}

// What the text means differs from the mask only in the middle.
static life_counting counting_of(const larger_text *fields, const weight_mask *mask, weight_totals totals,
                                 int heaviest) {
    int masked = *mask_weight(mask, 0, 0);
    int meant = masked - surplus_of(fields, mask);
    life_counting counting = {
        .reach_x = mask->reach_x,
        .reach_y = mask->reach_y,
        .places = totals.places - (masked != 0) + (meant != 0),
        .total_weight = totals.negative + totals.positive - masked + meant,
        .greatest = (totals.positive - totals.negative - abs(masked) + abs(meant)) * heaviest,
        .may_be_negative = totals.negative < 0,
        .counts_itself = meant != 0,
        .is_weighted = totals.negative < 0 || totals.positive > totals.places,
    };
    for (int place = 0; mask_area(mask) == PLACES && place < PLACES; place++) {
        counting.nearest |=
            (place == MIDDLE_PLACE ? meant : mask->weights[place]) != 0 ? value_of_place(place) : 0;
    }
    for (int state = 0; state < fields->states; state++) {
        counting.is_weighted |= weight_of_state(fields, state) != (state == 1);
    }
    return counting;
}

static void compile(rule_reader *reader, const larger_text *fields, const weight_mask *mask,
                    rule_data *data) {
    range_rule *rule = &data->range;
    describe(fields, mask, rule);
    weight_totals totals = totals_of(mask);
    int heaviest = list_counted_states(fields, rule);
    rule->surplus = surplus_of(fields, mask);
    int64_t greatest = totals.positive * heaviest - rule->surplus;
    check_counts(reader, 'S', &rule->survivals, greatest);
    check_counts(reader, 'B', &rule->births, greatest);
    if (fields->is_hrot) {
        drop_births_above(&rule->births, greatest - middle_bonus(fields));
    }
    check_memory(&reader->status, data->text.count > 0 || larger_text_write(fields, &data->text));
    if (reader_ok(reader)) {
        rule->counting = counting_of(fields, mask, totals, heaviest);
        raise_intervals(&rule->survivals, rule->surplus);
        int64_t total = totals.negative + totals.positive;
        rule->is_born_alone = intervals_hold(&rule->births, total * weight_of_state(fields, 0));
        rule->survives_crowded = intervals_hold(&rule->survivals, total * weight_of_state(fields, 1));
        rule->sum_bytes = bytes_for_sums((totals.positive - totals.negative) * heaviest);
        check_memory(&reader->status, range_find_taps(mask, &data->allocator, rule));
    }
}

larger_text larger_begin(rule_reader *reader, const char *family, rule_definition *out) {
    *out = (rule_definition){.family = family, .form = FORM_RANGE};
    larger_text fields = {.range = 1, .shape = 'M', .states = LIFE_STATES, .is_hrot = true};
    fields.digits = fields.state_weights = span_of("");
    check_memory(&reader->status, rule_add_data(out, reader->allocator));
    if (out->data != NULL) {
        range_rule *rule = &out->data->range;
        rule->survivals = rule->births = list_of(&out->data->allocator, sizeof(sum_interval));
        fields.survivals = &rule->survivals;
        fields.births = &rule->births;
    }
    return fields;
}

void larger_finish(rule_reader *reader, const larger_text *fields, rule_definition *out) {
    out->states = fields->states;
    out->is_hexagonal = fields->tiling == 'H' || is_one_of((uint8_t)fields->shape, "HA3");
    const weight_mask none = {0};
    weight_mask mask = reader_ok(reader) ? mask_of_shape(fields, reader->allocator) : none;
    check_memory(&reader->status, mask.weights != NULL);
    if (reader_ok(reader)) {
        compile(reader, fields, &mask, out->data);
    }
    memory_release(reader->allocator, mask.weights, mask_area(&mask), sizeof(int32_t));
}

static void read_larger(rule_reader *reader, rule_definition *out) {
    larger_text fields = larger_begin(reader, "Larger than Life", out);
    if (reader_ok(reader)) {
        larger_text_read(reader, &fields);
        out->has_gollys_grids = true;
    }
    larger_finish(reader, &fields, out);
}

const rule_family larger_family = {FORM_RANGE, is_larger_than_life, read_larger};
