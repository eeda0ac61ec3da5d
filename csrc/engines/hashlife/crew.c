#include "engines/hashlife/crew.h"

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

void crew_open(crew *team, hashlife *plane) {
    team->plane = plane;
    team->finished = 0;
    team->is_cramped = false;
    team->size = 1;
    team->members = NULL;
    team->room = team->on_stack;
    team->words = WORDS_ON_STACK;
    team->in_flight = 0;
    pool_start(&team->threads, 1);
}

// Whether this step or the one before was long enough to be worth threads, or more room.
static bool has_gone_on(const crew *team) {
    return team->finished + team->plane->pace.last_step >= FIRST_TRY;
}

static const life_allocator *allocator_for(const crew *team) {
    return &team->plane->store.context->allocator;
}

static void release_room(crew *team) {
    if (team->room != team->on_stack) {
        memory_release(allocator_for(team), team->room, team->words, sizeof *team->room);
    }
    team->room = team->on_stack;
    team->words = WORDS_ON_STACK;
}

static void dismiss(crew *team) {
    pool_stop(&team->threads);
    memory_release(allocator_for(team), team->members, (size_t)team->size, sizeof *team->members);
}

void crew_close(crew *team) {
    team->plane->pace.last_step = team->finished;
    dismiss(team);
    release_room(team);
}

// False, with the room as it was, if there is no memory.
static bool make_room(crew *team, size_t words) {
    uint32_t *room = words > team->words ? memory_allocate(allocator_for(team), words, sizeof *room) : NULL;
    if (room != NULL) {
        release_room(team);
        team->room = room;
        team->words = words;
    }
    return words <= team->words;
}

// Returns how many of them there are.
static int hire(crew *team, int size) {
    crew_member *members =
        size > team->size ? memory_allocate(allocator_for(team), (size_t)size, sizeof *members) : NULL;
    if (members != NULL) {
        dismiss(team);
        team->members = members;
        team->size = size;
        pool_start(&team->threads, size);
    }
    return (int)min_i64(size, team->threads.helpers.count + 1);
}

bool crew_index_store(crew *team, run *progress) {
    node_store *store = &team->plane->store;
    worker_pool *threads = team->plane->pace.workers > 1 ? &team->threads : NULL;
    int64_t work = threads != NULL && team->size > 1 ? NANOSECONDS_BETWEEN_CLOCKS : NANOSECONDS_PER_NODE;
    while (store->halt == HALT_NONE && !store_index_some(store, threads)) {
        store->halt = run_goes_on(progress, work) ? HALT_NONE : HALT_STOPPED;
    }
    return store->halt == HALT_NONE;
}

// ---- A try ----

static try_record work_alone(crew *team, const stepper *task, int jobs) {
    try_record record = {.kept = team->room};
    worker self;
    worker_open(&self, task, &team->plane->store, 0, team->room, jobs);
    worker_take_goal(&self);
    while (self.task.store->halt == HALT_NONE && !worker_has_goal(&self)) {
        worker_report(&self, worker_advance(&self) * NANOSECONDS_PER_NODE);
    }
    worker_close(&self, &record);
    return record;
}

// The crew may double while all are busy. If sharing does not pay, it is not tried again for a while.
static void learn_from(crew_pace *pace, const try_record *record, int workers, uint64_t weight) {
    int64_t could_use = (int64_t)(record->ready * weight / record->batches / READY_PER_THREAD);
    if (workers > 1 && record->busy < LEAST_BUSY) {
        pace->rest = 2 * pace->rest + record->finished / 2;
        pace->alone_until = pace->finished + pace->rest;
    } else if (workers > 1) {
        pace->rest /= 2;
        could_use = max_i64(could_use, 2);
    }
    bool is_large =
        pace->finished * weight * (uint64_t)min_i64(could_use, MOST_AT_ONCE / 2) >= JOBS_BEFORE_THREADS;
    bool may_share = (is_large || workers > 1) && pace->finished >= pace->alone_until;
    int64_t kept_busy = workers > 1 ? (int64_t)(2 * record->busy + 0.5) : 2;
    pace->workers = may_share ? (int)min_i64(min_i64(could_use, kept_busy), MOST_THREADS) : 1;
}

// Returns how many workers there are room and threads for, and in `*jobs` each one's share of the room.
static int prepare(crew *team, const stepper *task, int *jobs) {
    hashlife *plane = team->plane;
    const node_store *store = &plane->store;
    int64_t useful =
        has_gone_on(team) ? min_i64(plane->pace.workers, store->nodes.capacity / NODES_PER_THREAD) : 1;
    int workers = (int)engine_threads(store->context, &plane->cores, useful);
    size_t words = room_per_job(task->layers);
    int needed = jobs_needed(task, task->level) + 2;
    int wanted = needed + (int)min_i64(store->nodes.capacity / NODES_PER_JOB / task->layers / workers,
                                       MOST_SPARE_JOBS);
    bool wants_room = workers > 1 || (team->is_cramped && has_gone_on(team));
    workers =
        wants_room && make_room(team, (size_t)workers * (size_t)wanted * words) ? hire(team, workers) : 1;
    workers = make_room(team, (size_t)needed * words) ? workers : 0;
    *jobs = (int)min_i64((int64_t)(team->words / words), wanted);
    return workers;
}

static void try_with(crew *team, stepper *task, int workers, int jobs) {
    hashlife *plane = team->plane;
    int64_t length = has_gone_on(team) ? min_i64((int64_t)plane->pace.finished / 4, LONGEST_TRY) : 0;
    int64_t roomy = plane->store.nodes.capacity / NODES_PER_JOB_AT_ONCE;
    task->most_at_once = (int)max_i64(min_i64(roomy, MOST_AT_ONCE) / task->layers, 1);
    task->patience = plane->detector.misses + (uint64_t)max_i64(length, FIRST_TRY);
    try_record record = workers == 1 ? work_alone(team, task, jobs)
                                     : work_together(task, &plane->store, &team->threads, team->members,
                                                     workers, team->room, jobs);
    team->in_flight = (size_t)(record.kept - team->room);
    team->is_cramped |= record.was_cramped;
    plane->detector.has_crossed |= record.has_crossed;
    plane->detector.misses += record.finished;
    plane->pace.finished += record.finished;
    if (record.finished >= FIRST_TRY) {
        learn_from(&plane->pace, &record, workers, (uint64_t)job_weight(task));
    }
    team->finished += record.finished;
}

void crew_work_out(crew *team, stepper *task) {
    node_store *store = &team->plane->store;
    team->in_flight = 0;
    if (store->halt == HALT_NONE && task->goal != 0) {
        int jobs = 0;
        int workers = prepare(team, task, &jobs);
        if (workers > 0) {
            try_with(team, task, workers, jobs);
        } else {
            store->halt = HALT_NO_MEMORY;
        }
    }
    if (store->halt == HALT_NONE) {
        release_room(team);  // since merging layers needs memory too
    }
    team->room[team->in_flight++] = task->goal;
}
