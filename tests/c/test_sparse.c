// A sparse field, with each of its allocations refused in turn, as it steps, is copied and turns dense.
#include "base/integer.h"
#include "engines/field/field.h"
#include "reference.h"
#include "support.h"
#include "universe/state.h"

enum { SIDE = 1500, SOUP = 24, GENERATIONS = 480 };

// Seeds explodes at the speed of light, here from a corner.
static life_universe *explosion(const life_options *options) {
    life_universe *universe = NULL;
    create_plain(&(plain_shape){{1 << 2, 0}, LIFE_EDGES_TORUS, SIDE, SIDE}, options, &universe, NULL);
    if (universe != NULL &&
        life_fill_random(universe, &(life_window){.width = SOUP, .height = SOUP}, 0.3, 1, NULL) != LIFE_OK) {
        life_free(universe);
        universe = NULL;
    }
    return universe;
}

static life_status finish(life_universe *universe, int64_t generation) {
    life_int left = int_subtract(life_int_of(generation), life_get_info(universe).generation);
    return life_advance(universe, left, NULL, NULL);
}

// Returns whether the allocation that was to fail was reached.
static bool run_once(test_tally *tally, life_universe *expected, size_t fail_at) {
    test_heap heap = {.fail_at = fail_at};
    life_universe *universe = explosion(&(life_options){.allocator = test_heap_allocator(&heap)});
    life_universe *copy = NULL;
    bool same = false;
    if (universe != NULL) {
        life_status status = finish(universe, GENERATIONS / 4);
        status = status == LIFE_OK ? life_copy(universe, &copy, NULL) : status;
        life_universe *latest = status == LIFE_OK ? copy : universe;
        status = status == LIFE_OK ? finish(copy, GENERATIONS) : status;
        EXPECT(tally, status == LIFE_OK || (status == LIFE_NO_MEMORY && heap.refusals > 0));
        heap.fail_at = 0;
        EXPECT(tally, finish(latest, GENERATIONS) == LIFE_OK);
        EXPECT(tally, life_same_cells(expected, latest, &same, NULL) == LIFE_OK && same);
    }
    life_free(copy);
    life_free(universe);
    EXPECT(tally, test_heap_is_clean(&heap));
    return heap.refusals > 0;
}

int main(void) {
    test_tally tally = {0};
    life_universe *expected = explosion(NULL);
    EXPECT(&tally, finish(expected, GENERATIONS / 4) == LIFE_OK && field_is_sparse(expected->state));
    EXPECT(&tally, finish(expected, GENERATIONS) == LIFE_OK && !field_is_sparse(expected->state));
    size_t fail_at = 1;
    while (run_once(&tally, expected, fail_at)) {
        fail_at++;
    }
    EXPECT(&tally, fail_at > 10);
    life_free(expected);
    return test_summary(&tally, "sparse");
}
