// Runs with chance and elementary rules, at the edges of their buffers. tests/api/ checks the draws
// themselves.
#include <stdlib.h>
#include <string.h>

#include "life_arrays.h"
#include "reference.h"
#include "support.h"

#define CERTAIN (UINT64_C(1) << 63)

typedef struct {
    life_grid grid;
    int64_t fields;
    const char *rule;
    const life_chance *chance;  // NULL for a run without
    int64_t generations;
    life_options options;
    const life_monitor *monitor;
} trial;

static size_t cells_in(const trial *test) {
    return (size_t)(test->fields * test->grid.width * test->grid.height);
}

static life_status run_in_place(const trial *test, uint8_t *cells) {
    life_rule *rule = NULL;
    life_status status = life_rule_parse(test->rule, NULL, NULL, &rule, NULL, NULL);
    const life_rule *rules[] = {rule};
    life_batch batch = {.grid = test->grid, .cells = cells, .rules = rules};
    life_window whole = {.width = test->grid.width, .height = test->grid.height};
    life_film film = {1, life_int_of(test->generations), life_int_of(1), whole, cells};
    life_record kept = {test->fields, &film, NULL};
    if (status == LIFE_OK) {
        status = test->chance != NULL
                     ? life_record_by_chance(&batch, test->chance, &kept, &test->options, test->monitor, NULL)
                     : life_record_batch(&batch, &kept, &test->options, test->monitor, NULL);
    }
    life_rule_free(rule);
    return status;
}

static void check_alike(test_tally *tally, trial one, trial other, uint64_t *random) {
    size_t count = cells_in(&one);
    uint8_t *cells = malloc(2 * count);
    EXPECT(tally, cells != NULL);
    if (cells != NULL) {
        for (size_t n = 0; n < count; n++) {
            cells[n] = cells[count + n] = next_random(random) % 2;
        }
        EXPECT(tally, run_in_place(&one, cells) == LIFE_OK && run_in_place(&other, cells + count) == LIFE_OK);
        EXPECT(tally, memcmp(cells, cells + count, count) == 0);
    }
    free(cells);
}

static void test_certain_updates_are_the_plain_run(test_tally *tally, uint64_t *random) {
    static const char *const rules[] = {"B3/S23", "B36/S23", "B2-a/S12", "E30", "E1"};
    static const int64_t sides[][2] = {{1, 1}, {64, 3}, {65, 9}, {3, 70}, {5000, 1}, {4096, 2}, {200, 70}};
    const life_chance always = {CERTAIN, 0, 1};
    for (int n = 0; n < 70; n++) {
        life_edges edges = n % 2 ? LIFE_EDGES_TORUS : LIFE_EDGES_DEAD;
        life_grid grid = {.edges = edges, .width = sides[n % 7][0], .height = sides[n % 7][1]};
        trial plain = {grid, n % 3 == 0 ? 9 : 1, rules[n % 5], .generations = 20};
        trial drawn = plain;
        drawn.chance = &always;
        check_alike(tally, plain, drawn, random);
    }
}

static void test_threads_change_nothing(test_tally *tally, uint64_t *random) {
    const life_chance chance = {CERTAIN / 2, CERTAIN / 4, 1};
    for (int64_t fields = 1; fields <= 100; fields *= 100) {
        life_grid grid = {.edges = LIFE_EDGES_TORUS, .width = 130, .height = 6000 / fields};
        trial alone = {grid, fields, "B3/S23", &chance, 16, .options = {.threads = 1}};
        trial shared = alone;
        shared.options.threads = 3;
        check_alike(tally, alone, shared, random);
    }
}

static bool refuse(void *context, const life_int *generation) {
    (void)context, (void)generation;
    return false;
}

static void test_a_run_can_be_stopped_or_lack_memory(test_tally *tally) {
    uint8_t cells[2000] = {1};
    const life_chance chance = {CERTAIN / 2, 0, 1};
    const life_monitor monitor = {.keep_going = refuse};
    for (size_t n = 0; n < 4; n++) {
        test_heap heap = {.fail_at = n / 2, .keep_failing = true};
        trial test = {{.edges = LIFE_EDGES_TORUS, .width = sizeof cells, .height = 1},
                      1,
                      "E30",
                      n % 2 ? &chance : NULL,
                      INT64_C(1) << 60,
                      {.allocator = test_heap_allocator(&heap)},
                      &monitor};
        cells[0] = 1;
        EXPECT(tally, run_in_place(&test, cells) == (n < 2 ? LIFE_STOPPED : LIFE_NO_MEMORY));
        EXPECT(tally, test_heap_is_clean(&heap));
    }
}

static void test_a_chance_above_one_is_refused(test_tally *tally) {
    uint8_t cells[9] = {0};
    const life_chance chance = {CERTAIN, CERTAIN + 1, 1};
    trial test = {
        {.edges = LIFE_EDGES_TORUS, .width = 3, .height = 3}, 1, "B3/S23", &chance, .generations = 1};
    EXPECT(tally, run_in_place(&test, cells) == LIFE_BAD_ARGUMENT);
}

int main(void) {
    test_tally tally = {0};
    uint64_t random = 1;
    test_certain_updates_are_the_plain_run(&tally, &random);
    test_threads_change_nothing(&tally, &random);
    test_a_run_can_be_stopped_or_lack_memory(&tally);
    test_a_chance_above_one_is_refused(&tally);
    return test_summary(&tally, "chance");
}
