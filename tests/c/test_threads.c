// A large field, plane or batch gives the same cells on any number of threads, and when threads cannot start.
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/system.h"
#include "reference.h"
#include "support.h"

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

int main(void) {
    test_tally tally = {0};
    check_against_one_thread(&tally, (plain_shape){conway(), LIFE_EDGES_TORUS, 2800, 1600}, true);
    check_against_one_thread(&tally, (plain_shape){conway(), LIFE_EDGES_DEAD, 2800, 1600}, true);
    check_against_one_thread(&tally, (plain_shape){conway(), LIFE_EDGES_TORUS, 512, 512}, false);
    check_against_one_thread(&tally, (plain_shape){conway(), LIFE_EDGES_PLANE, 1600, 1600}, true);
    check_against_one_thread(&tally, (plain_shape){conway(), LIFE_EDGES_PLANE, 512, 512}, false);
    test_heap heap = {0};
    check_batch(&tally, 16, &(life_options){.threads = 3}, true);
    check_batch(&tally, 128, &(life_options){.threads = 3}, true);
    check_batch(&tally, 128, &(life_options){.threads = 3, .allocator = test_heap_allocator(&heap)}, false);
    test_the_caller_stops_every_thread(&tally);
    test_idle_threads_sleep_and_wake(&tally);
    putenv("REFUSE_THREADS=yes");
    check_batch(&tally, 16, &(life_options){.threads = 3}, true);
    check_against_one_thread(&tally, (plain_shape){conway(), LIFE_EDGES_TORUS, 2800, 1600}, true);
    check_against_one_thread(&tally, (plain_shape){conway(), LIFE_EDGES_PLANE, 1600, 1600}, true);
    return test_summary(&tally, "threads");
}
