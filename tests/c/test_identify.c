// Listing objects, measuring a cycle and timing a gun each give the right answer or a clean error, whichever
// allocation fails.
#include <string.h>

#include "analysis/analysis.h"
#include "support.h"

enum { BUDGET = 1000, MOST_NUMBERS = 64 };

static const char GUN_WITH_A_BLOCK_TO_FILL[] =
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$o9bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

// The numbers of all objects, one after another, and their codes likewise.
typedef struct {
    size_t writes;
    size_t count;
    int64_t numbers[MOST_NUMBERS];
    char codes[MOST_NUMBERS];
} listing;

// One call under test. It checks its answer, if it gets one.
typedef life_status (*question)(test_tally *tally, life_universe *universe, life_report *report);

static bool note_object(void *context, const char *bytes, size_t size) {
    listing *heard = context;
    if (heard->writes++ % 2 == 0) {
        strncat(heard->codes, bytes, size);
    } else {
        memcpy(heard->numbers + heard->count, bytes, size);
        heard->count += size / sizeof(int64_t);
    }
    return true;
}

static life_status separate_bi_block(test_tally *tally, life_universe *universe, life_report *report) {
    static const int64_t EXPECTED[] = {1, 0, 0, 0, 0, 1, 0, 0, 1, 1, 1, 1, 0, 0, 3, 0, 4, 0, 3, 1, 4, 1};
    analysis_result found;
    listing heard = {0};
    life_status status = analysis_separate(universe, &(analysis_budget){BUDGET, 0}, &found,
                                           &(life_sink){note_object, &heard}, NULL, report);
    if (status == LIFE_OK) {
        EXPECT(tally, strcmp(heard.codes, "xs4_33xs4_33") == 0);
        EXPECT(tally, heard.count * sizeof(int64_t) == sizeof EXPECTED);
        EXPECT(tally, memcmp(heard.numbers, EXPECTED, sizeof EXPECTED) == 0);
    }
    return status;
}

static life_status measure_toad(test_tally *tally, life_universe *universe, life_report *report) {
    analysis_figures found;
    life_status status = analysis_measure(universe, &(analysis_span){2, true}, &found, NULL, report);
    if (status == LIFE_OK) {
        EXPECT(tally, found.is_measured && found.changes == 16 && found.width == 4 && found.height == 4);
        EXPECT(tally, found.rotor == 8 && found.strict_rotor == 8 && found.stator == 2);
        EXPECT(tally, strcmp(found.min_rule, "B3aijq/S2ak") == 0);
    }
    return status;
}

static bool ignore(void *context, const char *bytes, size_t size) {
    (void)context, (void)bytes, (void)size;
    return true;
}

static life_status time_gun(test_tally *tally, life_universe *universe, life_report *report) {
    analysis_result found;
    life_status status = analysis_identify(universe, &(analysis_budget){BUDGET, 0}, &found,
                                           &(life_sink){ignore, NULL}, NULL, report);
    EXPECT(tally, status != LIFE_OK || (found.verdict == VERDICT_GROWS && found.generation == 1));
    return status;
}

// Gives whether the heap had to refuse anything.
static bool ask_failing_at(test_tally *tally, const char *seed, question ask, size_t allocation) {
    test_heap heap = {0};
    life_options options = {.allocator = test_heap_allocator(&heap)};
    life_universe *universe = NULL;
    life_report report = {0};
    EXPECT(tally, life_load(seed, strlen(seed), &(life_request){0}, &options, &universe, &report) == LIFE_OK);
    heap.fail_at = heap.calls + allocation;
    life_status status = ask(tally, universe, &report);
    EXPECT(tally,
           status == LIFE_OK || (status == LIFE_NO_MEMORY && heap.refusals > 0 && report.error[0] != '\0'));
    life_free(universe);
    EXPECT(tally, test_heap_is_clean(&heap));
    return heap.refusals > 0;
}

static void test_without_memory(test_tally *tally, const char *seed, question ask) {
    size_t allocation = 1;
    while (ask_failing_at(tally, seed, ask, allocation)) {
        allocation++;
    }
    EXPECT(tally, allocation > 1);
}

int main(void) {
    test_tally tally = {0};
    test_without_memory(&tally, "2ob2o$2ob2o!", separate_bi_block);
    test_without_memory(&tally, "b3o$3o!", measure_toad);
    test_without_memory(&tally, GUN_WITH_A_BLOCK_TO_FILL, time_gun);
    return test_summary(&tally, "identify");
}
