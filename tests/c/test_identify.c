// Identifying, listing objects and gathering statistics each give the right answer or a clean error,
// whichever allocation fails.
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "life_analysis.h"
#include "support.h"

enum { GENERATIONS = 1000, LINE_SIZE = 80 };

typedef struct {
    const char *seed;
    bool locates_objects;
    life_verdict verdict;
    int64_t generation;
    int64_t period;
    const char *objects;  // as write_object gives them
} example;

static const example EXAMPLES[] = {
    {"2bo4bo$2ob4ob2o$2bo4bo!", false, LIFE_VERDICT_RECURS, 0, 15, "1 xp15_4r4z4r4 p15 by 0,0;"},
    {"2ob2o$2ob2o!", false, LIFE_VERDICT_RECURS, 0, 1, "2 xs4_33 p1 by 0,0;"},
    {"2ob2o$2ob2o!", true, LIFE_VERDICT_RECURS, 0, 1,
     "1 xs4_33 p1 by 0,0 0,0 1,0 0,1 1,1;1 xs4_33 p1 by 0,0 3,0 4,0 3,1 4,1;"},
    {"2o$o!", false, LIFE_VERDICT_SETTLES, 1, 1, "1 xs4_33 p1 by 0,0;"},
    {"6bo$2o$bo3b3o!", false, LIFE_VERDICT_SETTLES, 130, 0, ""},
    // Gosper's gun, with one cell of a block still to fill.
    {"24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$o9bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!",
     false, LIFE_VERDICT_GROWS, 1, 30, "1 xq4_153 p4 by 1,1;"},
    // A wick that is stretched at both ends.
    {"x = 5, y = 4, rule = B2k3aeiqr4it/S23-ci4ejnrwyz\nb2obo$obobo$4o$obo!", false, LIFE_VERDICT_GROWS, 10,
     4, ""},
};
static const example TOAD = {.seed = "b3o$3o!"};

// One call under test. It checks its answer, if it gets one.
typedef life_status (*question)(test_tally *tally, const example *known, life_universe *universe,
                                life_report *report);

static bool write_object(void *context, const life_object *object) {
    char line[LINE_SIZE];
    int length = snprintf(line, sizeof line, "%" PRIu64 " %s p%" PRId64 " by %" PRId64 ",%" PRId64,
                          object->count, object->apgcode, object->period, object->dx, object->dy);
    bool fits = saved_file_write(context, line, (size_t)length);
    for (size_t i = 0; i < object->cell_count; i++) {
        length = snprintf(line, sizeof line, " %" PRId64 ",%" PRId64, object->cells[2 * i],
                          object->cells[2 * i + 1]);
        fits = fits && saved_file_write(context, line, (size_t)length);
    }
    return fits && object->soup_count == 0 && saved_file_write(context, ";", 1);
}

static life_status identify(test_tally *tally, const example *known, life_universe *universe,
                            life_report *report) {
    life_identity found;
    saved_file heard = {0};
    life_status status =
        life_identify(universe, &(life_identify_request){GENERATIONS, 0, known->locates_objects}, &found,
                      &(life_object_sink){write_object, &heard}, NULL, report);
    if (status == LIFE_OK) {
        EXPECT(tally, found.verdict == known->verdict && found.generation == known->generation);
        EXPECT(tally, found.period == known->period && strcmp(heard.text, known->objects) == 0);
    }
    return status;
}

static life_status measure_toad(test_tally *tally, const example *known, life_universe *universe,
                                life_report *report) {
    (void)known;
    life_statistics found;
    life_status status = life_gather_statistics(universe, 2, true, &found, NULL, report);
    if (status == LIFE_OK) {
        EXPECT(tally, found.is_measured && found.changes == 16 && found.width == 4 && found.height == 4);
        EXPECT(tally, found.rotor == 8 && found.strict_rotor == 8 && found.stator == 2);
        EXPECT(tally, found.mod == 2 && strcmp(found.symmetry, "C2_4") == 0);
        EXPECT(tally, strcmp(found.min_rule, "B3aijq/S2ak") == 0);
    }
    return status;
}

// With 0, no allocation fails. Gives how many were asked for.
static size_t ask_failing_at(test_tally *tally, const example *known, question ask, size_t allocation) {
    test_heap heap = {0};
    life_options options = {.allocator = test_heap_allocator(&heap)};
    life_universe *universe = NULL;
    life_report report = {0};
    EXPECT(tally, life_load(known->seed, strlen(known->seed), &(life_request){0}, &options, &universe,
                            &report) == LIFE_OK);
    size_t before = heap.calls;
    heap.fail_at = allocation > 0 ? before + allocation : 0;
    life_status status = ask(tally, known, universe, &report);
    EXPECT(tally,
           status == LIFE_OK || (status == LIFE_NO_MEMORY && heap.refusals > 0 && report.error[0] != '\0'));
    size_t allocations = heap.calls - before;
    EXPECT(tally, heap.refusals == 0 || life_advance(universe, life_int_of(4), NULL, NULL) == LIFE_OK);
    life_free(universe);
    EXPECT(tally, test_heap_is_clean(&heap));
    return allocations;
}

static void test_without_memory(test_tally *tally, const example *known, question ask) {
    size_t allocations = ask_failing_at(tally, known, ask, 0);
    EXPECT(tally, allocations > 0);
    for (size_t allocation = 1; allocation <= allocations; allocation++) {
        ask_failing_at(tally, known, ask, allocation);
    }
}

static void test_requests(test_tally *tally) {
    life_universe *toad = NULL;
    life_identity found;
    life_statistics measured;
    EXPECT(tally, life_load(TOAD.seed, strlen(TOAD.seed), &(life_request){0}, NULL, &toad, NULL) == LIFE_OK);
    EXPECT(tally, life_identify(toad, &(life_identify_request){.generations = 2}, &found, NULL, NULL, NULL) ==
                      LIFE_OK);
    EXPECT(tally, strcmp(found.apgcode, "xp2_7e") == 0);
    EXPECT(tally, life_identify(toad, &(life_identify_request){.generations = -1}, &found, NULL, NULL,
                                NULL) == LIFE_BAD_ARGUMENT);
    EXPECT(tally, life_gather_statistics(toad, 0, true, &measured, NULL, NULL) == LIFE_BAD_ARGUMENT);
    life_free(toad);
}

int main(void) {
    test_tally tally = {0};
    for (size_t i = 0; i < sizeof EXAMPLES / sizeof *EXAMPLES; i++) {
        test_without_memory(&tally, &EXAMPLES[i], identify);
    }
    test_without_memory(&tally, &TOAD, measure_toad);
    test_requests(&tally);
    return test_summary(&tally, "identify");
}
