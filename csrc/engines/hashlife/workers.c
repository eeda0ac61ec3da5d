#include "engines/hashlife/workers.h"

enum {
    // Lengths of tries, in jobs that the caller finishes.
    FIRST_TRY = 1 << 13,
    LONGEST_TRY = 1 << 19,

    // Threads start once the universe has had so many jobs, divided by the threads that it could use.
    JOBS_BEFORE_THREADS = 1 << 21,
    READY_PER_THREAD = 10,

    // Room in the store, since a collection must keep all that is in flight.
    NODES_PER_THREAD = 4096,
    NODES_PER_JOB = 64,
    NODES_PER_JOB_AT_ONCE = 1024,
    MOST_SPARE_JOBS = 4096,  // of a worker, beyond what it needs
};

// Sharing has its costs, so it gains nothing unless this many threads are busy on average.
static const double LEAST_BUSY = 1.2;

// ---- Threads and room ----

void workers_open(worker_group *group, hashlife *plane) {
    group->plane = plane;
    group->finished = 0;
    group->is_cramped = false;
    group->size = 1;
    group->members = NULL;
    group->room = group->on_stack;
    group->words = WORDS_ON_STACK;
    group->in_flight = 0;
    pool_start(&group->threads, 1);
}

// Whether this step or the one before was long enough to be worth threads, or more room.
static bool has_gone_on(const worker_group *group) {
    return group->finished + group->plane->scaling.last_step >= FIRST_TRY;
}

static const life_allocator *allocator_for(const worker_group *group) {
    return &group->plane->store.context->allocator;
}

static void release_room(worker_group *group) {
    if (group->room != group->on_stack) {
        memory_release(allocator_for(group), group->room, group->words, sizeof *group->room);
    }
    group->room = group->on_stack;
    group->words = WORDS_ON_STACK;
}

static void stop_threads(worker_group *group) {
    pool_stop(&group->threads);
    memory_release(allocator_for(group), group->members, (size_t)group->size, sizeof *group->members);
}

void workers_close(worker_group *group) {
    group->plane->scaling.last_step = group->finished;
    stop_threads(group);
    release_room(group);
}

// False, with the room as it was, if there is no memory.
static bool make_room(worker_group *group, size_t words) {
    uint32_t *room = words > group->words ? memory_allocate(allocator_for(group), words, sizeof *room) : NULL;
    if (room != NULL) {
        release_room(group);
        group->room = room;
        group->words = words;
    }
    return words <= group->words;
}

// Returns how many of them there are.
static int start_threads(worker_group *group, int size) {
    thread_worker *members =
        size > group->size ? memory_allocate(allocator_for(group), (size_t)size, sizeof *members) : NULL;
    if (members != NULL) {
        stop_threads(group);
        group->members = members;
        group->size = size;
        pool_start(&group->threads, size);
    }
    return (int)min_i64(size, group->threads.helpers.count + 1);
}

bool workers_index_store(worker_group *group, run *progress) {
    node_store *store = &group->plane->store;
    worker_pool *threads = group->plane->scaling.workers > 1 ? &group->threads : NULL;
    int64_t work = threads != NULL && group->size > 1 ? NANOSECONDS_BETWEEN_CLOCKS : NANOSECONDS_PER_NODE;
    while (store->halt == HALT_NONE && !store_index_some(store, threads)) {
        store->halt = run_goes_on(progress, work) ? HALT_NONE : HALT_STOPPED;
    }
    return store->halt == HALT_NONE;
}

// ---- A try ----

static try_record work_alone(worker_group *group, const stepper *task, int jobs) {
    try_record record = {.kept = group->room};
    worker self;
    worker_open(&self, task, &group->plane->store, 0, group->room, jobs);
    worker_take_goal(&self);
    while (self.task.store->halt == HALT_NONE && !worker_has_goal(&self)) {
        worker_report(&self, worker_advance(&self) * NANOSECONDS_PER_NODE);
    }
    worker_close(&self, &record);
    return record;
}

// Their number may double while all are busy. If sharing does not pay, it is not tried again for a while.
static void learn_from(thread_scaling *scaling, const try_record *record, int workers, uint64_t weight) {
    int64_t could_use = (int64_t)(record->ready * weight / record->batches / READY_PER_THREAD);
    if (workers > 1 && record->busy < LEAST_BUSY) {
        scaling->rest = 2 * scaling->rest + record->finished / 2;
        scaling->alone_until = scaling->finished + scaling->rest;
    } else if (workers > 1) {
        scaling->rest /= 2;
        could_use = max_i64(could_use, 2);
    }
    bool is_large =
        scaling->finished * weight * (uint64_t)min_i64(could_use, MOST_AT_ONCE / 2) >= JOBS_BEFORE_THREADS;
    bool may_share = (is_large || workers > 1) && scaling->finished >= scaling->alone_until;
    int64_t kept_busy = workers > 1 ? (int64_t)(2 * record->busy + 0.5) : 2;
    scaling->workers = may_share ? (int)min_i64(min_i64(could_use, kept_busy), MOST_THREADS) : 1;
}

// Returns how many workers there are room and threads for, and in `*jobs` each one's share of the room.
static int prepare(worker_group *group, const stepper *task, int *jobs) {
    hashlife *plane = group->plane;
    const node_store *store = &plane->store;
    int64_t useful =
        has_gone_on(group) ? min_i64(plane->scaling.workers, store->nodes.capacity / NODES_PER_THREAD) : 1;
    int workers = (int)engine_threads(store->context, &plane->cores, useful);
    size_t words = room_per_job(task->layers);
    int needed = jobs_needed(task, task->level) + 2;
    int wanted = needed + (int)min_i64(store->nodes.capacity / NODES_PER_JOB / task->layers / workers,
                                       MOST_SPARE_JOBS);
    bool wants_room = workers > 1 || (group->is_cramped && has_gone_on(group));
    workers = wants_room && make_room(group, (size_t)workers * (size_t)wanted * words)
                  ? start_threads(group, workers)
                  : 1;
    workers = make_room(group, (size_t)needed * words) ? workers : 0;
    *jobs = (int)min_i64((int64_t)(group->words / words), wanted);
    return workers;
}

static void try_with(worker_group *group, stepper *task, int workers, int jobs) {
    hashlife *plane = group->plane;
    int64_t length = has_gone_on(group) ? min_i64((int64_t)plane->scaling.finished / 4, LONGEST_TRY) : 0;
    int64_t roomy = plane->store.nodes.capacity / NODES_PER_JOB_AT_ONCE;
    task->most_at_once = (int)max_i64(min_i64(roomy, MOST_AT_ONCE) / task->layers, 1);
    task->most_finished = plane->detector.misses + (uint64_t)max_i64(length, FIRST_TRY);
    try_record record = workers == 1 ? work_alone(group, task, jobs)
                                     : work_together(task, &plane->store, &group->threads, group->members,
                                                     workers, group->room, jobs);
    group->in_flight = (size_t)(record.kept - group->room);
    group->is_cramped |= record.was_cramped;
    plane->detector.has_crossed |= record.has_crossed;
    plane->detector.misses += record.finished;
    plane->scaling.finished += record.finished;
    if (record.finished >= FIRST_TRY) {
        learn_from(&plane->scaling, &record, workers, (uint64_t)job_weight(task));
    }
    group->finished += record.finished;
}

void workers_work_out(worker_group *group, stepper *task) {
    node_store *store = &group->plane->store;
    group->in_flight = 0;
    if (store->halt == HALT_NONE && task->goal != 0) {
        int jobs = 0;
        int workers = prepare(group, task, &jobs);
        if (workers > 0) {
            try_with(group, task, workers, jobs);
        } else {
            store->halt = HALT_NO_MEMORY;
        }
    }
    if (store->halt == HALT_NONE) {
        release_room(group);  // since merging layers needs memory too
    }
    group->room[group->in_flight++] = task->goal;
}
