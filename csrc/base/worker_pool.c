#include "base/worker_pool.h"

#include <sched.h>
#include <time.h>

#include "base/report.h"

enum { NANOSECONDS_PER_SECOND = 1000000000 };

static void start_helpers(helper_threads *helpers, int64_t threads, void *(*body)(void *), void *argument) {
    helpers->count = 0;
    for (int64_t n = 1; n < threads && n < MOST_THREADS; n++) {
        helpers->count += pthread_create(&helpers->threads[helpers->count], NULL, body, argument) == 0;
    }
}

static void join_helpers(helper_threads *helpers) {
    for (; helpers->count > 0; helpers->count--) {
        pthread_join(helpers->threads[helpers->count - 1], NULL);
    }
}

// ---- Short loops ----

// -1 if none is left.
static int64_t claim(worker_pool *pool, bool takes_last) {
    uint64_t left = atomic_load(&pool->unclaimed);
    int64_t index = -1;
    while (index < 0 && (uint32_t)left < left >> 32) {
        uint64_t rest = takes_last ? left - (UINT64_C(1) << 32) : left + 1;
        if (atomic_compare_exchange_weak(&pool->unclaimed, &left, rest)) {
            index = (uint32_t)(takes_last ? rest >> 32 : left);
        }
    }
    return index;
}

// The loop cannot end while an index is claimed, so only then is it safe to read what the work is.
static void take_work(worker_pool *pool, bool takes_last) {
    int64_t done = 0;
    for (int64_t index = claim(pool, takes_last); index >= 0; index = claim(pool, takes_last)) {
        pool->work(pool->context, index);
        done++;
    }
    if (done > 0) {
        atomic_fetch_sub(&pool->unfinished, done);
    }
}

static void *stand_by(void *argument) {
    worker_pool *pool = argument;
    while (!atomic_load(&pool->is_stopping)) {
        take_work(pool, true);
        sched_yield();
    }
    return NULL;
}

void pool_start(worker_pool *pool, int64_t threads) {
    atomic_init(&pool->unclaimed, 0);
    atomic_init(&pool->unfinished, 0);
    atomic_init(&pool->is_stopping, false);
    start_helpers(&pool->helpers, threads, stand_by, pool);
}

void pool_for(worker_pool *pool, int64_t count, indexed_work work, void *context) {
    if (pool->helpers.count == 0) {
        for (int64_t index = 0; index < count; index++) {
            work(context, index);
        }
    } else {
        pool->work = work;
        pool->context = context;
        atomic_store(&pool->unfinished, count);
        atomic_store(&pool->unclaimed, (uint64_t)count << 32);
        take_work(pool, false);
        while (atomic_load(&pool->unfinished) > 0) {
            sched_yield();
        }
    }
}

void pool_stop(worker_pool *pool) {
    atomic_store(&pool->is_stopping, true);
    join_helpers(&pool->helpers);
}

void parallel_for(int64_t threads, int64_t count, indexed_work work, void *context) {
    worker_pool pool;
    pool_start(&pool, threads < count ? threads : count);
    pool_for(&pool, count, work, context);
    pool_stop(&pool);
}

// ---- One long job ----

typedef struct {
    thread_job job;
    void *context;
    const life_monitor *monitor;
    life_report *report;
    atomic_int status;  // the first that is not LIFE_OK
    pthread_mutex_t lock;
    pthread_cond_t one_has_finished;
    int finished;  // of the helpers
} shared_job;

static bool is_first_to_give_up(shared_job *shared, life_status status) {
    int expected = LIFE_OK;
    return status != LIFE_OK && atomic_compare_exchange_strong(&shared->status, &expected, (int)status);
}

static bool all_is_well(void *context, const life_int *generation) {
    shared_job *shared = context;
    (void)generation;
    return atomic_load(&shared->status) == LIFE_OK;
}

static bool ask_monitor(void *context, const life_int *generation) {
    const life_monitor *monitor = ((shared_job *)context)->monitor;
    bool is_asked = monitor != NULL && monitor->keep_going != NULL;
    return all_is_well(context, generation) &&
           (!is_asked || monitor->keep_going(monitor->context, generation));
}

static void take_part(shared_job *shared, run *progress) {
    life_report own = {0};
    life_status status = shared->job(shared->context, progress, &own);
    if (is_first_to_give_up(shared, status) && own.error[0] != '\0') {
        report_error(shared->report, status, own.line, "%s", own.error);
    }
}

static void *help(void *argument) {
    shared_job *shared = argument;
    const life_monitor monitor = {all_is_well, shared};
    run progress = run_of(&monitor, &system_clock);
    take_part(shared, &progress);
    pthread_mutex_lock(&shared->lock);
    shared->finished++;
    pthread_cond_signal(&shared->one_has_finished);
    pthread_mutex_unlock(&shared->lock);
    return NULL;
}

// Waits for the helpers until it is time to ask the monitor again.
static bool have_finished(shared_job *shared, int helpers) {
    struct timespec until = {0};
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_nsec += NANOSECONDS_BETWEEN_POLLS;
    until.tv_sec += until.tv_nsec / NANOSECONDS_PER_SECOND;
    until.tv_nsec %= NANOSECONDS_PER_SECOND;
    pthread_mutex_lock(&shared->lock);
    if (shared->finished < helpers) {
        pthread_cond_timedwait(&shared->one_has_finished, &shared->lock, &until);
    }
    bool all_have = shared->finished == helpers;
    pthread_mutex_unlock(&shared->lock);
    return all_have;
}

life_status parallel_job(int64_t threads, thread_job job, void *context, const life_monitor *monitor,
                         life_report *report) {
    shared_job shared = {
        job, context, monitor, report, LIFE_OK, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, 0};
    helper_threads helpers;
    start_helpers(&helpers, threads, help, &shared);
    const life_monitor asking = {ask_monitor, &shared};
    run progress = run_of(&asking, &system_clock);
    take_part(&shared, &progress);
    // A helper's last piece of work may be the longest of all, so Ctrl-C must still be heard.
    while (helpers.count > 0 && !have_finished(&shared, helpers.count)) {
        is_first_to_give_up(&shared, ask_monitor(&shared, &progress.generation) ? LIFE_OK : LIFE_STOPPED);
    }
    join_helpers(&helpers);
    pthread_cond_destroy(&shared.one_has_finished);
    pthread_mutex_destroy(&shared.lock);
    return (life_status)atomic_load(&shared.status);
}
