// Universes with many states or a long range: finding their rules, moving their cells, and running short of
// memory. The Python tests hold their steps to a plain reference.
#include <errno.h>
#include <string.h>

#include "base/integer.h"
#include "reference.h"
#include "support.h"

enum { SIDE = 70, GENERATIONS = 14 };

static const char SPREAD[] =
    "@RULE Spread\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n"
    "0,1,0,0,0,2\n2,0,0,0,0,1\n2,1,0,0,0,1\n@COLORS\n1 1 2 3\n2 4 5 6\n@NAMES\n2 bud\n";

// ---- Finding rules ----

static int read_file(void *last_path, const char *path, const life_sink *sink) {
    const char *text = strcmp(path, "ours/Spread.rule") == 0   ? SPREAD
                       : strcmp(path, "mine/Spread.rule") == 0 ? "@RULE Spread\n@COLORS\n2 9 9 9\n"
                       : strcmp(path, "ours/Spread-shared.rule") == 0
                           ? "@RULE Spread-shared\n@NAMES\n1 stem\n"
                           : NULL;
    memcpy(last_path, path, strlen(path) + 1);
    return strstr(path, "Locked") != NULL                   ? EACCES
           : text == NULL                                   ? ENOENT
           : sink->write(sink->context, text, strlen(text)) ? 0
                                                            : EIO;
}

typedef struct {
    char last_path[LIFE_MESSAGE_SIZE];
    life_report report;
    life_options options;
} finder;

static life_universe *empty_under(finder *seeker, const char *rule) {
    static const char *const folders[] = {"mine", "ours", NULL};
    life_rule_options rules = {.folders = folders, .read = read_file, .context = seeker->last_path};
    life_request request = {.rule = rule, .home = LIFE_HOME_PLANE, .rules = &rules};
    life_universe *universe = NULL;
    life_load(NULL, 0, &request, &seeker->options, &universe, &seeker->report);
    return universe;
}

static bool looks_as_spread(const life_universe *universe) {
    const life_rule *rule = life_get_info(universe).rule;
    return life_get_states(universe) == 3 && strcmp(life_get_rule(universe), "Spread") == 0 &&
           life_rule_colour(rule, 1) == 0x010203 && life_rule_colour(rule, 2) == 0x090909 &&
           strcmp(life_rule_state_name(rule, 1), "stem") == 0 &&
           strcmp(life_rule_state_name(rule, 2), "bud") == 0;
}

static void test_a_file_is_found_and_can_be_carried(test_tally *tally) {
    finder seeker = {0};
    life_universe *found = empty_under(&seeker, "Spread");
    life_universe *carried = NULL;
    EXPECT(tally, looks_as_spread(found));
    life_rule_options rules = {.text = life_rule_describe(life_get_info(found).rule).file};
    life_load(NULL, 0, &(life_request){.rule = "Spread", .rules = &rules}, NULL, &carried, NULL);
    life_free(found);
    EXPECT(tally, looks_as_spread(carried));
    life_free(carried);
}

static void test_a_name_stays_in_its_folders(test_tally *tally) {
    finder seeker = {0};
    EXPECT(tally, empty_under(&seeker, "x/../..\\Spread") == NULL);
    EXPECT(tally, strcmp(seeker.last_path, "ours/x_.._.._Spread.rule") == 0);
    EXPECT(tally,
           empty_under(&seeker, "Absent") == NULL && strstr(seeker.report.error, "mine, ours") != NULL);
    EXPECT(tally, empty_under(&seeker, "Locked") == NULL &&
                      strstr(seeker.report.error, "cannot read mine/Locked.rule") != NULL);
}

// ---- Cells ----

static life_status sow(life_universe *universe) {
    uint8_t cells[SIDE * SIDE];
    uint64_t random = 1;
    for (int n = 0; n < SIDE * SIDE; n++) {
        cells[n] = next_random(&random) % 2 == 0
                       ? (uint8_t)(next_random(&random) % (uint64_t)life_get_states(universe))
                       : 0;
    }
    return life_set_cells(universe, &(life_window){.width = SIDE, .height = SIDE}, cells, NULL);
}

static bool are_same(life_universe *a, life_universe *b) {
    bool same = false;
    return life_same_cells(a, b, &same, NULL) == LIFE_OK && same;
}

static void test_states_are_kept_or_refused(test_tally *tally, life_engine engine) {
    finder seeker = {.options = {.engine = engine}};
    life_universe *many = empty_under(&seeker, "345/2/4");
    life_universe *turned = empty_under(&seeker, "LifeHistory");
    life_universe *two = empty_under(&seeker, "Life");
    uint8_t row[3] = {3, 0, 2};
    life_window across = {.width = 3, .height = 1};
    life_slice down = {{life_int_of(5), life_int_of(-2), 1, 2}, life_int_of(1), life_int_of(2)};
    EXPECT(tally, life_set_cells(many, &across, (const uint8_t[]){1, 4, 1}, NULL) == LIFE_BAD_ARGUMENT);
    EXPECT(tally, life_set_cells(turned, &(life_window){life_int_of(5), life_int_of(0), 1, 1},
                                 (const uint8_t[]){4}, NULL) == LIFE_OK);
    EXPECT(tally, life_set_cells(many, &across, row, NULL) == LIFE_OK);
    EXPECT(tally,
           life_place(turned, many, &(life_transform){true, false, true, life_int_of(5), life_int_of(0)},
                      NULL) == LIFE_OK);
    EXPECT(tally, life_get_slice(turned, &down, row, NULL) == LIFE_OK && row[0] == 2 && row[1] == 3);
    EXPECT(tally, life_place(two, many, &(life_transform){0}, NULL) == LIFE_BAD_ARGUMENT);
    EXPECT(tally, set_rule_text(many, "/2/3", NULL) == LIFE_BAD_ARGUMENT);
    EXPECT(tally,
           life_set_cells(two, &across, (const uint8_t[]){1, 0, 1}, NULL) == LIFE_OK && !are_same(two, many));
    EXPECT(tally,
           life_set_cells(many, &across, (const uint8_t[]){1, 0, 1}, NULL) == LIFE_OK && are_same(two, many));
    EXPECT(tally,
           set_rule_text(many, "Life", NULL) == LIFE_OK && life_get_states(many) == 2 && are_same(many, two));
    life_free(many);
    life_free(turned);
    life_free(two);
}

// ---- Memory ----

typedef struct {
    const char *rule;
    life_engine engine;
} workload;

// Whatever a failure cut short is then done again, and must give the cells that an untroubled run does.
static bool run_short_of_memory(test_tally *tally, workload job, life_universe *expected, size_t fail_at) {
    test_heap heap = {.fail_at = fail_at};
    finder seeker = {.options = {.engine = job.engine, .allocator = test_heap_allocator(&heap)}};
    life_universe *universe = empty_under(&seeker, job.rule);
    life_universe *copy = NULL;
    if (universe != NULL && sow(universe) == LIFE_OK) {
        life_advance(universe, life_int_of(GENERATIONS), NULL, NULL);
        life_copy(universe, &copy, NULL);
        life_set_rule(universe, life_get_info(expected).rule, NULL);
        heap.fail_at = 0;
        life_int rest = int_subtract(life_int_of(GENERATIONS), life_get_info(universe).generation);
        EXPECT(tally, life_advance(universe, rest, NULL, NULL) == LIFE_OK && are_same(universe, expected));
    } else {
        EXPECT(tally,
               heap.refusals > 0 && (universe != NULL || strstr(seeker.report.error, "memory") != NULL));
    }
    life_free(universe);
    life_free(copy);
    EXPECT(tally, test_heap_is_clean(&heap));
    return heap.refusals > 0;
}

static void test_each_allocation_failing(test_tally *tally, workload job) {
    finder seeker = {0};
    life_universe *expected = empty_under(&seeker, job.rule);
    EXPECT(tally, sow(expected) == LIFE_OK);
    for (int n = 0; n < GENERATIONS; n++) {
        EXPECT(tally, life_advance(expected, life_int_of(1), NULL, NULL) == LIFE_OK);
    }
    size_t fail_at = 1;
    while (run_short_of_memory(tally, job, expected, fail_at)) {
        fail_at++;
    }
    life_free(expected);
}

int main(void) {
    static const workload WORKLOADS[] = {
        {"345/2/4", LIFE_ENGINE_TILES},           {"345/2/4:K70*,71", LIFE_ENGINE_FIELD},
        {"Spread", LIFE_ENGINE_HASHLIFE},         {"LifeHistory:T0,70", LIFE_ENGINE_FIELD},
        {"R2,C0,S3-6,B0-2,5", LIFE_ENGINE_TILES},
    };
    test_tally tally = {0};
    test_a_file_is_found_and_can_be_carried(&tally);
    test_a_name_stays_in_its_folders(&tally);
    test_states_are_kept_or_refused(&tally, LIFE_ENGINE_TILES);
    test_states_are_kept_or_refused(&tally, LIFE_ENGINE_HASHLIFE);
    for (size_t n = 0; n < sizeof WORKLOADS / sizeof *WORKLOADS; n++) {
        test_each_allocation_failing(&tally, WORKLOADS[n]);
    }
    return test_summary(&tally, "states");
}
