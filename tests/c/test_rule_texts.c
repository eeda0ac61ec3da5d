// Rules and grids as values, what a rule counts, and tubes when memory runs out.
#include <stdio.h>
#include <string.h>

#include "base/integer.h"
#include "life_analysis.h"
#include "reference.h"
#include "support.h"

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
    EXPECT(tally, is_under(universe, "B2-a/S12", ":K10,8*"));
    EXPECT(tally, set_rule_text(universe, "b2s34h", NULL) == LIFE_OK);
    EXPECT(tally, set_rule_text(universe, "Life:K10*,8", NULL) == LIFE_BAD_RULE);
    EXPECT(tally, set_rule_text(universe, "B2z/S", NULL) == LIFE_BAD_RULE);
    EXPECT(tally, is_under(universe, "B2/S34H", ":K10,8*"));
    life_free(universe);
    EXPECT(tally, strcmp(life_rule_suffix("Life:K10*,8"), ":K10*,8") == 0);
    EXPECT(tally, strcmp(life_rule_suffix("9:43 at Knight"), "") == 0);
}

static void test_a_universe_is_made_of_any_rule_and_grid(test_tally *tally) {
    static const char *const TEXTS[] = {"B2-a/S12:T0,0", "B2/S34H:T9,9", "W30:K9*,9",        "B3/S23:T9+1,9",
                                        "/2/3:C9,9",     "JvN29:S9",     "R5,C0,S1,B2:T0,3", "B3/S23:P9,0"};
    for (size_t n = 0; n < sizeof TEXTS / sizeof *TEXTS; n++) {
        life_rule *rule = NULL;
        life_grid grid = {0};
        life_universe *universe = NULL;
        char text[2 * LIFE_GRID_TEXT_SIZE];
        EXPECT(tally, life_rule_parse(TEXTS[n], NULL, NULL, &rule, &grid, NULL) == LIFE_OK);
        EXPECT(tally, life_create(rule, &grid, NULL, &universe, NULL) == LIFE_OK);
        life_rule_free(rule);  // the universe still holds it
        snprintf(text, sizeof text, "%s%s", life_get_rule(universe),
                 n > 0 ? life_get_grid(universe) : ":T0,0");
        EXPECT(tally, strcmp(text, TEXTS[n]) == 0);
        life_free(universe);
    }
}

static void test_a_rule_describes_itself(test_tally *tally) {
    life_rule *marked = NULL;
    life_rule *plain = NULL;
    life_rule_parse("HighLifeHistory", NULL, NULL, &marked, NULL, NULL);
    life_rule_parse("B36/S23History", &(life_rule_options){.drops_marks = true}, NULL, &plain, NULL, NULL);
    life_rule_info info = life_rule_describe(marked);
    EXPECT(tally, info.states == 7 && !info.is_table && life_rule_equals(info.base, plain));
    EXPECT(tally,
           life_rule_is_alive(marked, 3) && !life_rule_is_alive(marked, 2) && !life_rule_is_alive(marked, 7));
    info = life_rule_describe(plain);
    EXPECT(tally,
           info.base == NULL && info.marked_states == 7 && info.is_counts && info.counts.birth == 0110);
    EXPECT(tally, strcmp(life_rule_common_name(0), "Life") == 0 && life_rule_common_name(SIZE_MAX) == NULL);
    EXPECT(tally, strcmp(life_rule_of_name("faders"), "2/2/25") == 0 && life_rule_of_name("Bugs") == NULL);
    life_rule_free(marked);
    life_rule_free(plain);
}

static void test_renumbering_keeps_the_phase(test_tally *tally) {
    life_universe *universe = load_under("B0/SH:T0,9", "o!", NULL);
    life_rule_info rule = life_rule_describe(life_get_info(universe).rule);
    EXPECT(tally,
           rule.blinks && rule.tiling == LIFE_TILING_HEXAGONAL && rule.is_transposable && !rule.is_isotropic);
    EXPECT(tally, !life_get_info(universe).is_in_odd_phase);
    EXPECT(tally, life_advance(universe, life_int_of(1), NULL, NULL) == LIFE_OK);
    EXPECT(tally, life_set_generation(universe, life_int_of(0), NULL) == LIFE_OK);
    EXPECT(tally, life_get_info(universe).is_in_odd_phase);
    life_free(universe);
}

static void test_what_a_rule_counts(test_tally *tally) {
    life_universe *larger = load_under("R2,C2,S3-7,B4-5", "o!", NULL);
    life_counting counting = {0};
    life_count_run counts = {0};
    EXPECT(tally, life_get_counting(larger, &counting, NULL) == LIFE_OK);
    EXPECT(tally, counting.reach_x == 2 && counting.places == 24 && !counting.counts_itself);
    EXPECT(tally, life_get_count_run(larger, true, 0, &counts) && counts.least == 3 && counts.most == 7);
    EXPECT(tally, life_get_count_run(larger, false, 0, &counts) && counts.least == 4 && counts.most == 5);
    EXPECT(tally, !life_get_count_run(larger, false, 1, &counts));
    life_free(larger);
}

// The cell in the top-left corner is seen from the bottom row, mirrored. Gives whether an allocation failed.
static bool explain_across_a_seam(test_tally *tally, const char *rule, int64_t x, size_t fail_at) {
    test_heap heap = {0};
    life_options options = {.allocator = test_heap_allocator(&heap)};
    life_universe *universe = load_under(rule, "x = 8, y = 6\no!", &options);
    life_outlook cells[8] = {{0}};
    heap.fail_at = heap.calls + fail_at;
    life_status status =
        life_explain(universe, universe, &(life_window){life_int_of(0), life_int_of(5), 8, 1}, cells, NULL);
    EXPECT(tally, heap.refusals > 0 ? status == LIFE_NO_MEMORY
                                    : cells[x].neighbours == 1 && cells[4].neighbours == 0);
    life_free(universe);
    EXPECT(tally, test_heap_is_clean(&heap));
    return heap.refusals > 0;
}

static void test_a_watch_sees_a_move(test_tally *tally) {
    life_universe *universe = load_under("Life", "bo$2bo$3o4$9bo!", NULL);
    life_watch *watch = NULL;
    life_cycle cycle = {0};
    EXPECT(tally,
           life_watch_create(universe, &(life_watch_options){.allows_moves = true}, &watch, NULL) == LIFE_OK);
    EXPECT(tally, life_watch_run(watch, 5, &cycle, NULL, NULL) == LIFE_OK && cycle.found);
    EXPECT(tally, cycle.start == 1 && cycle.period == 4 && cycle.dx == 1 && cycle.dy == 1);
    life_watch_free(watch);
    life_free(universe);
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

// Both rules keep a block. Gives whether an allocation failed.
static bool watch_two_rules(test_tally *tally, const char *rule, size_t fail_at) {
    test_heap heap = {.fail_at = fail_at};
    life_options options = {.allocator = test_heap_allocator(&heap)};
    life_universe *universe = load_under(rule, "2o$2o!", &options);
    life_watch *watch = NULL;
    life_cycle cycle = {0};
    if (universe != NULL && life_watch_create(universe, NULL, &watch, NULL) == LIFE_OK) {
        EXPECT(tally, life_rule_describe(life_get_info(universe).rule).alternates);
        life_watch_run(watch, 5, &cycle, NULL, NULL);
        heap.fail_at = 0;
        EXPECT(tally, life_watch_run(watch, 5, &cycle, NULL, NULL) == LIFE_OK && cycle.period == 1);
    }
    EXPECT(tally, cycle.found || heap.refusals > 0);
    life_watch_free(watch);
    life_free(universe);
    EXPECT(tally, test_heap_is_clean(&heap));
    return heap.refusals > 0;
}

static void test_two_rules_without_memory(test_tally *tally) {
    static const char *const RULES[] = {"Life|HighLife", "B3/S2V|B4/S2VHistory:T8,8",
                                        "R1,C0,S3,B4|R2,C0,S3,B9"};
    for (size_t n = 0; n < sizeof RULES / sizeof *RULES; n++) {
        for (size_t fail_at = 1; watch_two_rules(tally, RULES[n], fail_at); fail_at++) {
        }
    }
}

static void test_a_seam_is_a_transform(test_tally *tally) {
    life_grid klein = {LIFE_EDGES_KLEIN, 8, 6, true, 0};
    life_grid shifted = {LIFE_EDGES_SHIFTED, 8, 6, true, 3};
    life_transform below = life_grid_seam(&klein, 0, 1);
    EXPECT(tally, below.negate_x && !below.negate_y && !below.transpose && (int64_t)below.dx.words[0] == -1);
    EXPECT(tally, !life_grid_seam(&klein, 0, 2).negate_x && life_grid_seam(&shifted, 1, 2).dx.words[0] == 6);
}

static void test_a_table_is_spelt_plainly(test_tally *tally) {
    bool next[512];
    char text[LIFE_TABLE_TEXT_SIZE];
    for (unsigned cells = 0; cells < 512; cells++) {
        next[cells] = __builtin_popcount(cells) == 3 || (__builtin_popcount(cells) == 4 && (cells & 16) != 0);
    }
    life_spell_table(next, text);
    EXPECT(tally, strcmp(text, "B3/S23") == 0);
    next[1] = true;
    life_spell_table(next, text);
    EXPECT(tally, strncmp(text, "MAP", 3) == 0);
}

int main(void) {
    test_tally tally = {0};
    size_t fail_at = 1;
    test_a_rule_is_read_and_set(&tally);
    test_a_universe_is_made_of_any_rule_and_grid(&tally);
    test_a_rule_describes_itself(&tally);
    test_a_table_is_spelt_plainly(&tally);
    test_renumbering_keeps_the_phase(&tally);
    test_what_a_rule_counts(&tally);
    test_a_watch_sees_a_move(&tally);
    test_a_seam_is_a_transform(&tally);
    test_two_rules_without_memory(&tally);
    for (size_t n = 1; explain_across_a_seam(&tally, "Life:K8*,6", 6, n); n++) {
    }
    for (size_t n = 1; explain_across_a_seam(&tally, "R2,C0,S1,B2:T8,6", 2, n); n++) {
    }
    while (fly_down_a_tube(&tally, fail_at)) {
        fail_at++;
    }
    EXPECT(&tally, fail_at > 5);
    return test_summary(&tally, "rule texts");
}
