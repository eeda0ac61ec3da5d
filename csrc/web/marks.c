#include "web/marks.h"

#include <string.h>

#include "base/memory.h"
#include "base/report.h"
#include "rules/families/larger.h"
#include "universe/facts.h"
#include "universe/universe.h"

enum { MOST_PRODUCTS = 1 << 28 };  // of a weight and a cell, in one call

// A count is a sum over the cells within reach, of the place's weight times the state's.
typedef struct {
    weight_mask mask;
    int32_t nearest[PLACES];  // the mask's weights, unless they are those of `range`
    larger_counting range;
    uint8_t state_weights[MOST_STATES];
    bool is_alive[MOST_STATES];
    bool is_triangular;
    int64_t least_crowd;  // a cell that dies with fewer is lonely
} counting;

// ---- What the rule counts ----

static bool is_family(const rule_facts *rule, const char *name) { return strcmp(rule->family, name) == 0; }

// Where no counts describe the rule, half of the neighbourhood makes a crowd.
static int64_t half_of(const weight_mask *mask) {
    int64_t total = 1;
    for (size_t n = 0; n < mask_area(mask); n++) {
        total += mask->weights[n];
    }
    return divide_down(total, 2);
}

static void read_table(const table_facts *table, bool has_counts, counting *out) {
    out->mask = (weight_mask){.reach_x = 1, .reach_y = 1, .weights = out->nearest};
    for (int place = 0; place < PLACES; place++) {
        out->nearest[place] = (table->neighbours & value_of_place(place)) != 0;
    }
    for (int state = 0; state < MOST_STATES; state++) {
        out->state_weights[state] = out->is_alive[state];
    }
    out->least_crowd = has_counts ? 1 : half_of(&out->mask);
    for (unsigned entry = 0; has_counts && entry < FACTS_TABLE_SIZE; entry++) {
        bool survives = (entry & value_of_place(MIDDLE_PLACE)) != 0 && table->next[entry];
        out->least_crowd =
            max_i64(out->least_crowd, survives ? __builtin_popcount(entry & table->neighbours) : 0);
    }
}

static bool read_range(const life_universe *universe, bool shows_differences, counting *out) {
    const range_rule *rule = &universe_rule(universe)->definition.data->range;
    bool fits = larger_counting_of(rule, universe_allocator(universe), &out->range);
    const list *survivals = &out->range.survivals;
    out->mask = out->range.mask;
    for (int n = 0; n < rule->counted_states; n++) {
        out->state_weights[rule->counted[n].state] = rule->counted[n].weight;
    }
    int64_t most =
        survivals->count > 0 ? ((const sum_interval *)survivals->items)[survivals->count - 1].most : 0;
    out->least_crowd = fits && shows_differences ? half_of(&out->mask) : max_i64(most, 1);
    return fits;
}

static life_status read_rule(const life_universe *universe, counting *out, life_report *report) {
    rule_facts rule = facts_of_universe(universe);
    table_facts table = facts_of_table(universe);
    bool has_marks = is_family(&rule, "History") || is_family(&rule, "Super");
    bool has_decay = is_family(&rule, "Generations") || is_family(&rule, "Larger than Life");
    for (int state = 0; state < rule.states; state++) {
        out->is_alive[state] = has_marks ? state % 2 == 1 : has_decay ? state == 1 : state != 0;
    }
    out->is_triangular = rule.is_triangular;
    life_status status = LIFE_OK;
    if (is_family(&rule, "Investigator")) {
        status =
            report_error(report, LIFE_BAD_RULE, 0, "under this rule a cell has no one count of neighbours");
    } else if (table.neighbours != 0) {
        read_table(&table, rule.states == 2 || has_marks || has_decay, out);
    } else if (!read_range(universe, rule.has_b0 && !grid_is_field(universe_grid(universe)), out)) {
        status = explain_no_system_memory(report);
    }
    return status;
}

// ---- The cells that are counted ----

// -1 before a finite side, 1 after it, and else 0.
static int beyond(life_int place, int64_t side) {
    return side == 0 ? 0 : (int_clamp(place, side) >= side) - int_is_negative(place);
}

static life_int through_seam(life_int place, bool mirrors, int64_t shift, int64_t side) {
    life_int moved = int_plus(mirrors ? int_negate(int_plus(place, 1)) : place, shift);
    return side == 0 ? moved : life_int_of((int64_t)int_remainder(moved, (uint64_t)side));
}

// Like life_get_cells, but a cell past an edge that joins another is the one that it stands for.
static life_status gather(life_universe *universe, const life_window *window, uint8_t *cells,
                          life_report *report) {
    const grid *space = universe_grid(universe);
    life_status status = life_get_cells(universe, window, cells, report);
    for (int64_t n = 0;
         status == LIFE_OK && space->edges != LIFE_EDGES_DEAD && n < window->width * window->height; n++) {
        life_int x = int_plus(window->x, n % window->width);
        life_int y = int_plus(window->y, n / window->width);
        if (beyond(x, space->width) != 0 || beyond(y, space->height) != 0) {
            seam way = grid_seam(space, beyond(x, space->width), beyond(y, space->height));
            life_window one = {through_seam(way.transposes ? y : x, way.mirrors_x, way.dx, space->width),
                               through_seam(way.transposes ? x : y, way.mirrors_y, way.dy, space->height), 1,
                               1};
            status = life_get_cells(universe, &one, &cells[n], report);
        }
    }
    return status;
}

// `cell` is in a map with rows so long. Every other triangle points down, and has its weights upside down.
static int32_t count_round(const counting *rule, const uint8_t *cell, int64_t stride, bool is_odd) {
    const weight_mask *mask = &rule->mask;
    int64_t count = 0;
    for (int dy = -mask->reach_y; dy <= mask->reach_y; dy++) {
        for (int dx = -mask->reach_x; dx <= mask->reach_x; dx++) {
            int64_t weight = *mask_weight(mask, dx, rule->is_triangular && is_odd ? -dy : dy);
            count += weight * rule->state_weights[cell[dy * stride + dx]];
        }
    }
    return (int32_t)count;
}

static web_mark mark_of(const counting *rule, int32_t count, uint8_t state, uint8_t next_state) {
    int fate = rule->is_alive[state] ? (count < rule->least_crowd ? FATE_LONELY : FATE_CROWDED) : FATE_EMPTY;
    web_mark mark = {count, !rule->is_alive[next_state] ? fate
                            : rule->is_alive[state]     ? FATE_SURVIVES
                                                        : FATE_BORN};
    return mark;
}

static life_status mark_under(const counting *rule, life_universe *universe, life_universe *next,
                              const life_window *window, web_mark *marks, life_report *report) {
    const weight_mask *mask = &rule->mask;
    life_window around = {int_plus(window->x, -mask->reach_x), int_plus(window->y, -mask->reach_y),
                          window->width + 2 * mask->reach_x, window->height + 2 * mask->reach_y};
    size_t size = (size_t)(around.width * around.height);
    uint8_t *cells = memory_allocate(universe_allocator(universe), 2, size);
    life_status status =
        cells != NULL ? gather(universe, &around, cells, report) : explain_no_system_memory(report);
    status = status == LIFE_OK ? life_get_cells(next, window, cells + size, report) : status;
    for (int64_t n = 0; status == LIFE_OK && n < window->width * window->height; n++) {
        int64_t x = n % window->width;
        int64_t y = n / window->width;
        const uint8_t *cell = cells + (y + mask->reach_y) * around.width + x + mask->reach_x;
        bool is_odd = (x + y + int_bit(window->x, 0) + int_bit(window->y, 0)) % 2 == 1;
        marks[n] = mark_of(rule, count_round(rule, cell, around.width, is_odd), *cell, cells[size + n]);
    }
    memory_release(universe_allocator(universe), cells, 2, size);
    return status;
}

life_status mark_cells(life_universe *universe, life_universe *next, const life_window *window,
                       web_mark *marks, life_report *report) {
    counting rule = {0};
    life_status status = read_rule(universe, &rule, report);
    if (status == LIFE_OK &&
        window->width * window->height * (int64_t)mask_area(&rule.mask) > MOST_PRODUCTS) {
        status = report_error(report, LIFE_TOO_BIG, 0,
                              "at this range there are too many cells to explain: zoom in");
    }
    status = status == LIFE_OK ? mark_under(&rule, universe, next, window, marks, report) : status;
    larger_counting_free(&rule.range, universe_allocator(universe));
    return status;
}
