// Differencing undoes summing. So the taps for a plan are the weights, differenced in each direction that the
// plan sums in. Every plan is right for every neighbourhood, and the cheapest is kept.
#include "rules/taps.h"

#include <string.h>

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

// With the sheet's border of zeros, an offset in two dimensions is one along its array.
static void difference(const weight_mask *sheet, int dx, int dy) {
    size_t lag = (size_t)(dy * (2 * sheet->reach_x + 1) + dx);
    size_t count = mask_area(sheet) - lag;
    int32_t *weights = sheet->weights;
    for (size_t n = 0; n < count; n++) {
        weights[n] -= weights[n + lag];
    }
}

// Fills the sheet with the weight of the tap at each offset.
static void draw_taps(const weight_mask *mask, bool is_upside_down, const summing_plan *plan,
                      const weight_mask *sheet) {
    memset(sheet->weights, 0, mask_area(sheet) * sizeof(int32_t));
    for (int y = -mask->reach_y; y <= mask->reach_y; y++) {
        memcpy(mask_weight(sheet, -mask->reach_x, is_upside_down ? -y : y),
               mask_weight(mask, -mask->reach_x, y), (size_t)(2 * mask->reach_x + 1) * sizeof(int32_t));
    }
    for (const summing_pass *pass = plan->passes; pass < plan->passes + plan->count; pass++) {
        if (pass->sums_rows) {
            difference(sheet, 1, 0);
        }
        if (pass->dy != 0) {
            difference(sheet, pass->dx, pass->dy);
        }
    }
}

static int cost_of_taps(const weight_mask *sheet) {
    int cost = 0;
    size_t area = mask_area(sheet);
    for (size_t n = 0; n < area; n++) {
        int32_t weight = sheet->weights[n];
        cost += (weight != 0 ? TAP_COST : 0) + (weight > 1 || weight < -1 ? MULTIPLY_COST : 0);
    }
    return cost;
}

static int cost_of_plan(const weight_mask *mask, int lists, const summing_plan *plan,
                        const weight_mask *sheet) {
    int cost = 0;
    for (int n = 0; n < plan->count; n++) {
        cost += PASS_COST + (plan->passes[n].sums_rows ? ROW_SUM_COST : 0);
    }
    for (int parity = 0; parity < lists; parity++) {
        draw_taps(mask, parity == 1, plan, sheet);
        cost += cost_of_taps(sheet);
    }
    return cost;
}

static int cost_of_intervals(const list *intervals, int sum_bytes) {
    return intervals->count > MOST_INTERVALS_TRIED ? BISECTION_COST
                                                   : (int)intervals->count * INTERVAL_COST * sum_bytes;
}

static void choose_plan(const weight_mask *mask, const weight_mask *sheet, range_rule *rule) {
    int least = INT32_MAX;
    for (size_t n = 0; n < sizeof PLANS / sizeof PLANS[0]; n++) {
        int cost = cost_of_plan(mask, tap_lists(rule), &PLANS[n], sheet);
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
static bool collect_taps(const weight_mask *sheet, int unit, list *taps) {
    bool fits = true;
    for (int y = -sheet->reach_y; y <= sheet->reach_y; y++) {
        for (int x = -sheet->reach_x; fits && x <= sheet->reach_x; x++) {
            range_tap tap = {(int16_t)x, (int16_t)y, *mask_weight(sheet, x, y)};
            bool is_wanted = unit != 0 ? tap.weight == unit : tap.weight > 1 || tap.weight < -1;
            fits = !is_wanted || list_append(taps, &tap, 1);
        }
    }
    return fits;
}

static bool list_taps(const weight_mask *sheet, const life_allocator *allocator, tap_list *out) {
    out->all = list_of(allocator, sizeof(range_tap));
    bool fits = collect_taps(sheet, 1, &out->all);
    out->added = out->all.count;
    fits = fits && collect_taps(sheet, -1, &out->all);
    out->subtracted = out->all.count - out->added;
    return fits && collect_taps(sheet, 0, &out->all);
}

bool find_taps(const weight_mask *mask, const life_allocator *allocator, range_rule *rule) {
    weight_mask sheet = {mask->reach_x + SPREAD, mask->reach_y + SPREAD, NULL};
    sheet.weights = memory_allocate(allocator, mask_area(&sheet), sizeof(int32_t));
    bool fits = sheet.weights != NULL;
    if (fits) {
        choose_plan(mask, &sheet, rule);
    }
    for (int parity = 0; fits && parity < tap_lists(rule); parity++) {
        draw_taps(mask, parity == 1, &rule->plan, &sheet);
        fits = list_taps(&sheet, allocator, &rule->taps[parity]);
    }
    memory_release(allocator, sheet.weights, mask_area(&sheet), sizeof(int32_t));
    return fits;
}
