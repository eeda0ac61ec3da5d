#include "base/parallel.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stddef.h>

typedef struct {
    void (*work)(void *context, int64_t index);
    void *context;
    int64_t count;
    atomic_llong next;
} job;

static void *take_work(void *argument) {
    job *shared = argument;
    for (int64_t n = atomic_fetch_add(&shared->next, 1); n < shared->count;
         n = atomic_fetch_add(&shared->next, 1)) {
        shared->work(shared->context, n);
    }
    return NULL;
}

void parallel_for(int64_t threads, int64_t count, void (*work)(void *context, int64_t index), void *context) {
    job shared = {work, context, count, 0};
    pthread_t helpers[MOST_THREADS];
    int started = 0;
    for (int64_t n = 1; n < threads && n < count && n < MOST_THREADS; n++) {
        started += pthread_create(&helpers[started], NULL, take_work, &shared) == 0;
    }
    take_work(&shared);
    for (int n = 0; n < started; n++) {
        pthread_join(helpers[n], NULL);
    }
}
