// A large field, plane or batch gives the same cells on any number of threads, and when threads cannot start.
#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "reference.h"
#include "support.h"

// The linker sends the library's calls of pthread_create here. With no globals allowed, the environment
// carries word to and from it.
int __real_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*start)(void *),
                          void *argument);

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*start)(void *),
                          void *argument) {
    setenv("THREAD_ASKED_FOR", "yes", 0);
    return getenv("REFUSE_THREADS") != NULL ? EAGAIN
                                            : __real_pthread_create(thread, attributes, start, argument);
}

// On the plane, the shape's size is that of the soup.
static life_universe *stepped(plain_shape shape, int threads) {
    life_universe *universe = NULL;
    life_window whole = {.width = shape.width, .height = shape.height};
    life_options options = {.threads = threads};
    if (shape.edges == LIFE_EDGES_PLANE) {
        options.engine = LIFE_ENGINE_TILES;
        shape.width = shape.height = 0;
    }
    unsetenv("THREAD_ASKED_FOR");
    create_plain(&shape, &options, &universe, NULL);
    life_fill_random(universe, &whole, 0.5, 1, NULL);
    life_advance(universe, life_int_of(35), NULL, NULL);
    return universe;
}

static void check_against_one_thread(test_tally *tally, plain_shape shape, bool uses_threads) {
    life_universe *alone = stepped(shape, 1);
    EXPECT(tally, getenv("THREAD_ASKED_FOR") == NULL);
    life_universe *shared = stepped(shape, 3);
    EXPECT(tally, (getenv("THREAD_ASKED_FOR") != NULL) == uses_threads);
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
        unsetenv("THREAD_ASKED_FOR");
        EXPECT(tally, advance_batch(&batch, 200, options, NULL) == LIFE_OK);
        EXPECT(tally, (getenv("THREAD_ASKED_FOR") != NULL) == uses_threads);
        batch.after = alone;
        advance_batch(&batch, 200, &(life_options){.threads = 1}, NULL);
        EXPECT(tally, memcmp(alone, shared, BATCH_CELLS) == 0);
    }
    free(alone);
}

static bool stop_on_own_thread(void *context, const life_int *generation) {
    (void)generation;
    return !pthread_equal(*(const pthread_t *)context, pthread_self());
}

// The empty field ends at once, and the soup never does.
static void test_the_caller_stops_every_thread(test_tally *tally) {
    uint8_t cells[2][70 * 70] = {{0}};
    uint64_t random = 1;
    for (size_t n = 0; n < sizeof cells[1]; n++) {
        cells[1][n] = next_random(&random) % 2;
    }
    pthread_t caller = pthread_self();
    life_monitor monitor = {stop_on_own_thread, &caller};
    plain_batch batch = {{{1 << 2, 0}, LIFE_EDGES_TORUS, 70, 70}, 2, (uint8_t *)cells, (uint8_t *)cells};
    life_options two = {.threads = 2};
    EXPECT(tally, advance_batch(&batch, INT64_MAX, &two, &monitor) == LIFE_STOPPED);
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
    setenv("REFUSE_THREADS", "yes", 1);
    check_batch(&tally, 16, &(life_options){.threads = 3}, true);
    EXPECT(&tally, __wrap_pthread_create(NULL, NULL, NULL, NULL) == EAGAIN);
    check_against_one_thread(&tally, (plain_shape){conway(), LIFE_EDGES_TORUS, 2800, 1600}, true);
    check_against_one_thread(&tally, (plain_shape){conway(), LIFE_EDGES_PLANE, 1600, 1600}, true);
    return test_summary(&tally, "threads");
}
