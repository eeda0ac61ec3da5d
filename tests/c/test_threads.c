// A large field, plane or batch gives the same cells on any number of threads, and when threads cannot start.
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/integer.h"
#include "base/system.h"
#include "engines/hashlife/hashlife.h"
#include "reference.h"
#include "support.h"
#include "universe/state.h"
#include "universe/universe.h"

// With no globals allowed, the environment carries word to and from start_or_refuse.
static bool is_set(const char *name) {
    const char *value = getenv(name);
    return value != NULL && strcmp(value, "yes") == 0;
}

static bool start_or_refuse(system_thread *thread) {
    if (!is_set("THREAD_ASKED_FOR")) {  // once it is, other threads may be reading the environment
        putenv("THREAD_ASKED_FOR=yes");
    }
    return !is_set("REFUSE_THREADS") && system_thread_start(thread);
}

// This copy of the pool is linked in place of the library's.
#define system_thread_start start_or_refuse
#include "base/worker_pool.c"

// On the plane, the shape's size is that of the soup.
static life_universe *stepped(plain_shape shape, int threads) {
    life_universe *universe = NULL;
    life_window whole = {.width = shape.width, .height = shape.height};
    life_options options = {.threads = threads};
    if (shape.edges == LIFE_EDGES_PLANE) {
        options.engine = LIFE_ENGINE_TILES;
        shape.width = shape.height = 0;
    }
    putenv("THREAD_ASKED_FOR=no");
    create_plain(&shape, &options, &universe, NULL);
    life_fill_random(universe, &whole, 0.5, 1, NULL);
    life_advance(universe, life_int_of(35), NULL, NULL);
    return universe;
}

static void check_against_one_thread(test_tally *tally, plain_shape shape, bool uses_threads) {
    life_universe *alone = stepped(shape, 1);
    EXPECT(tally, !is_set("THREAD_ASKED_FOR"));
    life_universe *shared = stepped(shape, 3);
    EXPECT(tally, is_set("THREAD_ASKED_FOR") == uses_threads);
    bool same = false;
    EXPECT(tally, life_same_cells(alone, shared, &same, NULL) == LIFE_OK && same);
    life_free(alone);
    life_free(shared);
}

// It runs long enough for the stripes to be drawn again, and for tiles to be added, wake and sleep at their
// edges.
static life_universe *stepped_in_stripes(const char *rule, life_window soup, int threads) {
    life_universe *universe = NULL;
    life_options options = {.engine = LIFE_ENGINE_TILES, .threads = threads};
    create_plain(&(plain_shape){conway(), LIFE_EDGES_PLANE, 0, 0}, &options, &universe, NULL);
    set_rule_text(universe, rule, NULL);
    for (uint64_t seed = 1; seed <= 2; seed++) {
        life_fill_random(universe, &soup, 0.4, seed, NULL);
        life_advance(universe, life_int_of(151), NULL, NULL);
    }
    return universe;
}

static void check_stripes(test_tally *tally, const char *rule, life_window soup) {
    putenv("THREAD_ASKED_FOR=no");
    life_universe *alone = stepped_in_stripes(rule, soup, 1);
    life_universe *shared = stepped_in_stripes(rule, soup, 4);
    bool same = false;
    EXPECT(tally, is_set("THREAD_ASKED_FOR"));
    EXPECT(tally, life_same_cells(alone, shared, &same, NULL) == LIFE_OK && same);
    life_free(alone);
    life_free(shared);
}

enum { BATCH_CELLS = 1 << 19 };

static void check_batch(test_tally *tally, int64_t side, const life_options *options, bool uses_threads) {
    uint8_t *alone = malloc(2 * BATCH_CELLS);
    EXPECT(tally, alone != NULL);
    if (alone != NULL) {
        uint8_t *shared = alone + BATCH_CELLS;
        uint64_t random = 1;
        for (int n = 0; n < BATCH_CELLS; n++) {
            alone[n] = next_random(&random) % 2;
        }
        plain_shape shape = {conway(), LIFE_EDGES_TORUS, side, side};
        plain_batch batch = {shape, (size_t)(BATCH_CELLS / side / side), alone, shared};
        putenv("THREAD_ASKED_FOR=no");
        EXPECT(tally, advance_batch(&batch, 200, options, NULL) == LIFE_OK);
        EXPECT(tally, is_set("THREAD_ASKED_FOR") == uses_threads);
        batch.after = alone;
        advance_batch(&batch, 200, &(life_options){.threads = 1}, NULL);
        EXPECT(tally, memcmp(alone, shared, BATCH_CELLS) == 0);
    }
    free(alone);
}

// Each thread has an errno of its own.
static bool stop_on_own_thread(void *context, const life_int *generation) {
    (void)generation;
    return *(int *const *)context != &errno;
}

// The empty field ends at once, and the soup never does.
static void test_the_caller_stops_every_thread(test_tally *tally) {
    uint8_t cells[2][70 * 70] = {{0}};
    uint64_t random = 1;
    for (size_t n = 0; n < sizeof cells[1]; n++) {
        cells[1][n] = next_random(&random) % 2;
    }
    int *callers = &errno;
    life_monitor monitor = {stop_on_own_thread, &callers};
    plain_batch batch = {{{1 << 2, 0}, LIFE_EDGES_TORUS, 70, 70}, 2, (uint8_t *)cells, (uint8_t *)cells};
    life_options two = {.threads = 2};
    EXPECT(tally, advance_batch(&batch, INT64_MAX, &two, &monitor) == LIFE_STOPPED);
}

static void await_count(atomic_int *count, int wanted) {
    while (atomic_load(count) < wanted) {
        system_yield();
    }
}

typedef struct {
    worker_pool pool;
    atomic_int begun;
} meeting;

// Each thread takes one index, and the helper keeps its own until the caller has gone to sleep.
static void meet(void *context, int64_t index) {
    meeting *both = context;
    atomic_fetch_add(&both->begun, 1);
    await_count(&both->begun, 2);
    if (index == 1) {
        await_count(&both->pool.for_helpers.sleepers, 1);
    }
}

// A thread that only spun, or was never woken, would keep this from ending.
static void test_idle_threads_sleep_and_wake(test_tally *tally) {
    meeting both;
    pool_start(&both.pool, 2);
    for (int loop = 0; loop < 3 && EXPECT(tally, both.pool.helpers.count == 1); loop++) {
        await_count(&both.pool.for_work.sleepers, 1);
        atomic_store(&both.begun, 0);
        pool_for(&both.pool, 2, meet, &both);
        EXPECT(tally, atomic_load(&both.begun) == 2);
    }
    pool_stop(&both.pool);
}

// ---- HashLife ----

enum { SOUP_STEP = 10 };

typedef struct {
    const char *rule;
    int64_t side;
    bool in_layers;
} soup_plan;

static const soup_plan LIFE_SOUP = {"B3/S23", 700, false};

static life_universe *soup_on_plane(soup_plan plan, life_options options) {
    life_universe *universe = NULL;
    create_plain(&(plain_shape){conway(), LIFE_EDGES_PLANE, 0, 0}, &options, &universe, NULL);
    set_rule_text(universe, plan.rule, NULL);
    life_fill_random(universe, &(life_window){.width = plan.side, .height = plan.side}, 0.4, 1, NULL);
    return universe;
}

// By this clock no thread is ever idle. It is so late that adding 5 ms changes nothing, so the monitor is
// asked at every chance.
static double frozen_time(void *context) {
    (void)context;
    return 1e18;
}

// One long step, or the rest of it, with every thread from the start.
static life_status step_on_threads(life_universe *universe, soup_plan plan, const life_monitor *monitor) {
    const stopwatch frozen = {frozen_time, frozen_time, NULL};
    run progress = run_of(monitor, &frozen);
    hashlife *plane = universe->state;
    plane->ramp = SOUP_STEP;
    plane->detector.is_two_way = plan.in_layers;
    plane->scaling = (thread_scaling){.finished = 1 << 16, .last_step = 1 << 16};
    plane->scaling.workers = universe->context.threads;
    int64_t done = int_clamp(life_get_info(universe).generation, INT64_MAX);
    putenv("THREAD_ASKED_FOR=no");
    return universe_run(universe, life_int_of((1 << SOUP_STEP) - done), &progress, NULL);
}

static bool agrees_with_tiles(life_universe *universe, soup_plan plan) {
    life_universe *expected = soup_on_plane(plan, (life_options){.engine = LIFE_ENGINE_TILES, .threads = 1});
    bool same = false;
    life_advance(expected, life_get_info(universe).generation, NULL, NULL);
    life_same_cells(expected, universe, &same, NULL);
    life_free(expected);
    return same;
}

// Returns how many results were worked out.
static uint64_t check_hashlife(test_tally *tally, soup_plan plan, int threads, size_t cap) {
    life_universe *universe =
        soup_on_plane(plan, (life_options){LIFE_ENGINE_HASHLIFE, threads, .memory = cap});
    EXPECT(tally, step_on_threads(universe, plan, NULL) == LIFE_OK);
    EXPECT(tally, is_set("THREAD_ASKED_FOR") == (threads > 1));
    EXPECT(tally, cap == 0 || life_get_info(universe).memory_used <= cap);
    uint64_t misses = ((const hashlife *)universe->state)->detector.misses;
    EXPECT(tally, agrees_with_tiles(universe, plan));
    life_free(universe);
    return misses;
}

// No square is worked out twice, unless its result was collected as garbage.
static void test_hashlife_on_any_threads(test_tally *tally) {
    uint64_t misses = check_hashlife(tally, LIFE_SOUP, 1, 0);
    EXPECT(tally, check_hashlife(tally, LIFE_SOUP, 2, 0) == misses);
    EXPECT(tally, check_hashlife(tally, LIFE_SOUP, 3, 0) == misses);
    EXPECT(tally, check_hashlife(tally, LIFE_SOUP, 16, 0) == misses);
    EXPECT(tally, check_hashlife(tally, LIFE_SOUP, 3, 4 << 20) > misses);
    check_hashlife(tally, (soup_plan){"B3/S23", 1100, true}, 3, 0);
    check_hashlife(tally, (soup_plan){"23/3/3", 300, false}, 3, 0);
}

static void test_a_small_pattern_starts_no_thread(test_tally *tally) {
    life_options options = {.engine = LIFE_ENGINE_HASHLIFE, .threads = 16};
    life_universe *universe = soup_on_plane((soup_plan){"B3/S23", 64, false}, options);
    putenv("THREAD_ASKED_FOR=no");
    EXPECT(tally, life_advance(universe, life_int_of(1 << 20), NULL, NULL) == LIFE_OK);
    EXPECT(tally, !is_set("THREAD_ASKED_FOR"));
    life_free(universe);
}

typedef struct {
    const int *callers_errno;
    int polls_with_threads;
    bool was_asked_by_helper;
} impatience;

static bool stop_soon_after_threads_start(void *context, const life_int *generation) {
    impatience *state = context;
    (void)generation;
    state->was_asked_by_helper |= state->callers_errno != &errno;
    state->polls_with_threads += is_set("THREAD_ASKED_FOR");
    return state->polls_with_threads < 10;
}

static void test_hashlife_stops_and_goes_on(test_tally *tally) {
    life_universe *universe =
        soup_on_plane(LIFE_SOUP, (life_options){.engine = LIFE_ENGINE_HASHLIFE, .threads = 3});
    impatience state = {.callers_errno = &errno};
    int stops = 0;
    const life_monitor monitor = {stop_soon_after_threads_start, &state};
    while (step_on_threads(universe, LIFE_SOUP, &monitor) == LIFE_STOPPED) {
        EXPECT(tally, stops++ > 0 || agrees_with_tiles(universe, LIFE_SOUP));
        state.polls_with_threads = 0;
    }
    EXPECT(tally, stops > 0 && !state.was_asked_by_helper && agrees_with_tiles(universe, LIFE_SOUP));
    EXPECT(tally, int_clamp(life_get_info(universe).generation, INT64_MAX) == 1 << SOUP_STEP);
    life_free(universe);
}

// Returns whether the allocation that was to fail was reached.
static bool test_hashlife_without_memory(test_tally *tally, size_t allowed) {
    const soup_plan plan = {"B3/S23", 400, false};
    test_heap heap = {.keep_failing = allowed % 2 == 0};
    life_options options = {LIFE_ENGINE_HASHLIFE, 3, .allocator = test_heap_allocator(&heap)};
    life_universe *universe = soup_on_plane(plan, options);
    heap.fail_at = heap.calls + allowed / 2 + 1;
    life_status status = step_on_threads(universe, plan, NULL);
    bool was_refused = heap.calls >= heap.fail_at;
    heap.fail_at = 0;
    heap.keep_failing = false;
    EXPECT(tally, was_refused || is_set("THREAD_ASKED_FOR"));
    EXPECT(tally, (status == LIFE_OK || status == LIFE_NO_MEMORY) && agrees_with_tiles(universe, plan));
    life_free(universe);
    EXPECT(tally, test_heap_is_clean(&heap));
    return was_refused;
}

static void test_hashlife(test_tally *tally) {
    test_hashlife_on_any_threads(tally);
    test_a_small_pattern_starts_no_thread(tally);
    test_hashlife_stops_and_goes_on(tally);
    size_t allowed = 0;
    while (test_hashlife_without_memory(tally, allowed)) {
        allowed++;
    }
}

// A thread is known by its stack.
static void note_stack(void *context, int64_t index) {
    ((uintptr_t *)context)[index] = (uintptr_t)__builtin_frame_address(0);
}

// HashLife's first worker asks the monitor, and a pool may have more threads than a try has workers.
static void test_the_first_index_is_the_callers(test_tally *tally) {
    const uintptr_t here = (uintptr_t)__builtin_frame_address(0);
    worker_pool pool;
    int strays = 0;
    pool_start(&pool, 4);
    for (int n = 0; n < 100000; n++) {
        uintptr_t stacks[1] = {0};
        pool_for(&pool, 1, note_stack, stacks);
        strays += here - stacks[0] > 1 << 16;
    }
    pool_stop(&pool);
    EXPECT(tally, strays == 0);
}

int main(void) {
    test_tally tally = {0};
    check_against_one_thread(&tally, (plain_shape){conway(), LIFE_EDGES_TORUS, 2800, 1600}, true);
    check_against_one_thread(&tally, (plain_shape){conway(), LIFE_EDGES_DEAD, 2800, 1600}, true);
    check_against_one_thread(&tally, (plain_shape){conway(), LIFE_EDGES_TORUS, 512, 512}, false);
    check_against_one_thread(&tally, (plain_shape){conway(), LIFE_EDGES_PLANE, 1600, 1600}, true);
    check_against_one_thread(&tally, (plain_shape){conway(), LIFE_EDGES_PLANE, 512, 512}, false);
    check_stripes(&tally, "B3/S23", (life_window){.width = 1200, .height = 1200});
    check_stripes(&tally, "B3/S23", (life_window){.width = 20000, .height = 20});
    check_stripes(&tally, "B2-a/S12", (life_window){.width = 300, .height = 600});
    test_heap heap = {0};
    check_batch(&tally, 16, &(life_options){.threads = 3}, true);
    check_batch(&tally, 128, &(life_options){.threads = 3}, true);
    check_batch(&tally, 128, &(life_options){.threads = 3, .allocator = test_heap_allocator(&heap)}, false);
    test_the_caller_stops_every_thread(&tally);
    test_idle_threads_sleep_and_wake(&tally);
    test_the_first_index_is_the_callers(&tally);
    test_hashlife(&tally);
    putenv("REFUSE_THREADS=yes");
    check_hashlife(&tally, LIFE_SOUP, 3, 0);
    check_batch(&tally, 16, &(life_options){.threads = 3}, true);
    check_against_one_thread(&tally, (plain_shape){conway(), LIFE_EDGES_TORUS, 2800, 1600}, true);
    check_against_one_thread(&tally, (plain_shape){conway(), LIFE_EDGES_PLANE, 1600, 1600}, true);
    return test_summary(&tally, "threads");
}
