#include "base/worker_pool.h"

#include "base/report.h"

enum { NANOSECONDS_OF_SPINNING = 50000, LONGEST_SLEEP_NANOSECONDS = 500000000 };

static void start_helpers(helper_threads *helpers, int64_t threads, void (*body)(void *), void *argument) {
    helpers->count = 0;
    for (int64_t n = 1; n < threads && n < MOST_THREADS; n++) {
        helpers->threads[helpers->count] = (system_thread){.body = body, .argument = argument};
        helpers->count += system_thread_start(&helpers->threads[helpers->count]);
    }
}

static void join_helpers(helper_threads *helpers) {
    for (; helpers->count > 0; helpers->count--) {
        system_thread_join(&helpers->threads[helpers->count - 1]);
    }
}

// ---- Waiting ----

static void open_room(waiting_room *room) {
    system_condition_init(&room->condition);
    atomic_init(&room->sleepers, 0);
}

// A sleeper counts itself before it looks, and a waker makes its change before it counts the sleepers. So one
// of the two always sees the other.
static void wait_until(waiting_room *room, bool (*is_ready)(worker_pool *pool), worker_pool *pool) {
    double deadline = life_clock() + NANOSECONDS_OF_SPINNING * 1e-9;
    bool ready = is_ready(pool);
    while (!ready && life_clock() < deadline) {
        system_yield();
        ready = is_ready(pool);
    }
    if (!ready) {
        system_lock(&room->condition);
        atomic_fetch_add(&room->sleepers, 1);
        while (!is_ready(pool)) {
            system_wait(&room->condition, LONGEST_SLEEP_NANOSECONDS);
        }
        atomic_fetch_sub(&room->sleepers, 1);
        system_unlock(&room->condition);
    }
}

static void wake_sleepers(waiting_room *room) {
    if (atomic_load(&room->sleepers) > 0) {
        system_lock(&room->condition);
        system_wake_all(&room->condition);
        system_unlock(&room->condition);
    }
}

// ---- Short loops ----

static bool holds_any(uint64_t indices) { return (uint32_t)indices < indices >> 32; }

// -1 if none is left.
static int64_t claim(worker_pool *pool, bool takes_last) {
    uint64_t left = atomic_load(&pool->unclaimed);
    int64_t index = -1;
    while (index < 0 && holds_any(left)) {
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

static bool has_work_or_stops(worker_pool *pool) {
    return holds_any(atomic_load(&pool->unclaimed)) || atomic_load(&pool->is_stopping);
}

static bool has_finished_loop(worker_pool *pool) { return atomic_load(&pool->unfinished) == 0; }

static void stand_by(void *argument) {
    worker_pool *pool = argument;
    while (!atomic_load(&pool->is_stopping)) {
        take_work(pool, true);
        wake_sleepers(&pool->for_helpers);
        wait_until(&pool->for_work, has_work_or_stops, pool);
    }
}

// All but the first index.
static void offer_loop(worker_pool *pool, int64_t count, indexed_work work, void *context) {
    pool->work = work;
    pool->context = context;
    atomic_store(&pool->unfinished, count - 1);
    atomic_store(&pool->unclaimed, (uint64_t)count << 32 | 1);
}

static void loop_alone(int64_t count, indexed_work work, void *context) {
    for (int64_t index = 0; index < count; index++) {
        work(context, index);
    }
}

void pool_start(worker_pool *pool, int64_t threads) {
    atomic_init(&pool->unclaimed, 0);
    atomic_init(&pool->unfinished, 0);
    atomic_init(&pool->is_stopping, false);
    pool->has_rooms = threads > 1;
    if (pool->has_rooms) {
        open_room(&pool->for_work);
        open_room(&pool->for_helpers);
    }
    start_helpers(&pool->helpers, threads, stand_by, pool);
}

void pool_for(worker_pool *pool, int64_t count, indexed_work work, void *context) {
    if (pool->helpers.count == 0 || count == 0) {
        loop_alone(count, work, context);
    } else {
        offer_loop(pool, count, work, context);
        wake_sleepers(&pool->for_work);
        work(context, 0);
        take_work(pool, false);
        wait_until(&pool->for_helpers, has_finished_loop, pool);
    }
}

void pool_stop(worker_pool *pool) {
    if (pool->has_rooms) {
        atomic_store(&pool->is_stopping, true);
        wake_sleepers(&pool->for_work);
        join_helpers(&pool->helpers);
        system_condition_destroy(&pool->for_work.condition);
        system_condition_destroy(&pool->for_helpers.condition);
    }
}

static void help_once(void *pool) { take_work(pool, true); }

void parallel_for(int64_t threads, int64_t count, indexed_work work, void *context) {
    if (threads <= 1 || count <= 1) {
        loop_alone(count, work, context);
    } else {
        worker_pool pool;
        pool_start(&pool, 1);
        offer_loop(&pool, count, work, context);
        start_helpers(&pool.helpers, threads < count ? threads : count, help_once, &pool);
        work(context, 0);
        take_work(&pool, false);
        join_helpers(&pool.helpers);
    }
}

// ---- One long job ----

typedef struct {
    thread_job job;
    void *context;
    const life_monitor *monitor;
    life_report *report;
    atomic_int status;  // the first that is not LIFE_OK
    system_condition one_has_finished;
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

static void help(void *argument) {
    shared_job *shared = argument;
    const life_monitor monitor = {all_is_well, shared};
    run progress = run_of(&monitor, &system_clock);
    take_part(shared, &progress);
    system_lock(&shared->one_has_finished);
    shared->finished++;
    system_wake_all(&shared->one_has_finished);
    system_unlock(&shared->one_has_finished);
}

// Waits for the helpers until it is time to ask the monitor again.
static bool have_finished(shared_job *shared, int helpers) {
    system_lock(&shared->one_has_finished);
    if (shared->finished < helpers) {
        system_wait(&shared->one_has_finished, NANOSECONDS_BETWEEN_POLLS);
    }
    bool all_have = shared->finished == helpers;
    system_unlock(&shared->one_has_finished);
    return all_have;
}

life_status parallel_job(int64_t threads, thread_job job, void *context, const life_monitor *monitor,
                         life_report *report) {
    shared_job shared = {job, context, monitor, report, .status = LIFE_OK};
    system_condition_init(&shared.one_has_finished);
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
    system_condition_destroy(&shared.one_has_finished);
    return (life_status)atomic_load(&shared.status);
}
