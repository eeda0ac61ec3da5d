// Batches of fields, in stacks and one by one, against the reference Life.
#include <stdlib.h>
#include <string.h>

#include "reference.h"
#include "support.h"

typedef struct {
    plain_shape shape;
    size_t count;
    int64_t generations;
    const life_options *options;
} trial;

// Advances soups in place, with 7 for alive.
static void check_batch(test_tally *tally, trial test, uint64_t *random) {
    size_t cells = (size_t)(test.shape.width * test.shape.height);
    uint8_t *fields = malloc(test.count * cells);
    uint8_t *expected = malloc(test.count * cells);
    EXPECT(tally, fields != NULL && expected != NULL);
    if (fields != NULL && expected != NULL) {
        for (size_t n = 0; n < test.count * cells; n++) {
            expected[n] = next_random(random) % 2;
            fields[n] = 7 * expected[n];
        }
        for (size_t n = 0; n < test.count; n++) {
            plain_step(&(plain_field){test.shape, expected + n * cells}, test.generations);
        }
        plain_batch batch = {test.shape, test.count, fields, fields};
        EXPECT(tally, advance_batch(&batch, test.generations, test.options, NULL) == LIFE_OK);
        EXPECT(tally, memcmp(fields, expected, test.count * cells) == 0);
    }
    free(fields);
    free(expected);
}

// 513 leaves one field over a whole stack, and 525 a part of a stack that ends within a byte.
static void test_each_count(test_tally *tally, uint64_t *random) {
    static const size_t counts[] = {1, 2, 9, 512, 513, 525};
    for (int n = 0; n < 12; n++) {
        life_counts rule = n % 3 == 0 ? conway() : random_rule(random, true);
        plain_shape shape = {rule, n < 6 ? LIFE_EDGES_TORUS : LIFE_EDGES_DEAD, 7, 5};
        check_batch(tally, (trial){shape, counts[n % 6], n % 4, NULL}, random);
    }
}

static void test_a_stack_that_does_not_fit_is_only_slower(test_tally *tally, uint64_t *random) {
    life_options options = {.memory = 20000};
    check_batch(tally, (trial){{conway(), LIFE_EDGES_TORUS, 20, 20}, 30, 3, &options}, random);
}

static void test_a_long_run_skips_whole_periods(test_tally *tally) {
    uint8_t cells[2][9] = {{0, 0, 0, 1, 1, 1, 0, 0, 0}, {0, 0, 0, 0, 1, 0, 0, 0, 0}};
    const uint8_t expected[2][9] = {{0, 1, 0, 0, 1, 0, 0, 1, 0}, {0}};
    plain_batch batch = {{conway(), LIFE_EDGES_DEAD, 3, 3}, 2, (uint8_t *)cells, (uint8_t *)cells};
    EXPECT(tally, advance_batch(&batch, -1, NULL, NULL) == LIFE_BAD_ARGUMENT);
    EXPECT(tally, advance_batch(&batch, INT64_MAX, NULL, NULL) == LIFE_OK);
    EXPECT(tally, memcmp(cells, expected, sizeof cells) == 0);
}

static bool refuse(void *context, const life_int *generation) {
    (void)context, (void)generation;
    return false;
}

static void test_a_stack_can_be_stopped(test_tally *tally) {
    uint8_t cells[64][32 * 32] = {{0}};
    test_heap heap = {0};
    life_options options = {.allocator = test_heap_allocator(&heap)};
    plain_batch batch = {{conway(), LIFE_EDGES_TORUS, 32, 32}, 64, (uint8_t *)cells, (uint8_t *)cells};
    life_monitor monitor = {.keep_going = refuse};
    EXPECT(tally, advance_batch(&batch, 4000, &options, &monitor) == LIFE_STOPPED);
    EXPECT(tally, test_heap_is_clean(&heap));
}

int main(void) {
    test_tally tally = {0};
    uint64_t random = 1;
    test_each_count(&tally, &random);
    test_a_stack_that_does_not_fit_is_only_slower(&tally, &random);
    test_a_long_run_skips_whole_periods(&tally);
    test_a_stack_can_be_stopped(&tally);
    return test_summary(&tally, "batch");
}
