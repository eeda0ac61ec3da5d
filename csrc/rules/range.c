#include "rules/range.h"

#include <string.h>

// ---- Finding the taps ----
//
// Differencing undoes summing. So the taps for a plan are the weights, differenced in each direction that the
// plan sums in. Every plan is right for every neighbourhood, and the cheapest is kept.

// Differencing spreads the weights by at most this many cells.
enum { SPREAD = MOST_SUMMING_PASSES + 1 };

// Costs for each byte of the sums, in thousandths of a nanosecond a cell.
enum { PASS_COST = 15, ROW_SUM_COST = 10, TAP_COST = 6, MULTIPLY_COST = 3, INTERVAL_COST = 5 };
enum { FIXED_COST = 100, BISECTION_COST = 20000 };  // whatever the sums' size

static const summing_plan PLANS[] = {
    {1, {{false, 0, 0}}},                                // scattered weights
    {1, {{false, 0, 1}}},                                // circles
    {1, {{true, 0, 0}}},                                 // rows
    {1, {{false, 0, 2}}},                                // checkerboards
    {1, {{true, 0, 1}}},                                 // squares and crosses
    {2, {{false, 1, 1}, {false, -1, 1}}},                // diamonds and saltires
    {2, {{true, 1, 1}, {false, -1, 1}}},                 // triangles
    {2, {{true, 0, 1}, {false, 1, 1}}},                  // hexagons
    {2, {{true, 0, 1}, {true, 0, 1}}},                   // weights that rise evenly to the middle
    {3, {{true, 0, 1}, {false, 1, 1}, {false, -1, 1}}},  // stars
};

// Subtracts from each weight the one at (dx, dy) from it. The border of zeros makes it safe to treat the rows
// as one long array.
static void difference(const weight_mask *padded, int dx, int dy) {
    size_t lag = (size_t)(dy * (2 * padded->reach_x + 1) + dx);
    size_t count = mask_area(padded) - lag;
    int32_t *weights = padded->weights;
    for (size_t n = 0; n < count; n++) {
        weights[n] -= weights[n + lag];
    }
}

// Fills `padded`, which is SPREAD larger than the mask on each side, with the weight of the tap at each
// offset.
static void draw_taps(const weight_mask *mask, bool is_upside_down, const summing_plan *plan,
                      const weight_mask *padded) {
    memset(padded->weights, 0, mask_area(padded) * sizeof(int32_t));
    for (int y = -mask->reach_y; y <= mask->reach_y; y++) {
        memcpy(mask_weight(padded, -mask->reach_x, is_upside_down ? -y : y),
               mask_weight(mask, -mask->reach_x, y), (size_t)(2 * mask->reach_x + 1) * sizeof(int32_t));
    }
    for (const summing_pass *pass = plan->passes; pass < plan->passes + plan->count; pass++) {
        if (pass->sums_rows) {
            difference(padded, 1, 0);
        }
        if (pass->dy != 0) {
            difference(padded, pass->dx, pass->dy);
        }
    }
}

static int cost_of_taps(const weight_mask *padded) {
    int cost = 0;
    size_t area = mask_area(padded);
    for (size_t n = 0; n < area; n++) {
        int32_t weight = padded->weights[n];
        cost += (weight != 0 ? TAP_COST : 0) + (weight > 1 || weight < -1 ? MULTIPLY_COST : 0);
    }
    return cost;
}

static int cost_of_plan(const weight_mask *mask, int lists, const summing_plan *plan,
                        const weight_mask *padded) {
    int cost = 0;
    for (int n = 0; n < plan->count; n++) {
        cost += PASS_COST + (plan->passes[n].sums_rows ? ROW_SUM_COST : 0);
    }
    for (int parity = 0; parity < lists; parity++) {
        draw_taps(mask, parity == 1, plan, padded);
        cost += cost_of_taps(padded);
    }
    return cost;
}

static int cost_of_intervals(const list *intervals, int sum_bytes) {
    return intervals->count > MOST_INTERVALS_TRIED ? BISECTION_COST
                                                   : (int)intervals->count * INTERVAL_COST * sum_bytes;
}

static void choose_plan(const weight_mask *mask, const weight_mask *padded, range_rule *rule) {
    int least = INT32_MAX;
    for (size_t n = 0; n < sizeof PLANS / sizeof PLANS[0]; n++) {
        int cost = cost_of_plan(mask, tap_lists(rule), &PLANS[n], padded);
        if (cost < least) {
            least = cost;
            rule->plan = PLANS[n];
        }
    }
    rule->cost = (FIXED_COST + least * rule->sum_bytes + rule->counted_states * INTERVAL_COST +
                  cost_of_intervals(&rule->births, rule->sum_bytes) +
                  cost_of_intervals(&rule->survivals, rule->sum_bytes)) /
                 10;
}

// Appends the taps whose weight is `unit`, which is 1 or -1; or, if it is 0, all the others.
static bool collect_taps(const weight_mask *padded, int unit, list *taps) {
    bool fits = true;
    for (int y = -padded->reach_y; y <= padded->reach_y; y++) {
        for (int x = -padded->reach_x; fits && x <= padded->reach_x; x++) {
            range_tap tap = {(int16_t)x, (int16_t)y, *mask_weight(padded, x, y)};
            bool is_wanted = unit != 0 ? tap.weight == unit : tap.weight > 1 || tap.weight < -1;
            fits = !is_wanted || list_append(taps, &tap, 1);
        }
    }
    return fits;
}

static bool list_taps(const weight_mask *padded, const life_allocator *allocator, tap_list *out) {
    out->all = list_of(allocator, sizeof(range_tap));
    bool fits = collect_taps(padded, 1, &out->all);
    out->added = out->all.count;
    fits = fits && collect_taps(padded, -1, &out->all);
    out->subtracted = out->all.count - out->added;
    return fits && collect_taps(padded, 0, &out->all);
}

bool range_find_taps(const weight_mask *mask, const life_allocator *allocator, range_rule *rule) {
    weight_mask padded = {mask->reach_x + SPREAD, mask->reach_y + SPREAD, NULL};
    padded.weights = memory_allocate(allocator, mask_area(&padded), sizeof(int32_t));
    bool fits = padded.weights != NULL;
    if (fits) {
        choose_plan(mask, &padded, rule);
    }
    for (int parity = 0; fits && parity < tap_lists(rule); parity++) {
        draw_taps(mask, parity == 1, &rule->plan, &padded);
        fits = list_taps(&padded, allocator, &rule->taps[parity]);
    }
    memory_release(allocator, padded.weights, mask_area(&padded), sizeof(int32_t));
    return fits;
}

// ---- For the kernel ----

enum { WIDEST_VECTOR = 64 };

range_layout range_layout_of(const range_rule *rule, int64_t width, int64_t height) {
    int64_t vectors = (width + 2 * rule->reach_x + WIDEST_VECTOR - 1) / WIDEST_VECTOR;
    for (int n = 0; n < rule->plan.count; n++) {
        // With two vectors to a row, none overlaps the one that is diagonally above it.
        vectors = vectors < 2 && rule->plan.passes[n].dx != 0 ? 2 : vectors;
    }
    range_layout layout = {.pitch = vectors * WIDEST_VECTOR};
    // Each pass takes the taps a little further back: by no more than a row on average, and a cell or two.
    layout.lead = (MOST_SUMMING_PASSES + 1) * layout.pitch;
    layout.plane_size = layout.lead + (height + 2 * rule->reach_y + 1) * layout.pitch;
    layout.offsets_at = rule->sum_bytes * layout.plane_size;
    size_t taps = rule->taps[0].all.count + rule->taps[1].all.count;
    layout.size = layout.offsets_at + (int64_t)(taps * sizeof(int64_t)) * rule->sum_bytes;
    return layout;
}

size_t range_scratch_size(const range_rule *rule, int64_t width, int64_t height) {
    return (size_t)range_layout_of(rule, width, height).size;
}

uint8_t range_state_weight(const range_rule *rule, int state) {
    uint8_t weight = 0;
    for (int n = 0; n < rule->counted_states; n++) {
        weight = rule->counted[n].state == state ? rule->counted[n].weight : weight;
    }
    return weight;
}

bool intervals_hold(const list *intervals, int64_t sum) {
    const sum_interval *first = intervals->items;
    size_t count = intervals->count;
    while (count > 1) {
        size_t half = count / 2;
        first += first[half].least <= sum ? half : 0;
        count -= half;
    }
    return count == 1 && first->least <= sum && sum <= first->most;
}
