// The census gives the right answer or a clean error, whichever allocation fails.
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "life_analysis.h"
#include "support.h"

enum { GUN_WIDTH = 36, GUN_ROWS = 9, CELLS = 8 * LIFE_SOUP_BYTES, MOST_TRIALS = 150, LINE_SIZE = 80 };

static life_status create_census(const char *text, bool names_as_catagolue, const life_options *options,
                                 life_census **out, life_report *report) {
    life_rule *rule = NULL;
    life_status status = life_rule_parse(text, NULL, NULL, &rule, NULL, report);
    status = status == LIFE_OK ? life_census_create(rule, names_as_catagolue, options, out, report) : status;
    life_rule_free(rule);
    return status;
}

// Bill Gosper's, with a beehive that it never touches.
static const char *const GUN[GUN_ROWS] = {
    "........................O...........", "......................O.O...........",
    "............OO......OO............OO", "...........O...O....OO............OO",
    "OO........O.....O...OO..............", "OO........O...O.OO....O.O...........",
    "..........O.....O.......O...........", "...........O...O....................",
    "............OO......................"};
static const life_soup_cell BEEHIVE[] = {{0, 1, 60}, {0, 2, 60}, {0, 0, 61},
                                         {0, 3, 61}, {0, 1, 62}, {0, 2, 62}};

typedef struct {
    saved_file lines;
    life_census_record records[LIFE_CONTESTS];
} answer;

// As the apgcode, the count and the first soup.
static bool write_line(void *context, const life_object *object) {
    char line[LINE_SIZE];
    int length = snprintf(line, sizeof line, "%s %" PRIu64 " %" PRIu64 "\n", object->apgcode, object->count,
                          object->soups[0]);
    return length < LINE_SIZE && saved_file_write(context, line, (size_t)length);
}

static bool refuse(void *context, const life_object *object) {
    (void)context, (void)object;
    return false;
}

static bool never(void *context, const life_int *generation) {
    (void)context, (void)generation;
    return false;
}

static life_soup_batch random_soups(life_soup_cell layout[CELLS]) {
    for (int bit = 0; bit < CELLS; bit++) {
        layout[bit] = (life_soup_cell){bit, bit % 16, bit / 16};
    }
    life_soup_batch batch = {layout, CELLS, .rng = 1, .first_soup = 5, .soups = 2, .generations = 30000};
    return batch;
}

static life_soup_batch one_gun(life_soup_cell layout[CELLS]) {
    static const uint8_t ALIVE = 1;
    size_t count = sizeof BEEHIVE / sizeof *BEEHIVE;
    memcpy(layout, BEEHIVE, sizeof BEEHIVE);
    for (int n = 0; n < GUN_WIDTH * GUN_ROWS; n++) {
        layout[count] = (life_soup_cell){0, n % GUN_WIDTH, n / GUN_WIDTH};
        count += GUN[n / GUN_WIDTH][n % GUN_WIDTH] == 'O';
    }
    life_soup_batch batch = {layout, count, &ALIVE, 1, .first_soup = 7, .soups = 1, .generations = 1200};
    return batch;
}

static life_status ask(life_census *census, const life_soup_batch *batch, answer *out, life_report *report) {
    memset(out, 0, sizeof *out);
    return life_census_run(census, batch, &(life_object_sink){write_line, &out->lines}, out->records, NULL,
                           report);
}

// A census that failed must count rightly when it is asked again. Gives the number of allocations.
static size_t run_failing_at(test_tally *tally, const char *rule, const life_soup_batch *batch,
                             size_t allocation, answer *out) {
    test_heap heap = {.fail_at = allocation};
    life_options options = {.allocator = test_heap_allocator(&heap)};
    life_report report = {0};
    life_census *census = NULL;
    life_status status = create_census(rule, false, &options, &census, &report);
    EXPECT(tally, (status == LIFE_OK) == (census != NULL));
    if (status != LIFE_OK) {
        EXPECT(tally, status == LIFE_NO_MEMORY);
        EXPECT(tally, create_census(rule, false, &options, &census, NULL) == LIFE_OK);
    }
    status = ask(census, batch, out, &report);
    if (status != LIFE_OK) {
        EXPECT(tally, status == LIFE_NO_MEMORY && report.error[0] != '\0');
        EXPECT(tally, ask(census, batch, out, NULL) == LIFE_OK);
    }
    life_census_free(census);
    EXPECT(tally, test_heap_is_clean(&heap));
    return heap.calls;
}

static void test_without_memory(test_tally *tally, const char *rule, const life_soup_batch *batch,
                                answer *expected) {
    size_t allocations = run_failing_at(tally, rule, batch, 0, expected);
    for (size_t allocation = 1; allocation <= allocations; allocation += 1 + allocations / MOST_TRIALS) {
        answer heard;
        run_failing_at(tally, rule, batch, allocation, &heard);
        EXPECT(tally, strcmp(heard.lines.text, expected->lines.text) == 0);
        EXPECT(tally, heard.records[LIFE_CONTEST_LONGEST_LIVED].lifespan ==
                          expected->records[LIFE_CONTEST_LONGEST_LIVED].lifespan);
    }
}

static void test_answers(test_tally *tally) {
    life_soup_cell layout[CELLS];
    answer found;
    life_soup_batch batch = random_soups(layout);
    test_without_memory(tally, "B3/S23", &batch, &found);
    EXPECT(tally, strstr(found.lines.text, "xs4_33 ") != NULL && found.records[LIFE_CONTEST_LARGEST].is_held);
    test_without_memory(tally, "12/34/3", &batch, &found);
    EXPECT(tally, strstr(found.lines.text, "xs2_") != NULL);
    test_without_memory(tally, "B2/S34H", &batch, &found);
    EXPECT(tally, strstr(found.lines.text, "xp2_3 ") != NULL);
    batch = one_gun(layout);
    test_without_memory(tally, "B3/S23", &batch, &found);
    EXPECT(tally, strncmp(found.lines.text, "yl30_1_5_", strlen("yl30_1_5_")) == 0);
    EXPECT(tally, strcmp(strchr(found.lines.text, ' '), " 1 7\nxs6_696 1 7\n") == 0);
    EXPECT(tally, !found.records[LIFE_CONTEST_LONGEST_LIVED].is_held);
}

static void test_it_stops_when_told(test_tally *tally) {
    life_census *census = NULL;
    life_soup_cell layout[CELLS];
    answer heard = {0};
    life_soup_batch batch = random_soups(layout);
    EXPECT(tally, create_census("B3/S23", true, NULL, &census, NULL) == LIFE_OK);
    EXPECT(tally, life_census_run(census, &batch, &(life_object_sink){refuse, NULL}, heard.records, NULL,
                                  NULL) == LIFE_WRITE_FAILED);
    batch.soups = INT64_MAX;
    EXPECT(tally, life_census_run(census, &batch, &(life_object_sink){write_line, &heard.lines},
                                  heard.records, &(life_monitor){never, NULL}, NULL) == LIFE_STOPPED);
    EXPECT(tally, heard.lines.size == 0);
    life_census_free(census);
}

static void test_other_rules_are_refused(test_tally *tally) {
    static const char *const RULES[] = {"W30", "JvN29", "B3/S23|B36/S23", "R2,C0,M1,S3..4,B3..4,NM",
                                        "nonsense"};
    for (size_t n = 0; n < sizeof RULES / sizeof *RULES; n++) {
        life_census *census = NULL;
        EXPECT(tally, create_census(RULES[n], false, NULL, &census, NULL) == LIFE_BAD_RULE && census == NULL);
    }
}

static void test_bad_layouts_are_refused(test_tally *tally) {
    static const life_soup_cell BAD[] = {{-1, 0, 0}, {CELLS, 0, 0}, {0, INT32_MIN, 0}, {0, 0, INT32_MAX}};
    life_census *census = NULL;
    answer heard;
    EXPECT(tally, create_census("B3/S23", false, NULL, &census, NULL) == LIFE_OK);
    for (size_t n = 0; n < sizeof BAD / sizeof *BAD; n++) {
        life_status status = ask(census, &(life_soup_batch){&BAD[n], 1, .soups = 1}, &heard, NULL);
        EXPECT(tally, status == (n < 2 ? LIFE_BAD_ARGUMENT : LIFE_TOO_BIG));
    }
    life_census_free(census);
}

int main(void) {
    test_tally tally = {0};
    test_answers(&tally);
    test_it_stops_when_told(&tally);
    test_other_rules_are_refused(&tally);
    test_bad_layouts_are_refused(&tally);
    return test_summary(&tally, "census");
}
