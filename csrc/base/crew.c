#include "base/crew.h"

#include <pthread.h>
#include <stdatomic.h>
#include <time.h>

#include "base/pacing.h"
#include "base/parallel.h"
#include "base/report.h"

enum { NANOSECONDS_PER_SECOND = 1000000000 };

typedef struct {
    crew_job job;
    void *context;
    const life_monitor *monitor;
    life_report *report;
    atomic_int status;  // the first that is not LIFE_OK
    pthread_mutex_t lock;
    pthread_cond_t one_has_finished;
    int finished;  // of the helpers
} crew;

static bool is_first_to_give_up(crew *shared, life_status status) {
    int expected = LIFE_OK;
    return status != LIFE_OK && atomic_compare_exchange_strong(&shared->status, &expected, (int)status);
}

static bool all_is_well(void *context, const life_int *generation) {
    crew *shared = context;
    (void)generation;
    return atomic_load(&shared->status) == LIFE_OK;
}

static bool ask_monitor(void *context, const life_int *generation) {
    const life_monitor *monitor = ((crew *)context)->monitor;
    bool is_asked = monitor != NULL && monitor->keep_going != NULL;
    return all_is_well(context, generation) &&
           (!is_asked || monitor->keep_going(monitor->context, generation));
}

static void take_part(crew *shared, run *progress) {
    life_report own = {0};
    life_status status = shared->job(shared->context, progress, &own);
    if (is_first_to_give_up(shared, status) && own.error[0] != '\0') {
        report_error(shared->report, status, own.line, "%s", own.error);
    }
}

static void *help(void *argument) {
    crew *shared = argument;
    const life_monitor monitor = {all_is_well, shared};
    run progress = run_of(&monitor, &system_clock);
    take_part(shared, &progress);
    pthread_mutex_lock(&shared->lock);
    shared->finished++;
    pthread_cond_signal(&shared->one_has_finished);
    pthread_mutex_unlock(&shared->lock);
    return NULL;
}

// Waits for them until it is time to ask the monitor again.
static bool have_finished(crew *shared, int helpers) {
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

life_status crew_work(int64_t threads, crew_job job, void *context, const life_monitor *monitor,
                      life_report *report) {
    crew shared = {
        job, context, monitor, report, LIFE_OK, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, 0};
    pthread_t helpers[MOST_THREADS];
    int started = 0;
    for (int64_t n = 1; n < threads && n < MOST_THREADS; n++) {
        started += pthread_create(&helpers[started], NULL, help, &shared) == 0;
    }
    const life_monitor asking = {ask_monitor, &shared};
    run progress = run_of(&asking, &system_clock);
    take_part(&shared, &progress);
    // A helper's last piece of work may be the longest of all, so Ctrl-C must still be heard.
    while (started > 0 && !have_finished(&shared, started)) {
        is_first_to_give_up(&shared, ask_monitor(&shared, &progress.generation) ? LIFE_OK : LIFE_STOPPED);
    }
    for (int n = 0; n < started; n++) {
        pthread_join(helpers[n], NULL);
    }
    pthread_cond_destroy(&shared.one_has_finished);
    pthread_mutex_destroy(&shared.lock);
    return (life_status)atomic_load(&shared.status);
}
