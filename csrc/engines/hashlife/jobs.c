// A job has a link for each part, by which it waits in that part's list. The list starts at the node's
// `result`, and 0 ends it. Only the node's own worker may touch that, so the link of a part that another has
// claimed goes in `watching` instead, and is looked at after each batch.
//
// The processor cannot predict which parts have results. So these loops run over a whole batch, and rather
// than branch, they write an item at the end of a list, and then count it or not.
#include "engines/hashlife/jobs.h"

enum { LEAST_WORTH_GIVING = 32 };  // jobs, that one may be expected to lead to

static inline job *job_at(const worker *self, uint32_t place) { return (job *)(self->room + place); }

static inline uint32_t place_of(const worker *self, const void *word) {
    return (uint32_t)((const uint32_t *)word - self->room);
}

// From a part to its link.
static inline uint32_t link_offset(const worker *self) {
    return PARTS_PER_LAYER * (uint32_t)self->task.layers;
}
static inline uint32_t job_of_link(const worker *self, uint32_t link) {
    return link & -job_words(self->task.layers);
}

// A job goes on only while there is room for its parts' jobs, and for one line of descent below those. So the
// lowest can always go on.
int jobs_needed(const stepper *task, int level) {
    return 9 * task->layers * (level - task->store->leaf_level - 1);
}

// The first job's room is left for writes that mean nothing.
void worker_open(worker *self, const stepper *task, node_store *store, int index, uint32_t *room, int jobs) {
    uint32_t words = job_words(task->layers);
    *self = (worker){*task, FIRST_CLAIM + index, room, .most_jobs = jobs - 1};
    self->task.store = store;
    self->least_given = task->level;
    self->ready = room + (uint32_t)jobs * words;
    self->unused = self->ready + jobs;
    self->unused_count = self->fewest_unused = self->most_jobs;
    self->finished = task->detector->misses;
    for (int n = 0; n < jobs - 1; n++) {
        self->unused[n] = (uint32_t)(jobs - 1 - n) * words;
    }
}

// ---- Beginning and waiting ----

void worker_take(worker *self, const uint32_t *squares, int count) {
    const node *nodes = node_at(self->task.store, 0);
    const char *leaves = self->task.store->leaves.items;
    const stepper task = self->task;
    int least_level = self->task.store->leaf_level + 1;
    uint32_t *ready = self->ready + self->ready_count;
    const uint32_t *unused = self->unused + self->unused_count - count;
    for (int n = 0; n < count; n++) {
        const node *square = &nodes[squares[n]];
        bool is_pair = square->level & PAIR_FLAG;
        int level = node_level(square) - is_pair;
        bool has_leaves = square->level == least_level;
        const char *below = has_leaves ? leaves : (const char *)nodes;
        for (int k = 0; k < 4; k++) {
            const char *child = below + square->children[k] * (has_leaves ? sizeof(leaf) : sizeof(node));
            __builtin_prefetch(child);
            __builtin_prefetch(child + has_leaves * sizeof(leaf) / 2);
        }
        ready[n] = unused[n];
        *job_at(self, unused[n]) = (job){squares[n],
                                         0,
                                         (uint16_t)level,
                                         (uint16_t)key_at(&task, level),
                                         (uint16_t)key_at(&task, level - 1),
                                         level == least_level ? STAGE_LEAVES : STAGE_NINE,
                                         1 + is_pair};
    }
    self->ready_count += count;
    self->unused_count -= count;
    self->fewest_unused = (int)min_i64(self->fewest_unused, self->unused_count);
}

void worker_take_goal(worker *self) {
    if (!worker_has_goal(self)) {
        node_set_result(node_at(self->task.store, self->task.goal), 0, self->claim);
        worker_take(self, &self->task.goal, 1);
    }
}

// The parts of a batch that lack their results.
typedef struct {
    int count;
    uint32_t links[MOST_JOINED + 1];
} missing_parts;

static inline void list_missing(worker *self, job *work, int first, int count, missing_parts *missing) {
    const node *nodes = node_at(self->task.store, 0);
    int wanted = work->key_of_parts;
    const uint32_t *parts = work->parts + first;
    uint32_t link = place_of(self, parts) + link_offset(self);
    int before = missing->count;
    int listed = before;
#pragma GCC unroll 9
    for (int n = 0; n < count; n++) {
        uint32_t part = parts[n];
        missing->links[listed] = link + (uint32_t)n;
        listed += (part != 0) & (node_key(&nodes[part]) != wanted);
    }
    missing->count = listed;
    work->unfinished = (uint32_t)(listed - before);
    work->stage++;
    self->ready[self->ready_count] = place_of(self, work);
    self->ready_count += listed == before;
}

ALWAYS_INLINE void claim_missing(worker *self, const missing_parts *missing, bool is_shared) {
    node *nodes = node_at(self->task.store, 0);
    uint32_t *room = self->room;
    const uint32_t *parts = room - link_offset(self);
    const uint32_t job_bits = job_of_link(self, UINT32_MAX);
    const int claim = self->claim;
    uint32_t claimed[MOST_JOINED + 1];
    int count = 0;
    for (int n = 0, end = missing->count; n < end; n++) {
        uint32_t link = missing->links[n];
        node *part = &nodes[parts[link]];
        bool is_new = claim_square(part, ((job *)(room + (link & job_bits)))->key_of_parts, claim, is_shared);
        claimed[count] = parts[link];
        count += is_new;
        uint32_t *list = !is_shared || node_key(part) == claim ? &part->result : &self->watching;
        room[link] = *list & ((uint32_t)is_new - 1);
        *list = link;
    }
    worker_take(self, claimed, count);
}

// Tells the jobs in the lists that a part has its result. The lists are used up, a link of each in turn.
static void wake(worker *self, uint32_t *lists, int count) {
    uint32_t *room = self->room;
    const uint32_t job_bits = job_of_link(self, UINT32_MAX);
    uint32_t *ready = self->ready + self->ready_count;
    while (count > 0) {
        int left = 0;
        for (int n = 0; n < count; n++) {
            uint32_t place = lists[n] & job_bits;
            uint32_t next = room[lists[n]];
            *ready = place;
            ready += --((job *)(room + place))->unfinished == 0;
            lists[left] = next;
            left += next != 0;
        }
        count = left;
    }
    self->ready_count = (int)(ready - self->ready);
}

bool worker_look_at_watched(worker *self) {
    bool has_news = false;
    uint32_t *place = &self->watching;
    while (*place != 0) {
        uint32_t link = *place;
        job *work = job_at(self, job_of_link(self, link));
        const node *part = node_at(self->task.store, self->room[link - link_offset(self)]);
        if (node_key(part) >= FIRST_CLAIM) {
            place = &self->room[link];
        } else {
            *place = self->room[link];
            self->ready[self->ready_count] = place_of(self, work);
            self->ready_count += --work->unfinished == 0;
            has_news = true;
        }
    }
    return has_news;
}

// ---- Ending ----

// Leaves the square with a result, or with another's claim. Returns the list of those that waited for it.
static inline uint32_t end(worker *self, job *work, uint32_t result, int key) {
    node *square = node_at(self->task.store, work->square);
    uint32_t waiting = square->result;
    node_set_result(square, result, key);
    work->square = 0;
    self->unused[self->unused_count++] = place_of(self, work);
    return waiting;
}

// A job is worth another thread's while if it will lead to many more. That is judged by its level: by how
// many jobs have lately finished below it, for each one at it.
static void take_stock(worker *self, const job *sample) {
    uint32_t below = 0;
    self->least_given = COUNTED_LEVELS;
    for (int level = 0; level < COUNTED_LEVELS; level++) {
        if (below * (uint32_t)job_weight(&self->task) > LEAST_WORTH_GIVING * self->finished_at[level]) {
            self->least_given = (int)min_i64(level, self->least_given);
        }
        below += self->finished_at[level];
        self->finished_at[level] -= self->finished_at[level] / 8;
    }
    if (sample->layers == 1) {
        traffic_sample(self->task.detector, self->task.store, sample->square, sample->level);
    }
}

static void finish_all(worker *self, const job_batch *batch) {
    uint32_t lists[MOST_AT_ONCE];
    int count = 0;
    for (int stage = STAGE_RESULT; stage < STAGES; stage++) {
        for (int n = 0; n < batch->counts[stage]; n++) {
            job *work = batch->jobs[stage][n];
            self->finished_at[work->level % COUNTED_LEVELS]++;
            if (++self->finished % MISSES_PER_SAMPLE == 0) {
                take_stock(self, work);
            }
            lists[count] = end(self, work, batch->results[stage][n], work->key);
            count += lists[count] != 0;
        }
    }
    wake(self, lists, count);
}

static void hand_over(worker *self, job *work, int claim) {
    for (uint32_t link = end(self, work, 0, claim); link != 0;) {
        uint32_t next = self->room[link];
        self->room[link] = self->watching;
        self->watching = link;
        link = next;
    }
}

static inline bool is_worth_giving(const worker *self, uint32_t place) {
    const job *work = job_at(self, place);
    return (work->stage == STAGE_NINE) & (work->level >= self->least_given);
}

int worker_jobs_to_spare(const worker *self) {
    int count = 0;
    for (int n = 0; n < self->ready_count && n < MOST_JOINED; n++) {
        count += is_worth_giving(self, self->ready[n]);
    }
    return (count + (self->ready_count > MOST_AT_ONCE)) / 2;
}

void worker_give(worker *self, int claim, uint32_t *squares, int count) {
    int given = 0;
    for (int n = 0; n < self->ready_count; n++) {
        uint32_t place = self->ready[n];
        self->ready[n - given] = place;
        if (given < count && is_worth_giving(self, place)) {
            squares[given++] = job_at(self, place)->square;
            hand_over(self, job_at(self, place), claim);
        }
    }
    self->ready_count -= count;
}

// In a step that is not whole, the first nine parts are never stepped, and may be leaves.
static uint32_t *drop_jobs(worker *self, uint32_t *kept) {
    static const int PARTS_KNOWN[STAGES] = {[STAGE_FOUR] = 9, [STAGE_RESULT] = PARTS_PER_LAYER};
    for (int n = 1; n <= self->most_jobs - self->fewest_unused; n++) {
        const job *work = job_at(self, (uint32_t)n * job_words(self->task.layers));
        uint32_t square = work->square;
        if (square != 0) {
            int first = step_is_whole(&self->task, work->level) ? 0 : 9 * work->layers;
            size_t count = (size_t)max_i64(PARTS_KNOWN[work->stage] * work->layers - first, 0);
            memmove(kept + 1, work->parts + first, count * sizeof *kept);
            *kept = square;
            kept += count + 1;
            node_set_result(node_at(self->task.store, square), 0, 0);
        }
    }
    return kept;
}

void worker_close(worker *self, try_record *record) {
    record->kept = drop_jobs(self, record->kept);
    record->finished += self->finished - self->task.detector->misses;
    record->batches = (uint64_t)max_i64((int64_t)record->batches, (int64_t)self->batches);
    record->ready += self->ready_in_all;
    record->was_cramped |= self->was_cramped;
    record->has_crossed |= self->has_crossed;
}

// ---- Batches ----

static bool fits(const worker *self, uint32_t place, int spare) {
    return spare >= jobs_needed(&self->task, job_at(self, place)->level);
}

// When room is short, a batch is the newest job that fits, and those under it that do too.
static int count_that_fit(worker *self, int most, int spare) {
    uint32_t *top = self->ready + self->ready_count - 1;
    uint32_t *first = top;
    while (first > self->ready && !fits(self, *first, spare)) {
        first--;
    }
    uint32_t found = *first;
    *first = *top;
    *top = found;
    int count = 0;
    while (count < most && fits(self, top[-count], spare - count * 9 * self->task.layers)) {
        count++;
    }
    return count;
}

static int gather(worker *self, job_batch *batch) {
    int spare = self->unused_count - self->set_aside;
    int count = (int)min_i64(self->task.most_at_once, self->ready_count);
    if (spare < jobs_needed(&self->task, self->task.level + count)) {
        int fitting = count_that_fit(self, count, spare);
        self->was_cramped |= fitting < count;
        count = fitting;
    }
    self->batches += count > 0;
    self->ready_in_all += count > 0 ? (uint64_t)self->ready_count : 0;
    self->ready_count -= count;
    const uint32_t *places = self->ready + self->ready_count;
    uint32_t counts = 0;  // a byte for each stage, in one register
    for (int n = 0; n < count; n++) {
        job *work = job_at(self, places[n]);
        batch->jobs[work->stage][(uint8_t)(counts >> 8 * work->stage)] = work;
        counts += 1u << 8 * work->stage;
    }
    for (int stage = 0; stage < STAGES; stage++) {
        batch->counts[stage] = (uint8_t)(counts >> 8 * stage);
    }
    return count;
}

static void wait_for_parts(worker *self, const job_batch *batch) {
    missing_parts missing;
    missing.count = 0;
    for (int n = 0; n < batch->counts[STAGE_NINE]; n++) {
        job *work = batch->jobs[STAGE_NINE][n];
        if (!step_is_whole(&self->task, work->level)) {
            list_missing(self, work, 0, 0, &missing);
        } else if (work->layers == 1) {
            list_missing(self, work, 0, 9, &missing);
        } else {
            list_missing(self, work, 0, 9 * LAYERS, &missing);
        }
    }
    for (int n = 0; n < batch->counts[STAGE_FOUR]; n++) {
        job *work = batch->jobs[STAGE_FOUR][n];
        if (work->layers == 1) {
            list_missing(self, work, 9, 4, &missing);
        } else {
            list_missing(self, work, 9 * LAYERS, 4 * LAYERS, &missing);
        }
    }
    if (self->task.store->is_shared) {
        claim_missing(self, &missing, true);
    } else {
        claim_missing(self, &missing, false);
    }
}

int64_t worker_advance(worker *self) {
    uint64_t before = self->finished;
    job_batch batch;
    if (self->ready_count > 0 && gather(self, &batch) > 0) {
        for (uint32_t link = self->watching; link != 0; link = self->room[link]) {
            __builtin_prefetch(node_at(self->task.store, self->room[link - link_offset(self)]));
        }
        batch.has_crossed = self->has_crossed;
        results_advance(&self->task, &batch);
        self->has_crossed = batch.has_crossed;
        if (self->task.store->halt == HALT_NONE) {
            finish_all(self, &batch);
            wait_for_parts(self, &batch);
            worker_look_at_watched(self);
        }
    }
    return (int64_t)(self->finished - before);
}

// Only finished jobs count as work, so that even a try that is stopped at once finishes some.
void worker_report(worker *self, int64_t nanoseconds) {
    if (self->claim != FIRST_CLAIM || self->task.store->halt != HALT_NONE) {
        return;
    }
    if (!run_goes_on(self->task.progress, nanoseconds)) {
        self->task.store->halt = HALT_STOPPED;
    } else if (self->finished >= self->task.most_finished) {
        self->task.store->halt = HALT_LONG;
    }
}
