#include "base/parallel.h"

#include <sched.h>
#include <stdbool.h>
#include <stddef.h>

// -1 if none is left.
static int64_t claim(team *self, bool takes_last) {
    uint64_t left = atomic_load(&self->unclaimed);
    int64_t index = -1;
    while (index < 0 && (uint32_t)left < left >> 32) {
        uint64_t rest = takes_last ? left - (UINT64_C(1) << 32) : left + 1;
        if (atomic_compare_exchange_weak(&self->unclaimed, &left, rest)) {
            index = (uint32_t)(takes_last ? rest >> 32 : left);
        }
    }
    return index;
}

// The loop cannot end while an index is claimed, so only then is it safe to read what the work is.
static void take_work(team *self, bool takes_last) {
    int64_t done = 0;
    for (int64_t index = claim(self, takes_last); index >= 0; index = claim(self, takes_last)) {
        self->work(self->context, index);
        done++;
    }
    if (done > 0) {
        atomic_fetch_sub(&self->unfinished, done);
    }
}

static void *stand_by(void *argument) {
    team *self = argument;
    while (!atomic_load(&self->is_dismissed)) {
        take_work(self, true);
        sched_yield();
    }
    return NULL;
}

void team_gather(team *self, int64_t threads) {
    atomic_init(&self->unclaimed, 0);
    atomic_init(&self->unfinished, 0);
    atomic_init(&self->is_dismissed, false);
    self->helpers = 0;
    for (int64_t n = 1; n < threads && n < MOST_THREADS; n++) {
        self->helpers += pthread_create(&self->threads[self->helpers], NULL, stand_by, self) == 0;
    }
}

void team_for(team *self, int64_t count, indexed_work work, void *context) {
    if (self->helpers == 0) {
        for (int64_t index = 0; index < count; index++) {
            work(context, index);
        }
    } else {
        self->work = work;
        self->context = context;
        atomic_store(&self->unfinished, count);
        atomic_store(&self->unclaimed, (uint64_t)count << 32);
        take_work(self, false);
        while (atomic_load(&self->unfinished) > 0) {
            sched_yield();
        }
    }
}

void team_dismiss(team *self) {
    atomic_store(&self->is_dismissed, true);
    for (; self->helpers > 0; self->helpers--) {
        pthread_join(self->threads[self->helpers - 1], NULL);
    }
}

void parallel_for(int64_t threads, int64_t count, indexed_work work, void *context) {
    team all;
    team_gather(&all, threads < count ? threads : count);
    team_for(&all, count, work, context);
    team_dismiss(&all);
}
