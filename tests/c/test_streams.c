// HashLife in two layers gives the cells that tiles do, whether opposed spaceships miss, graze or collide.
#include <string.h>

#include "engines/hashlife/hashlife.h"
#include "reference.h"
#include "support.h"
#include "universe/state.h"

typedef struct {
    const char *rle;
    int x;  // its heading
    int y;
} ship;

static const ship GLIDER = {"bo$2bo$3o!", 1, 1};
static const ship LIGHTWEIGHT = {"o2bo$4bo$o3bo$b4o!", 1, 0};

typedef struct {
    const ship *kind;
    int count;  // in each stream
    int gap;    // between the two streams' lanes
    bool transposed;
    bool mirrored;
    uint64_t seed;
} road;

// The second stream is the first's kind, turned half round. Both are unevenly spaced.
static life_universe *two_streams(road plan, const life_options *options) {
    life_universe *universe = NULL;
    life_universe *one = NULL;
    create_plain(&(plain_shape){conway(), LIFE_EDGES_PLANE, 0, 0}, options, &universe, NULL);
    life_load(plan.kind->rle, strlen(plan.kind->rle), NULL, NULL, &one, NULL);
    int64_t behind[2] = {20, 20};
    for (int n = 0; n < 2 * plan.count; n++) {
        bool is_back = n % 2 != 0;
        behind[is_back] += 12 + (int64_t)(next_random(&plan.seed) % 40);
        int64_t along = is_back ? behind[1] : -behind[0];
        int64_t x = along * plan.kind->x;
        int64_t y = along * plan.kind->y + (is_back ? plan.gap : 0);
        life_transform place = {plan.transposed, is_back != plan.mirrored, is_back, {{0}}, {{0}}};
        place.dx = life_int_of((plan.transposed ? y : x) * (plan.mirrored ? -1 : 1));
        place.dy = life_int_of(plan.transposed ? x : y);
        life_place(universe, one, &place, NULL);
    }
    life_free(one);
    return universe;
}

static bool agrees_with_tiles(life_universe *universe, road plan) {
    life_universe *expected = two_streams(plan, &(life_options){.engine = LIFE_ENGINE_TILES});
    bool same = false;
    life_advance(expected, life_get_info(universe).generation, NULL, NULL);
    life_same_cells(expected, universe, &same, NULL);
    life_free(expected);
    return same;
}

// One long step, which a detector would not have chosen to take in layers.
static life_status step_in_layers(life_universe *universe, int step) {
    hashlife *plane = universe->state;
    plane->detector.is_two_way = true;
    plane->ramp = step;
    return life_advance(universe, life_int_of(1 << step), NULL, NULL);
}

static bool is_in_layers(const life_universe *universe) {
    const hashlife *plane = universe->state;
    return plane->detector.is_two_way;
}

static void test_every_gap(test_tally *tally, const ship *kind) {
    int crossings = 0;
    for (int gap = -30; gap <= 30; gap++) {
        road plan = {kind, 3, gap, gap % 2 != 0, gap / 2 % 2 != 0, (uint64_t)gap + 100};
        life_universe *universe = two_streams(plan, &(life_options){.engine = LIFE_ENGINE_HASHLIFE});
        EXPECT(tally, step_in_layers(universe, 8) == LIFE_OK);
        crossings += is_in_layers(universe);
        EXPECT(tally, step_in_layers(universe, 9) == LIFE_OK && agrees_with_tiles(universe, plan));
        life_free(universe);
    }
    EXPECT(tally, crossings > 10);
}

static void test_long_streams_are_noticed(test_tally *tally) {
    road plan = {&GLIDER, 400, 40, false, false, 1};
    life_universe *universe = two_streams(plan, &(life_options){.engine = LIFE_ENGINE_HASHLIFE});
    EXPECT(tally, life_advance(universe, life_int_of(1 << 14), NULL, NULL) == LIFE_OK);
    EXPECT(tally, is_in_layers(universe) && agrees_with_tiles(universe, plan));
    life_free(universe);
}

static void test_a_collection_in_mid_step(test_tally *tally) {
    road plan = {&GLIDER, 20, 9, false, false, 2};
    life_options options = {.engine = LIFE_ENGINE_HASHLIFE, .memory = 200000};
    life_universe *universe = two_streams(plan, &options);
    EXPECT(tally, step_in_layers(universe, 12) == LIFE_OK && agrees_with_tiles(universe, plan));
    life_free(universe);
}

static void test_layers_are_given_up_when_they_do_not_fit(test_tally *tally) {
    road plan = {&GLIDER, 400, 40, false, false, 1};
    int given_up = 0;
    for (size_t cap = 100000; cap < 150000; cap += 10000) {
        life_options options = {.engine = LIFE_ENGINE_HASHLIFE, .memory = cap};
        life_universe *universe = two_streams(plan, &options);
        const hashlife *plane = universe->state;
        life_status status = step_in_layers(universe, 8);
        EXPECT(tally, status == LIFE_NO_MEMORY || (status == LIFE_OK && agrees_with_tiles(universe, plan)));
        given_up += status == LIFE_OK && plane->detector.evidence < INT32_MIN;
        life_free(universe);
    }
    EXPECT(tally, given_up > 0);
}

// The store leaves an eighth of the cap, which must do for both the jobs and the merging.
static void test_layers_last_under_a_cap(test_tally *tally) {
    road plan = {&GLIDER, 1500, 40, false, false, 1};
    for (size_t cap = 2 << 20; cap <= 4 << 20; cap += 1 << 20) {
        life_universe *universe =
            two_streams(plan, &(life_options){.engine = LIFE_ENGINE_HASHLIFE, .memory = cap});
        EXPECT(tally, step_in_layers(universe, 14) == LIFE_OK && is_in_layers(universe));
        life_free(universe);
    }
}

// Returns whether the allocation that was to fail was reached.
static bool test_without_memory(test_tally *tally, size_t allowed) {
    road plan = {&GLIDER, 20, 30, false, false, 3};
    test_heap heap = {.keep_failing = true};
    life_options options = {.engine = LIFE_ENGINE_HASHLIFE, .allocator = test_heap_allocator(&heap)};
    life_universe *universe = two_streams(plan, &options);
    heap.fail_at = heap.calls + allowed + 1;
    life_status status = step_in_layers(universe, 11);
    bool was_refused = heap.calls >= heap.fail_at;
    heap.fail_at = 0;
    heap.keep_failing = false;
    EXPECT(tally, (status == LIFE_OK || status == LIFE_NO_MEMORY) && agrees_with_tiles(universe, plan));
    life_free(universe);
    EXPECT(tally, test_heap_is_clean(&heap));
    return was_refused;
}

int main(void) {
    test_tally tally = {0};
    test_every_gap(&tally, &GLIDER);
    test_every_gap(&tally, &LIGHTWEIGHT);
    test_long_streams_are_noticed(&tally);
    test_a_collection_in_mid_step(&tally);
    test_layers_are_given_up_when_they_do_not_fit(&tally);
    test_layers_last_under_a_cap(&tally);
    size_t allowed = 0;
    while (test_without_memory(&tally, allowed)) {
        allowed++;
    }
    EXPECT(&tally, allowed > 1);
    return test_summary(&tally, "streams");
}
