// The calls that take or give a rule as text, and tubes when memory runs out.
#include <string.h>

#include "base/integer.h"
#include "reference.h"
#include "support.h"
#include "universe/facts.h"

static life_universe *load_under(const char *rule, const char *seed, const life_options *options) {
    life_universe *universe = NULL;
    life_load(seed, strlen(seed), &(life_request){.rule = rule}, options, &universe, NULL);
    return universe;
}

static bool is_under(const life_universe *universe, const char *rule, const char *suffix) {
    return strcmp(life_get_rule(universe), rule) == 0 && strcmp(life_get_grid(universe), suffix) == 0;
}

static void test_a_rule_is_read_and_set(test_tally *tally) {
    life_universe *universe = load_under("just friends:k10,8", "3o!", NULL);
    life_report report = {0};
    EXPECT(tally, is_under(universe, "B2-a/S12", ":K10,8*"));
    EXPECT(tally, life_set_rule_text(universe, "b2s34h:K10,8*", NULL, NULL) == LIFE_OK);
    EXPECT(tally, life_set_rule_text(universe, "Life:K10*,8", NULL, NULL) == LIFE_BAD_RULE);
    EXPECT(tally, life_set_rule_text(universe, "B2z/S", NULL, &report) == LIFE_BAD_RULE);
    EXPECT(tally, strstr(report.error, "no shape 2z") != NULL);
    EXPECT(tally, is_under(universe, "B2/S34H", ":K10,8*"));
    EXPECT(tally, life_set_rule(universe, conway(), NULL) == LIFE_OK);
    EXPECT(tally, is_under(universe, "B3/S23", ":K10,8*"));
    life_free(universe);
}

// Or a program that knows only shapes would run another rule or grid without noticing.
static void test_a_shape_never_passes_for_what_it_cannot_say(test_tally *tally) {
    static const char *const TEXTS[] = {"B2-a/S12",  "B2/S34H:T9,9", "W30",       "Life:K9*,9", "Life:T9+1,9",
                                        "Life:C9,9", "Life:S9",      "Life:T0,9", "Life:P9,0"};
    for (size_t n = 0; n < sizeof TEXTS / sizeof *TEXTS; n++) {
        life_universe *universe = load_under(TEXTS[n], "3o!", NULL);
        life_universe *other = NULL;
        life_shape shape = life_get_info(universe).shape;
        EXPECT(tally, life_create(&shape, NULL, &other, NULL) != LIFE_OK && other == NULL);
        EXPECT(tally, life_rule_parse(TEXTS[n], &shape, NULL) == LIFE_BAD_RULE);
        life_free(universe);
    }
}

static void test_a_batch_under_a_text(test_tally *tally) {
    const uint8_t before[15] = {0, 0, 1};
    const uint8_t expected[15] = {0, 0, 1, 0, 0, 0, 1, 1, 1, 0, 1, 1, 0, 0, 1};
    uint8_t after[15] = {0};
    life_batch batch = {{.width = 5, .height = 3}, 1, before, after};
    life_int two = life_int_of(2);
    EXPECT(tally, life_advance_batch_under("W30:P5,3", NULL, &batch, two, NULL, NULL, NULL) == LIFE_OK);
    EXPECT(tally, memcmp(after, expected, sizeof after) == 0);
    EXPECT(tally, life_advance_batch_under("W30:P5,4", NULL, &batch, two, NULL, NULL, NULL) == LIFE_BAD_RULE);
    EXPECT(tally, life_advance_batch_under("W30:T0,3", NULL, &batch, two, NULL, NULL, NULL) == LIFE_BAD_RULE);
    EXPECT(tally, life_advance_batch_under("W31", NULL, &batch, two, NULL, NULL, NULL) == LIFE_BAD_RULE);
    batch.shape.edges = LIFE_EDGES_SPHERE;
    EXPECT(tally, life_advance_batch_under("W30", NULL, &batch, two, NULL, NULL, NULL) == LIFE_BAD_ARGUMENT);
}

static bool count_bytes(void *total, const char *bytes, size_t size) {
    (void)bytes;
    *(size_t *)total += size;
    return true;
}

static void test_the_facts_that_python_asks_for(test_tally *tally) {
    life_universe *universe = load_under("B0/SH:T0,9", "o!", NULL);
    rule_facts facts = facts_of_universe(universe);
    EXPECT(tally, facts.blinks && facts.is_hexagonal && facts.is_transposable && !facts.is_isotropic);
    EXPECT(tally, strcmp(facts.suffix, ":T0,9") == 0 && !facts_is_in_odd_phase(universe));
    EXPECT(tally, life_advance(universe, life_int_of(1), NULL, NULL) == LIFE_OK);
    EXPECT(tally, life_set_generation(universe, life_int_of(0), NULL) == LIFE_OK);
    EXPECT(tally, facts_is_in_odd_phase(universe));
    size_t length = 0;
    life_sink counter = {count_bytes, &length};
    EXPECT(tally, facts_of_text(facts_rule_name(0), NULL, &facts, &counter, &counter, NULL) == LIFE_OK);
    EXPECT(tally, length == strlen("B3/S23") && facts.is_isotropic);
    life_free(universe);
}

static void test_what_a_rule_counts(test_tally *tally) {
    life_universe *klein = load_under("B2/S34H:K8*,6", "o!", NULL);
    table_facts table = facts_of_table(klein);
    EXPECT(tally, table.neighbours == 0653 && table.next[0003] && !table.next[0005]);
    EXPECT(tally, facts_of_seam(klein, 0, 1).mirrors_x && !facts_of_seam(klein, 1, 0).mirrors_y);
    life_free(klein);
    life_universe *larger = load_under("R2,C2,S3-7,B4-5", "o!", NULL);
    saved_file weights = {0};
    saved_file runs = {0};
    life_sink for_weights = {saved_file_write, &weights};
    life_sink for_runs = {saved_file_write, &runs};
    range_facts range = {0};
    EXPECT(tally, facts_of_range(larger, &range, &for_weights, &for_runs, &for_runs, NULL) == LIFE_OK);
    EXPECT(tally, range.reach_x == 2 && range.reach_y == 2 && range.state_weights[1] == 1);
    EXPECT(tally, weights.size == 25 * sizeof(int32_t));
    EXPECT(tally, memcmp(runs.text, (const int64_t[]){4, 5, 3, 7}, 4 * sizeof(int64_t)) == 0);
    life_free(larger);
}

enum { GENERATIONS = 1200, GLIDER_CELLS = 5 };

// Returns whether the allocation that was to fail was reached.
static bool fly_down_a_tube(test_tally *tally, size_t fail_at) {
    test_heap heap = {.fail_at = fail_at};
    life_options options = {.allocator = test_heap_allocator(&heap)};
    life_universe *tube = load_under("Life:T8,0", "bo$2bo$3o!", &options);
    if (tube != NULL) {
        life_window far = {life_int_of(0), life_int_of(-900), 1, 1};
        life_box start = {0};
        life_box end = {0};
        life_int population = {{0}};
        life_bounds(tube, &start, NULL);
        life_status edited = life_set_cells(tube, &far, (const uint8_t[]){1}, NULL);
        life_status advanced = life_advance(tube, life_int_of(GENERATIONS), NULL, NULL);
        EXPECT(tally, edited == LIFE_OK || (edited == LIFE_NO_MEMORY && heap.refusals > 0));
        EXPECT(tally, advanced == LIFE_OK || (advanced == LIFE_NO_MEMORY && heap.refusals > 0));
        heap.fail_at = 0;
        life_int rest = int_subtract(life_int_of(GENERATIONS), life_get_info(tube).generation);
        EXPECT(tally, life_advance(tube, rest, NULL, NULL) == LIFE_OK);
        EXPECT(tally, life_bounds(tube, &end, NULL) == LIFE_OK);
        EXPECT(tally, int_compare(end.top, int_plus(start.top, GENERATIONS / 4)) == 0);
        EXPECT(tally, life_population(tube, &population, NULL) == LIFE_OK);
        EXPECT(tally, int_compare(population, life_int_of(GLIDER_CELLS)) == 0);
        life_free(tube);
    }
    EXPECT(tally, test_heap_is_clean(&heap));
    return heap.refusals > 0;
}

int main(void) {
    test_tally tally = {0};
    size_t fail_at = 1;
    test_a_rule_is_read_and_set(&tally);
    test_a_shape_never_passes_for_what_it_cannot_say(&tally);
    test_a_batch_under_a_text(&tally);
    test_the_facts_that_python_asks_for(&tally);
    test_what_a_rule_counts(&tally);
    while (fly_down_a_tube(&tally, fail_at)) {
        fail_at++;
    }
    EXPECT(&tally, fail_at > 5);
    return test_summary(&tally, "rule texts");
}
