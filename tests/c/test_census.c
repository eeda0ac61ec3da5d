// The census gives the right answer or a clean error, whichever allocation fails.
#include <string.h>

#include "census/census.h"
#include "support.h"

enum { GUN_WIDTH = 36, GUN_ROWS = 9, MARKS = 8 * CENSUS_SOUP_BYTES, MOST_TRIALS = 150 };

// Bill Gosper's, with a beehive that it never touches.
static const char *const GUN[GUN_ROWS] = {
    "........................O...........", "......................O.O...........",
    "............OO......OO............OO", "...........O...O....OO............OO",
    "OO........O.....O...OO..............", "OO........O...O.OO....O.O...........",
    "..........O.....O.......O...........", "...........O...O....................",
    "............OO......................"};
static const census_mark BEEHIVE[] = {{0, 1, 60}, {0, 2, 60}, {0, 0, 61}, {0, 3, 61}, {0, 1, 62}, {0, 2, 62}};

typedef struct {
    saved_file lines;
    census_record records[CENSUS_CONTESTS];
} answer;

static bool refuse(void *context, const char *bytes, size_t size) {
    (void)context, (void)bytes, (void)size;
    return false;
}

static bool never(void *context, const life_int *generation) {
    (void)context, (void)generation;
    return false;
}

static census_batch random_soups(census_mark stencil[MARKS]) {
    for (int bit = 0; bit < MARKS; bit++) {
        stencil[bit] = (census_mark){bit, bit % 16, bit / 16};
    }
    census_batch batch = {stencil, MARKS, .rng = 1, .first_soup = 5, .soups = 2, .generations = 30000};
    return batch;
}

static census_batch one_gun(census_mark stencil[MARKS]) {
    static const uint8_t ALIVE = 1;
    size_t marks = sizeof BEEHIVE / sizeof *BEEHIVE;
    memcpy(stencil, BEEHIVE, sizeof BEEHIVE);
    for (int n = 0; n < GUN_WIDTH * GUN_ROWS; n++) {
        stencil[marks] = (census_mark){0, n % GUN_WIDTH, n / GUN_WIDTH};
        marks += GUN[n / GUN_WIDTH][n % GUN_WIDTH] == 'O';
    }
    census_batch batch = {stencil, marks, &ALIVE, 1, .first_soup = 7, .soups = 1, .generations = 1200};
    return batch;
}

static life_status ask(census *search, const census_batch *batch, answer *out, life_report *report) {
    memset(out, 0, sizeof *out);
    return census_run(search, batch, &(life_sink){saved_file_write, &out->lines}, out->records, NULL, report);
}

// A census that failed must count rightly when it is asked again. Gives the number of allocations.
static size_t run_failing_at(test_tally *tally, const census_batch *batch, size_t allocation, answer *out) {
    test_heap heap = {.fail_at = allocation};
    life_options options = {.allocator = test_heap_allocator(&heap)};
    life_report report = {0};
    census *search = NULL;
    life_status status = census_create("B3/S23", false, &options, &search, &report);
    EXPECT(tally, (status == LIFE_OK) == (search != NULL));
    if (status != LIFE_OK) {
        EXPECT(tally, status == LIFE_NO_MEMORY);
        EXPECT(tally, census_create("B3/S23", false, &options, &search, NULL) == LIFE_OK);
    }
    status = ask(search, batch, out, &report);
    if (status != LIFE_OK) {
        EXPECT(tally, status == LIFE_NO_MEMORY && report.error[0] != '\0');
        EXPECT(tally, ask(search, batch, out, NULL) == LIFE_OK);
    }
    census_free(search);
    EXPECT(tally, test_heap_is_clean(&heap));
    return heap.calls;
}

static void test_without_memory(test_tally *tally, const census_batch *batch, answer *expected) {
    size_t allocations = run_failing_at(tally, batch, 0, expected);
    for (size_t allocation = 1; allocation <= allocations; allocation += 1 + allocations / MOST_TRIALS) {
        answer heard;
        run_failing_at(tally, batch, allocation, &heard);
        EXPECT(tally, strcmp(heard.lines.text, expected->lines.text) == 0);
        EXPECT(tally, heard.records[CENSUS_LONGEST_LIVED].lifespan ==
                          expected->records[CENSUS_LONGEST_LIVED].lifespan);
    }
}

static void test_answers(test_tally *tally) {
    census_mark stencil[MARKS];
    answer found;
    census_batch batch = random_soups(stencil);
    test_without_memory(tally, &batch, &found);
    EXPECT(tally, strstr(found.lines.text, "xs4_33 ") != NULL && found.records[CENSUS_LARGEST].is_held);
    batch = one_gun(stencil);
    test_without_memory(tally, &batch, &found);
    EXPECT(tally, strncmp(found.lines.text, "yl30_1_5_", strlen("yl30_1_5_")) == 0);
    EXPECT(tally, strcmp(strchr(found.lines.text, ' '), " 1 7\nxs6_696 1 7\n") == 0);
    EXPECT(tally, !found.records[CENSUS_LONGEST_LIVED].is_held);
}

static void test_it_stops_when_told(test_tally *tally) {
    census *search = NULL;
    census_mark stencil[MARKS];
    answer heard = {0};
    census_batch batch = random_soups(stencil);
    EXPECT(tally, census_create("B3/S23", true, NULL, &search, NULL) == LIFE_OK);
    EXPECT(tally, census_run(search, &batch, &(life_sink){refuse, NULL}, heard.records, NULL, NULL) ==
                      LIFE_WRITE_FAILED);
    batch.soups = INT64_MAX;
    EXPECT(tally, census_run(search, &batch, &(life_sink){saved_file_write, &heard.lines}, heard.records,
                             &(life_monitor){never, NULL}, NULL) == LIFE_STOPPED);
    EXPECT(tally, heard.lines.size == 0);
    census_free(search);
}

static void test_other_rules_are_refused(test_tally *tally) {
    static const char *const RULES[] = {"B2/S34H", "/2/3", "R2,C0,M1,S3..4,B3..4,NM", "nonsense"};
    for (size_t n = 0; n < sizeof RULES / sizeof *RULES; n++) {
        census *search = NULL;
        EXPECT(tally, census_create(RULES[n], false, NULL, &search, NULL) == LIFE_BAD_RULE && search == NULL);
    }
}

int main(void) {
    test_tally tally = {0};
    test_answers(&tally);
    test_it_stops_when_told(&tally);
    test_other_rules_are_refused(&tally);
    return test_summary(&tally, "census");
}
