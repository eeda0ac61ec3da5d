// Each engine against the reference Life, and what they promise about stopping, skipping and memory.
#include <string.h>

#include "base/integer.h"
#include "engines/hashlife/hashlife.h"
#include "engines/tiles/tiles.h"
#include "reference.h"
#include "support.h"
#include "universe/state.h"

static bool advance(life_universe *universe, int64_t generations) {
    return life_advance(universe, life_int_of(generations), NULL, NULL) == LIFE_OK;
}

static void check_field(test_tally *tally, plain_shape shape, int64_t generations, uint64_t *random) {
    plain_field field = plain_soup(shape, 0, random);
    life_universe *universe = universe_from(&field, shape.edges, NULL, 0, 0);
    plain_step(&field, generations + 1);
    EXPECT(tally, advance(universe, 1) && advance(universe, generations));
    EXPECT(tally, universe_matches(universe, &field, 0, 0));
    life_free(universe);
    plain_free(&field);
}

static void test_fields(test_tally *tally) {
    // The last four are cut into blocks.
    static const int64_t sizes[][2] = {{1, 1},    {2, 1},    {1, 3},    {3, 2},   {48, 5},
                                       {49, 7},   {32, 32},  {33, 24},  {80, 25}, {129, 30},
                                       {2801, 2}, {6200, 3}, {2, 1585}, {5, 3300}};
    uint64_t random = 1;
    for (size_t n = 0; n < 2 * sizeof sizes / sizeof sizes[0]; n++) {
        plain_shape shape = {conway(), n % 2 ? LIFE_EDGES_TORUS : LIFE_EDGES_DEAD, sizes[n / 2][0],
                             sizes[n / 2][1]};
        check_field(tally, shape, 19, &random);
        shape.rule = random_rule(&random, true);
        check_field(tally, shape, 18, &random);
    }
}

static void test_plane(test_tally *tally, life_engine engine) {
    static const int64_t steps[] = {1, 4, 3, 17, 8};
    uint64_t random = 2;
    for (int round = 0; round < 4; round++) {
        life_counts rule = round < 2 ? conway() : random_rule(&random, false);
        plain_field field = plain_soup((plain_shape){rule, LIFE_EDGES_DEAD, 110, 100}, 34, &random);
        int64_t x = round * 37 - 90;
        int64_t y = round == 1 ? INT64_C(1) << 50 : -50;
        life_universe *universe =
            universe_from(&field, LIFE_EDGES_PLANE, &(life_options){.engine = engine}, x, y);
        for (size_t n = 0; n < sizeof steps / sizeof steps[0]; n++) {
            plain_step(&field, steps[n]);
            EXPECT(tally, advance(universe, steps[n]) && universe_matches(universe, &field, x, y));
        }
        life_free(universe);
        plain_free(&field);
    }
}

static life_universe *drawn(const char *rows, int64_t width, life_edges edges, const life_options *options) {
    uint8_t cells[25 * 80] = {0};
    plain_field field = {{conway(), LIFE_EDGES_TORUS, 80, 25}, cells};
    for (int64_t n = 0; rows[n] != '\0'; n++) {
        field.cells[n / width * 80 + n % width] = rows[n] == '#';
    }
    return universe_from(&field, edges, options, 0, 0);
}

static life_universe *glider(life_edges edges, const life_options *options) {
    return drawn(
        "-#-"
        "--#"
        "###",
        3, edges, options);
}

static life_universe *acorn(const life_options *options) {
    return drawn(
        "-#-----"
        "---#---"
        "##--###",
        7, LIFE_EDGES_PLANE, options);
}

// On tiles, with one in each from (8, 8) rightwards.
static life_universe *in_a_row(const char *rows, int64_t width, int count) {
    life_universe *universe = drawn("", 1, LIFE_EDGES_PLANE, &(life_options){.engine = LIFE_ENGINE_TILES});
    life_universe *one = drawn(rows, width, LIFE_EDGES_PLANE, NULL);
    for (int n = 0; n < count; n++) {
        life_transform place = {.dx = life_int_of(TILE_SIDE * n + 8), .dy = life_int_of(8)};
        life_place(universe, one, &place, NULL);
    }
    life_free(one);
    return universe;
}

static int64_t population_of(life_universe *universe) {
    life_int population = life_int_of(-1);
    life_population(universe, &population, NULL);
    return int_clamp(population, INT64_MAX);
}

static void test_a_field_skips_whole_periods(test_tally *tally) {
    life_universe *far = glider(LIFE_EDGES_TORUS, NULL);
    life_universe *near = glider(LIFE_EDGES_TORUS, NULL);
    bool same = false;
    EXPECT(tally, advance(far, INT64_C(1600000000000000777)) && advance(near, 777));
    EXPECT(tally, life_same_cells(far, near, &same, NULL) == LIFE_OK && same);
    life_free(far);
    life_free(near);
}

static void test_a_glider_leaves_no_tiles_behind(test_tally *tally) {
    life_options options = {.engine = LIFE_ENGINE_TILES, .memory = 200000};
    life_universe *universe = glider(LIFE_EDGES_PLANE, &options);
    life_box box = {0};
    EXPECT(tally, advance(universe, 100000) && life_bounds(universe, &box, NULL) == LIFE_OK);
    EXPECT(tally, int_clamp(box.left, INT64_MAX) == 25000 && int_clamp(box.bottom, INT64_MAX) == 25002);
    life_free(universe);
}

// The block at (46, 46) is asleep in a tile's corner when a cell is set in the absent tile beyond.
static void test_an_edit_wakes_only_the_tiles_around_it(test_tally *tally) {
    life_universe *universe = drawn("", 1, LIFE_EDGES_PLANE, &(life_options){.engine = LIFE_ENGINE_TILES});
    life_universe *still = drawn("####", 2, LIFE_EDGES_PLANE, NULL);
    for (int n = 0; n < 20; n++) {
        life_place(universe, still, &(life_transform){.dx = life_int_of(46 + 96 * n), life_int_of(46)}, NULL);
    }
    const tiles *plane = universe->state;
    life_window cell = {life_int_of(48), life_int_of(48), 1, 1};
    EXPECT(tally, advance(universe, 1) && tile_map_count_awake(&plane->map) == 0);
    EXPECT(tally, life_set_cells(universe, &cell, (uint8_t[1]){1}, NULL) == LIFE_OK);
    EXPECT(tally, plane->stride == 1 && tile_map_count_awake(&plane->map) == TILES_AROUND);
    EXPECT(tally, advance(universe, 1) && population_of(universe) == 19 * 4 + 5);
    life_free(universe);
    life_free(still);
}

static void test_hashlife_collects_in_mid_step(test_tally *tally) {
    life_options options = {.engine = LIFE_ENGINE_HASHLIFE, .memory = 200000};
    life_universe *universe = acorn(&options);
    EXPECT(tally, advance(universe, 5206) && population_of(universe) == 633);
    EXPECT(tally, life_get_info(universe).memory_used <= options.memory);
    life_free(universe);
}

static bool refuse(void *context, const life_int *generation) {
    *(life_int *)context = *generation;
    return false;
}

static void test_stopping_loses_nothing(test_tally *tally, life_engine engine) {
    life_universe *universe = acorn(&(life_options){.engine = engine});
    life_int heard = {{0}};
    life_int goal = life_int_of(5206);
    int stops = 0;
    while (life_advance(universe, int_subtract(goal, life_get_info(universe).generation),
                        &(life_monitor){refuse, &heard}, NULL) == LIFE_STOPPED) {
        stops += int_compare(heard, life_get_info(universe).generation) == 0;
    }
    EXPECT(tally, stops > 3 && int_compare(life_get_info(universe).generation, goal) == 0);
    EXPECT(tally, population_of(universe) == 633);
    life_free(universe);
}

// A copy needs the marks for itself, which must not keep a collection from ever ending.
static void test_a_collection_can_be_stopped(test_tally *tally, bool copies) {
    life_universe *universe = acorn(&(life_options){.engine = LIFE_ENGINE_HASHLIFE, .memory = 300000});
    const hashlife *plane = universe->state;
    life_int heard = {{0}};
    int stops_in_marking = 0;
    while (life_advance(universe, int_subtract(life_int_of(5206), life_get_info(universe).generation),
                        &(life_monitor){refuse, &heard}, NULL) == LIFE_STOPPED) {
        stops_in_marking += plane->store.marking != MARKING_NONE;
        life_universe *copy = NULL;
        if (copies && life_copy(universe, &copy, NULL) == LIFE_OK) {
            life_free(copy);
        }
    }
    EXPECT(tally, stops_in_marking > 0 && population_of(universe) == 633);
    EXPECT(tally, int_clamp(life_get_info(universe).generation, INT64_MAX) == 5206);
    life_free(universe);
}

// More tiles than are stepped between stops, each with a blinker. The first is erased in mid-step.
static void test_a_large_step_of_tiles_can_be_stopped(test_tally *tally) {
    life_universe *universe = in_a_row("###", 3, 6000);
    life_int heard = {{0}};
    life_monitor monitor = {refuse, &heard};
    life_window first = {life_int_of(8), life_int_of(8), 3, 1};
    life_box box = {0};
    EXPECT(tally, advance(universe, 2));
    EXPECT(tally, life_advance(universe, life_int_of(1), &monitor, NULL) == LIFE_STOPPED);
    EXPECT(tally, life_set_cells(universe, &first, (uint8_t[3]){0}, NULL) == LIFE_OK);
    EXPECT(tally, life_advance(universe, life_int_of(1), &monitor, NULL) == LIFE_STOPPED);
    EXPECT(tally, life_advance(universe, life_int_of(1), &monitor, NULL) == LIFE_OK);
    EXPECT(tally, population_of(universe) == 3 * 5999 && life_bounds(universe, &box, NULL) == LIFE_OK);
    EXPECT(tally, int_clamp(box.left, INT64_MAX) == 33 && int_clamp(box.top, INT64_MAX) == 7);
    life_free(universe);
}

// The list of awake tiles is sorted now and then, but must not be while a step is half done.
static void test_a_large_soup_can_be_stopped_in_every_step(test_tally *tally) {
    uint64_t random = 1;
    plain_field soup = plain_soup((plain_shape){conway(), LIFE_EDGES_DEAD, 110000, 8}, 0, &random);
    const life_options options = {.engine = LIFE_ENGINE_TILES, .threads = 1};
    life_universe *stopped = universe_from(&soup, LIFE_EDGES_PLANE, &options, 0, -4);
    life_universe *unbroken = universe_from(&soup, LIFE_EDGES_PLANE, &options, 0, -4);
    life_int heard = {{0}};
    int stops = 0;
    while (life_advance(stopped, int_subtract(life_int_of(48), life_get_info(stopped).generation),
                        &(life_monitor){refuse, &heard}, NULL) == LIFE_STOPPED) {
        stops++;
    }
    EXPECT(tally, stops > 12 && advance(unbroken, 48) && population_of(stopped) == population_of(unbroken));
    life_free(stopped);
    life_free(unbroken);
    plain_free(&soup);
}

// Each count passes over all the tiles, though none is awake.
static void test_a_series_on_a_large_plane_asks_before_each_step(test_tally *tally) {
    life_universe *universe = in_a_row("####", 2, 6000);
    life_int heard = {{0}};
    int64_t populations[10] = {0};
    EXPECT(tally, advance(universe, 1));
    EXPECT(tally,
           life_series(universe, 10, populations, &(life_monitor){refuse, &heard}, NULL) == LIFE_STOPPED);
    life_free(universe);
}

// The monitor stops every call, so the cells reach HashLife in many turns. An edit in between must not be
// lost.
static void test_a_change_of_engine_can_be_stopped(test_tally *tally, bool edits) {
    life_universe *universe = drawn("", 1, LIFE_EDGES_PLANE, NULL);
    life_universe *still = drawn("####", 2, LIFE_EDGES_PLANE, NULL);
    for (int n = 0; n < 500; n++) {
        life_place(universe, still, &(life_transform){.dx = life_int_of(50 * n)}, NULL);
    }
    life_int heard = {{0}};
    life_monitor monitor = {refuse, &heard};
    run progress = run_of(&monitor, &system_clock);
    universe->pilot = (autopilot){.move_time_allowed = 1000, .turn_after_move = 1000};  // no clock has a say
    EXPECT(tally, universe_begin_move(universe, &hashlife_engine) == LIFE_OK);
    EXPECT(tally,
           universe_go_on_moving(universe, &progress) == LIFE_STOPPED && population_of(universe) == 2000);
    EXPECT(tally, !edits || life_set_cells(universe, &(life_window){.width = 2, .height = 2}, (uint8_t[4]){0},
                                           NULL) == LIFE_OK);
    int turns = 1;
    while (life_advance(universe, life_int_of(1), &monitor, NULL) == LIFE_STOPPED) {
        turns++;
    }
    EXPECT(tally, population_of(universe) == (edits ? 1996 : 2000) && (edits || turns > 5));
    EXPECT(tally, life_get_info(universe).engine == (edits ? LIFE_ENGINE_TILES : LIFE_ENGINE_HASHLIFE));
    life_free(universe);
    life_free(still);
}

static void test_limits_refuse_and_never_wrap(test_tally *tally) {
    life_universe *universe = glider(LIFE_EDGES_PLANE, NULL);
    life_universe *outermost = drawn("", 1, LIFE_EDGES_PLANE, NULL);
    life_transform transform = {.dx = int_plus(int_power_of_two(LIFE_MAX_COORDINATE_BITS), -10)};
    EXPECT(tally, life_advance(universe, int_power_of_two(366), NULL, NULL) == LIFE_TOO_BIG);
    EXPECT(tally, life_advance(universe, life_int_of(-1), NULL, NULL) == LIFE_BAD_ARGUMENT);
    EXPECT(tally, life_place(outermost, universe, &transform, NULL) == LIFE_OK);
    EXPECT(tally, life_set_engine(outermost, LIFE_ENGINE_TILES, NULL) == LIFE_TOO_BIG);
    EXPECT(tally, life_advance(outermost, life_int_of(1000), NULL, NULL) == LIFE_TOO_BIG);
    EXPECT(tally, population_of(outermost) == 5);
    life_free(universe);
    life_free(outermost);
}

static void test_a_watch_finds_the_first_repeat(test_tally *tally) {
    life_universe *universe = drawn(
        "###"
        "-#-",
        3, LIFE_EDGES_TORUS, NULL);  // a traffic light from generation 9
    life_watch *watch = NULL;
    life_cycle cycle = {0};
    EXPECT(tally, life_watch_create(universe, NULL, &watch, NULL) == LIFE_OK);
    EXPECT(tally, life_watch_run(watch, 2, &cycle, NULL, NULL) == LIFE_OK && !cycle.found);
    EXPECT(tally, life_watch_run(watch, 11, &cycle, NULL, NULL) == LIFE_OK && cycle.found);
    EXPECT(tally, cycle.start == 9 && cycle.period == 2);
    life_watch_free(watch);
    life_free(universe);
}

static void test_series_lists_and_rules(test_tally *tally) {
    life_universe *universe = drawn("####", 4, LIFE_EDGES_PLANE, NULL);
    int64_t populations[3] = {0};
    int64_t pairs[4] = {-9, -9, -9, -9};
    EXPECT(tally, life_list_cells(universe, pairs, 1, NULL) == LIFE_OK && pairs[1] == 0 && pairs[2] == -9);
    EXPECT(tally, life_series(universe, 2, populations, NULL, NULL) == LIFE_OK);
    EXPECT(tally, populations[0] == 6 && populations[1] == 6 && populations[2] == 0);
    EXPECT(tally, set_rule_text(universe, "B/S", NULL) == LIFE_OK);
    EXPECT(tally, advance(universe, 1) && population_of(universe) == 0);
    life_free(universe);
}

int main(void) {
    static const life_engine on_the_plane[] = {LIFE_ENGINE_TILES, LIFE_ENGINE_HASHLIFE, LIFE_ENGINE_AUTO};
    test_tally tally = {0};
    test_fields(&tally);
    for (int n = 0; n < 3; n++) {
        test_plane(&tally, on_the_plane[n]);
        test_stopping_loses_nothing(&tally, on_the_plane[n]);
    }
    test_series_lists_and_rules(&tally);
    test_a_change_of_engine_can_be_stopped(&tally, false);
    test_a_change_of_engine_can_be_stopped(&tally, true);
    test_a_field_skips_whole_periods(&tally);
    test_a_glider_leaves_no_tiles_behind(&tally);
    test_an_edit_wakes_only_the_tiles_around_it(&tally);
    test_hashlife_collects_in_mid_step(&tally);
    test_a_collection_can_be_stopped(&tally, false);
    test_a_collection_can_be_stopped(&tally, true);
    test_a_large_step_of_tiles_can_be_stopped(&tally);
    test_a_large_soup_can_be_stopped_in_every_step(&tally);
    test_a_series_on_a_large_plane_asks_before_each_step(&tally);
    test_limits_refuse_and_never_wrap(&tally);
    test_a_watch_finds_the_first_repeat(&tally);
    return test_summary(&tally, "engines");
}
