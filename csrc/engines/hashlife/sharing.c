#include "engines/hashlife/sharing.h"

enum {
    FEW_READY = 16,                    // with fewer, a worker asks for more
    MANY_READY = 12,                   // with so many, it can spare some
    NANOSECONDS_OF_WATCHING = 100000,  // between a sleeper's looks at another's claim, which wakes nobody
    NANOSECONDS_OF_SLEEP = 1000000,
};

static const double SECONDS_BEFORE_SLEEP = 0.0002;

// The owner opens and closes it. Whoever has set it FILLING fills it.
enum { MAILBOX_CLOSED, MAILBOX_OPEN, MAILBOX_FILLING, MAILBOX_FULL };

typedef struct {
    thread_worker *members;
    int size;
    atomic_bool is_over;
    _Alignas(64) atomic_int open_mailboxes;
    shared_numbers sources[2];
} shared_try;

// ---- Giving jobs ----

static void wake(thread_worker *member) {
    if (member->is_asleep) {
        system_lock(&member->alarm);
        system_wake_all(&member->alarm);
        system_unlock(&member->alarm);
    }
}

static bool seize_mailbox(shared_try *shared, thread_worker *member, int new_state) {
    int state = MAILBOX_OPEN;
    bool is_seized =
        member->mailbox == state && atomic_compare_exchange_strong(&member->mailbox, &state, new_state);
    if (is_seized) {
        atomic_fetch_sub(&shared->open_mailboxes, 1);
    }
    return is_seized;
}

// A worker sets room aside for the gifts as it asks for them.
static void check_mailbox(shared_try *shared, thread_worker *member) {
    worker *self = &member->own;
    int state = member->mailbox;
    if (state == MAILBOX_FULL) {
        self->set_aside = 0;
        worker_take(self, member->gifts, member->gift_count);
        atomic_store_explicit(&member->mailbox, MAILBOX_CLOSED, memory_order_relaxed);
    } else if (state == MAILBOX_CLOSED && self->ready_count < FEW_READY &&
               self->unused_count >= jobs_needed(&self->task, self->task.level) + MOST_GIVEN) {
        self->set_aside = MOST_GIVEN;
        member->mailbox = MAILBOX_OPEN;
        atomic_fetch_add(&shared->open_mailboxes, 1);
    }
}

static void give_jobs(shared_try *shared, int giver) {
    worker *self = &shared->members[giver].own;
    bool is_wanted = self->ready_count * job_weight(&self->task) >= MANY_READY &&
                     shared->open_mailboxes > (self->set_aside > 0);
    int spare = is_wanted ? worker_jobs_to_spare(self) : 0;
    for (int n = 1; n < shared->size && spare > 0; n++) {
        thread_worker *other = &shared->members[(giver + n) % shared->size];
        if (seize_mailbox(shared, other, MAILBOX_FILLING)) {
            other->gift_count = (int)min_i64(spare, MOST_GIVEN);
            worker_give(self, FIRST_CLAIM + (giver + n) % shared->size, other->gifts, other->gift_count);
            other->mailbox = MAILBOX_FULL;
            wake(other);
            spare = worker_jobs_to_spare(self);
        }
    }
}

// ---- A thread's part ----

static bool goes_on(const shared_try *shared, const worker *self) {
    return !shared->is_over && self->task.store->halt == HALT_NONE && !worker_has_goal(self);
}

// A sleeper says so before it looks, and a waker makes its change first. So one always sees the other.
static void sleep_briefly(const shared_try *shared, thread_worker *member) {
    system_lock(&member->alarm);
    member->is_asleep = true;
    if (member->mailbox != MAILBOX_FULL && !shared->is_over) {
        system_wait(&member->alarm,
                    member->own.watching != 0 ? NANOSECONDS_OF_WATCHING : NANOSECONDS_OF_SLEEP);
    }
    member->is_asleep = false;
    system_unlock(&member->alarm);
}

// Until it is given jobs, or some part that it watches is done. Returns the seconds that this took.
static double wait_for_work(shared_try *shared, thread_worker *member) {
    worker *self = &member->own;
    double start = life_clock();
    double waited = 0;
    for (bool has_news = false; !has_news && goes_on(shared, self); waited = life_clock() - start) {
        if (waited > SECONDS_BEFORE_SLEEP) {
            sleep_briefly(shared, member);
            worker_report(self, NANOSECONDS_BETWEEN_CLOCKS);
        }
        has_news = member->mailbox == MAILBOX_FULL || worker_look_at_watched(self);
    }
    return waited;
}

// A fresh page can take the system a millisecond. A worker with no jobs keeps nobody waiting for that.
static bool brings_in_pages(shared_try *shared, thread_worker *member) {
    worker *self = &member->own;
    bool does = self->unused_count == self->most_jobs && store_lacks_pages(self->task.store) &&
                seize_mailbox(shared, member, MAILBOX_CLOSED);
    if (does) {
        self->set_aside = 0;
        store_bring_in_page(self->task.store);
    }
    return does;
}

static void take_part(void *context, int64_t index) {
    shared_try *shared = context;
    thread_worker *member = &shared->members[index];
    worker *self = &member->own;
    double start = life_clock();
    double processor_start = system_processor_time();
    double waited = 0;
    while (goes_on(shared, self)) {
        uint64_t batches = self->batches;
        check_mailbox(shared, member);
        worker_report(self, worker_advance(self) * NANOSECONDS_PER_NODE);
        if (self->batches != batches) {
            give_jobs(shared, (int)index);
        } else if (!brings_in_pages(shared, member)) {
            double seconds = wait_for_work(shared, member);
            worker_report(self, (int64_t)(seconds * 1e9));
            waited += seconds;
        }
    }
    double unwaited = life_clock() - start - waited;
    double running = system_processor_time() - processor_start;
    member->busy_time = unwaited < running ? unwaited : running;
    shared->is_over = true;
    for (int n = 0; n < shared->size; n++) {
        wake(&shared->members[n]);
    }
}

// Of several reasons to halt, the caller's comes first. Any other will be met again.
try_record work_together(const stepper *task, node_store *store, worker_pool *threads, thread_worker *members,
                         int workers, uint32_t *room, int jobs) {
    shared_try shared = {.members = members, .size = workers};
    store_share(store, workers, shared.sources);
    for (int n = 0; n < workers; n++) {
        thread_worker *member = &shared.members[n];
        uint32_t *own_room = room + (size_t)n * (size_t)jobs * room_per_job(task->layers);
        member->store = store_copy_for_thread(store, shared.sources);
        member->mailbox = MAILBOX_CLOSED;
        worker_open(&member->own, task, &member->store, n, own_room, jobs);
        system_condition_init(&member->alarm);
    }
    worker_take_goal(&shared.members[0].own);
    double start = run_elapsed_time(task->progress);
    pool_for(threads, workers, take_part, &shared);
    double elapsed = run_elapsed_time(task->progress) - start;
    try_record record = {.kept = room};
    for (int n = 0; n < workers; n++) {
        thread_worker *member = &shared.members[n];
        check_mailbox(&shared, member);
        worker_close(&member->own, &record);
        record.busy += member->busy_time < elapsed ? member->busy_time / elapsed : 1;
        store_take_back(store, &member->store);
        system_condition_destroy(&member->alarm);
        store->halt = store->halt == HALT_NONE ? member->store.halt : store->halt;
    }
    return record;
}
