// A large field gives the same cells on any number of threads, and when threads cannot start.
#include <errno.h>
#include <pthread.h>
#include <stdlib.h>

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

static life_universe *stepped(life_shape shape, int threads) {
    life_universe *universe = NULL;
    life_window whole = {.width = shape.width, .height = shape.height};
    unsetenv("THREAD_ASKED_FOR");
    life_create(&shape, &(life_options){.threads = threads}, &universe, NULL);
    life_fill_random(universe, &whole, 0.5, 1, NULL);
    life_advance(universe, life_int_of(35), NULL, NULL);
    return universe;
}

static void check_against_one_thread(test_tally *tally, life_shape shape, bool uses_threads) {
    life_universe *alone = stepped(shape, 1);
    EXPECT(tally, getenv("THREAD_ASKED_FOR") == NULL);
    life_universe *shared = stepped(shape, 3);
    EXPECT(tally, (getenv("THREAD_ASKED_FOR") != NULL) == uses_threads);
    bool same = false;
    EXPECT(tally, life_same_cells(alone, shared, &same, NULL) == LIFE_OK && same);
    life_free(alone);
    life_free(shared);
}

int main(void) {
    test_tally tally = {0};
    check_against_one_thread(&tally, (life_shape){conway(), LIFE_EDGES_TORUS, 2800, 1600}, true);
    check_against_one_thread(&tally, (life_shape){conway(), LIFE_EDGES_DEAD, 2800, 1600}, true);
    check_against_one_thread(&tally, (life_shape){conway(), LIFE_EDGES_TORUS, 512, 512}, false);
    setenv("REFUSE_THREADS", "yes", 1);
    EXPECT(&tally, __wrap_pthread_create(NULL, NULL, NULL, NULL) == EAGAIN);
    check_against_one_thread(&tally, (life_shape){conway(), LIFE_EDGES_TORUS, 2800, 1600}, true);
    return test_summary(&tally, "threads");
}
