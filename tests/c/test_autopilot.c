// The choices of LIFE_ENGINE_AUTO, under a clock that is the same on every machine.
#include <string.h>

#include "base/integer.h"
#include "base/pacing.h"
#include "reference.h"
#include "support.h"
#include "universe/advance.h"
#include "universe/engine_choice.h"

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
    plain_field soup = plain_soup((life_shape){{3 << 3, 3 << 3}, LIFE_EDGES_DEAD, 300, 300}, 0, &random);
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

static void test_the_first_engine_that_accepts_is_chosen(test_tally *tally) {
    const grid plane = {.edges = LIFE_EDGES_PLANE};
    const grid torus = {.edges = LIFE_EDGES_TORUS, .width = 9, .height = 9};
    const engine_table *chosen = NULL;
    automaton rule = {.definition = {.text = "made up"}, .states = 2, .range = 1};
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
    EXPECT(tally, strstr(report.error, "B0") != NULL);
}

int main(void) {
    test_tally tally = {0};
    double seconds = test_order_goes_to_hashlife(&tally);
    EXPECT(&tally, seconds > 0 && test_order_goes_to_hashlife(&tally) == seconds);
    test_chaos_goes_to_tiles(&tally);
    test_the_first_engine_that_accepts_is_chosen(&tally);
    return test_summary(&tally, "autopilot");
}
