// The choices of LIFE_ENGINE_AUTO, under a clock that is the same on every machine.
#include <string.h>

#include "base/integer.h"
#include "base/run.h"
#include "reference.h"
#include "support.h"
#include "universe/state.h"
#include "universe/universe.h"

static const char GUN[] =
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

// Time is work here: the run reads its clock once for each NANOSECONDS_BETWEEN_CLOCKS that the engines
// report.
static double tick(void *seconds) { return *(double *)seconds += NANOSECONDS_BETWEEN_CLOCKS * 1e-9; }
static double look(void *seconds) { return *(double *)seconds; }

static life_engine engine_after(life_universe *universe, life_int generations, double *seconds) {
    stopwatch clock = {tick, look, seconds};
    run progress = run_of(NULL, &clock);
    return universe_run(universe, generations, &progress, NULL) == LIFE_OK ? life_get_info(universe).engine
                                                                           : LIFE_ENGINE_AUTO;
}

static double test_order_goes_to_hashlife(test_tally *tally) {
    life_universe *gun = NULL;
    double seconds = 0;
    EXPECT(tally, life_load(GUN, strlen(GUN), NULL, NULL, &gun, NULL) == LIFE_OK);
    EXPECT(tally, engine_after(gun, life_int_of(100), &seconds) == LIFE_ENGINE_TILES);
    EXPECT(tally, engine_after(gun, int_power_of_two(100), &seconds) == LIFE_ENGINE_HASHLIFE);
    life_free(gun);
    return seconds;
}

// One generation a call, as from a player.
static void test_chaos_goes_to_tiles(test_tally *tally) {
    uint64_t random = 1;
    double seconds = 0;
    plain_field soup = plain_soup((plain_shape){{3 << 3, 3 << 3}, LIFE_EDGES_DEAD, 300, 300}, 0, &random);
    life_universe *chaos =
        universe_from(&soup, LIFE_EDGES_PLANE, &(life_options){.engine = LIFE_ENGINE_HASHLIFE}, 0, 0);
    EXPECT(tally, life_set_engine(chaos, LIFE_ENGINE_AUTO, NULL) == LIFE_OK);
    int calls = 1;
    while (calls < 1000 && engine_after(chaos, life_int_of(1), &seconds) == LIFE_ENGINE_HASHLIFE) {
        calls++;
    }
    EXPECT(tally, calls > 1 && life_get_info(chaos).engine == LIFE_ENGINE_TILES);
    life_free(chaos);
    plain_free(&soup);
}

// 2,000 copies of a seed, in a row.
static life_universe *copies_of(const char *seed, bool is_regular, const life_options *options) {
    life_universe *one = NULL;
    life_universe *row = NULL;
    uint64_t random = 1;
    life_load(seed, strlen(seed), NULL, NULL, &one, NULL);
    create_plain(&(plain_shape){conway(), LIFE_EDGES_PLANE, 0, 0}, options, &row, NULL);
    for (int n = 0; row != NULL && n < 2000; n++) {
        life_transform place = {
            .dx = life_int_of(48 * n + (is_regular ? 0 : (int)(next_random(&random) % 20))),
            .dy = life_int_of(is_regular ? 0 : (int)(next_random(&random) % 20))};
        life_place(row, one, &place, NULL);
    }
    life_free(one);
    return row;
}

static void check_first_look(test_tally *tally, life_universe *row, life_engine engine, bool is_promising) {
    life_int population = {{0}};
    EXPECT(tally, life_get_info(row).engine == engine && row->pilot.is_promising == is_promising);
    EXPECT(tally, life_population(row, &population, NULL) == LIFE_OK && population.words[0] == 5 * 2000);
    life_free(row);
}

static void test_the_first_look(test_tally *tally) {
    const char *glider = "bo$2bo$3o!";
    const char *boat = "2o$obo$bo!";
    life_options on_tiles = {.engine = LIFE_ENGINE_TILES};
    check_first_look(tally, copies_of(glider, true, NULL), LIFE_ENGINE_HASHLIFE, true);
    check_first_look(tally, copies_of(glider, false, NULL), LIFE_ENGINE_TILES, true);
    check_first_look(tally, copies_of(boat, true, NULL), LIFE_ENGINE_TILES, false);
    check_first_look(tally, copies_of(glider, true, &on_tiles), LIFE_ENGINE_TILES, false);
}

// Returns whether the allocation that was to fail was reached.
static bool test_a_first_look_without_memory(test_tally *tally, size_t fail_at) {
    static const char line[] = "x = 0, y = 0\n80000o!";
    test_heap heap = {.fail_at = fail_at};
    life_options options = {.allocator = test_heap_allocator(&heap)};
    life_universe *universe = NULL;
    life_int population = {{0}};
    if (life_load(line, strlen(line), NULL, &options, &universe, NULL) == LIFE_OK) {
        heap.fail_at = 0;
        EXPECT(tally,
               life_population(universe, &population, NULL) == LIFE_OK && population.words[0] == 80000);
        EXPECT(tally, heap.refusals > 0 || life_get_info(universe).engine == LIFE_ENGINE_HASHLIFE);
    }
    life_free(universe);
    EXPECT(tally, test_heap_is_clean(&heap));
    return heap.refusals > 0;
}

static void test_the_first_engine_that_accepts_is_chosen(test_tally *tally) {
    const life_grid plane = {.edges = LIFE_EDGES_PLANE};
    const life_grid torus = {.edges = LIFE_EDGES_TORUS, .width = 9, .height = 9};
    const engine_table *chosen = NULL;
    life_rule rule = {.definition = {.text = "made up"}, .states = 2, .range = 1};
    EXPECT(tally, engine_choose(LIFE_ENGINE_AUTO, &rule, &plane, &chosen, NULL) == LIFE_OK &&
                      chosen == &tiles_engine);
    EXPECT(tally, engine_choose(LIFE_ENGINE_HASHLIFE, &rule, &torus, &chosen, NULL) == LIFE_BAD_ARGUMENT);
    rule.background = BACKGROUND_BLINKS;
    EXPECT(tally, engine_choose(LIFE_ENGINE_AUTO, &rule, &plane, &chosen, NULL) == LIFE_OK &&
                      chosen == &tiles_engine);
    EXPECT(tally, engine_choose(LIFE_ENGINE_AUTO, &rule, &torus, &chosen, NULL) == LIFE_OK &&
                      chosen == &field_engine);
    rule.definition.states = rule.states = 3;
    EXPECT(tally, engine_choose(LIFE_ENGINE_AUTO, &rule, &torus, &chosen, NULL) == LIFE_OK &&
                      chosen == &byte_field_engine);
    life_report report = {0};
    EXPECT(tally, engine_choose(LIFE_ENGINE_TILES, &rule, &plane, &chosen, &report) == LIFE_BAD_RULE);
    EXPECT(tally, strstr(report.error, "B0 rule with more than two states would fill all of space") != NULL);
}

int main(void) {
    test_tally tally = {0};
    double seconds = test_order_goes_to_hashlife(&tally);
    EXPECT(&tally, seconds > 0 && test_order_goes_to_hashlife(&tally) == seconds);
    test_chaos_goes_to_tiles(&tally);
    test_the_first_engine_that_accepts_is_chosen(&tally);
    test_the_first_look(&tally);
    size_t fail_at = 1;
    while (test_a_first_look_without_memory(&tally, fail_at)) {
        fail_at++;
    }
    EXPECT(&tally, fail_at > 10);
    return test_summary(&tally, "autopilot");
}
