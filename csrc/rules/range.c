#include "rules/range.h"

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
    size_t taps = rule->taps[rule->taps[1].all.count > rule->taps[0].all.count].all.count;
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

void range_rule_free(range_rule *rule) {
    list *const owned[] = {&rule->text, &rule->taps[0].all, &rule->taps[1].all, &rule->births,
                           &rule->survivals};
    for (size_t n = 0; n < sizeof owned / sizeof owned[0]; n++) {
        if (owned[n]->items != NULL) {
            list_free(owned[n]);
        }
    }
}
