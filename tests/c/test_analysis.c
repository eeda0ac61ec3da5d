// Identifying gives the right answer or a clean error, whichever allocation fails.
#include <string.h>

#include "analysis/analysis.h"
#include "support.h"

enum { TRANSCRIPT_SIZE = 1 << 14, BUDGET = 1000 };

typedef struct {
    size_t length;
    char text[TRANSCRIPT_SIZE];
} transcript;

typedef struct {
    const char *seed;
    analysis_verdict verdict;
    int64_t period;
    const char *objects;
} example;

static const example EXAMPLES[] = {
    {"2bo4bo$2ob4ob2o$2bo4bo!", VERDICT_RECURS, 15, "xp15_4r4z4r4 1 0\n"},
    {"2ob2o$2ob2o!", VERDICT_RECURS, 1, "xs4_33 2 0\n"},
    {"2o$o!", VERDICT_SETTLES, 1, "xs4_33 1 0\n"},
    {"6bo$2o$bo3b3o!", VERDICT_SETTLES, 0, ""},
    {"24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!",
     VERDICT_GROWS, 30, "xq4_153 1 0\n"},
};

static bool record(void *context, const char *bytes, size_t size) {
    transcript *heard = context;
    bool fits = heard->length + size < TRANSCRIPT_SIZE;
    if (fits) {
        memcpy(heard->text + heard->length, bytes, size);
        heard->length += size;
    }
    return fits;
}

// Gives whether the heap had to refuse anything.
static bool identify_failing_at(test_tally *tally, const example *known, size_t allocation) {
    test_heap heap = {0};
    life_options options = {.allocator = test_heap_allocator(&heap)};
    life_universe *universe = NULL;
    life_report report = {0};
    EXPECT(tally, life_load(known->seed, strlen(known->seed), &(life_request){0}, &options, &universe,
                            &report) == LIFE_OK);
    heap.fail_at = heap.calls + allocation;
    analysis_result found;
    transcript heard = {0};
    life_status status = analysis_identify(universe, &(analysis_budget){BUDGET, 0}, &found,
                                           &(life_sink){record, &heard}, NULL, &report);
    if (status == LIFE_OK) {
        EXPECT(tally, found.verdict == known->verdict && found.period == known->period);
        EXPECT(tally, strcmp(heard.text, known->objects) == 0);
    } else {
        EXPECT(tally, status == LIFE_NO_MEMORY && heap.refusals > 0 && report.error[0] != '\0');
    }
    bool refused = heap.refusals > 0;
    EXPECT(tally, !refused || life_advance(universe, life_int_of(4), NULL, NULL) == LIFE_OK);
    life_free(universe);
    EXPECT(tally, test_heap_is_clean(&heap));
    return refused;
}

static void test_identify_without_memory(test_tally *tally) {
    for (size_t i = 0; i < sizeof EXAMPLES / sizeof *EXAMPLES; i++) {
        size_t allocation = 1;
        while (identify_failing_at(tally, &EXAMPLES[i], allocation)) {
            allocation++;
        }
        EXPECT(tally, allocation > 1);
    }
}

int main(void) {
    test_tally tally = {0};
    test_identify_without_memory(&tally);
    return test_summary(&tally, "analysis");
}
