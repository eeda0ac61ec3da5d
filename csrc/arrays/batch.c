// Running a batch: each thread takes the next fields, and gives them to the quickest of the recorders.
#include <stdatomic.h>

#include "arrays/recorders.h"
#include "base/integer.h"
#include "base/report.h"
#include "base/worker_pool.h"
#include "universe/universe.h"

enum {
    NANOSECONDS_PER_THREAD = 100000,  // less is not worth starting one
    NANOSECONDS_PER_CLAIM = 50000,    // of fields that run one by one, so that threads end together
    // Generous, so that a batch never runs out of memory for having taken threads.
    BYTES_PER_THREAD = 64 << 20,
    BYTES_PER_CELL = 32,
};

typedef struct {
    const life_batch *fields;
    const life_record *kept;
    life_options options;  // of each thread's universe
    const kernel *kernel;
    _Atomic int64_t next;  // entry
} batch_job;

// Some consecutive entries, and how they are to be run.
typedef struct {
    int64_t first;
    int64_t count;
    recorder_choice choice;
} claim;

// What one thread keeps from one claim to the next.
typedef struct {
    batch_job *job;
    life_universe *universe;
    int64_t rule;  // its code
    memory_budget budget;
    uint64_t *words;  // for bit-slicing
    stencil_job direct;
    int64_t direct_rule;  // its code; -1 before the first
    run *progress;
    life_report *report;
} batch_worker;

static const life_grid *grid_of(const batch_job *job) { return &job->fields->grid; }
static int64_t cells_of(const batch_job *job) { return grid_of(job)->width * grid_of(job)->height; }

// ---- Claiming ----

// How many entries from `first` on could be bit-sliced together, as far as their rules go.
static int64_t count_alike(const batch_job *job, int64_t first) {
    int64_t rule = batch_entry_at(job->fields, first).rule;
    int64_t most = min_i64(job->kept->fields - first, BITSLICED_FIELDS);
    int64_t count = job->fields->plan == NULL ? most : 0;
    for (bool joins = true; joins && count < most; count += joins) {
        int64_t next = batch_entry_at(job->fields, first + count).rule;
        joins = next == rule || (code_is_counts(next) && code_is_counts(rule));
    }
    return count;
}

static claim claim_from(const batch_job *job, int64_t first) {
    int64_t alike = count_alike(job, first);
    int64_t code = batch_entry_at(job->fields, first).rule;
    claim some = {first, alike, choose_recorder(job->fields, job->kept, job->kernel, code, alike)};
    if (some.choice.way != BITSLICED && some.choice.time > NANOSECONDS_PER_CLAIM) {
        double each = some.choice.time / (double)alike;
        some.count = max_i64((int64_t)(NANOSECONDS_PER_CLAIM / each), 1);
        some.choice.time = each * (double)some.count;
    }
    return some;
}

// It has no entries when none is left.
static claim claim_next(batch_job *job) {
    const claim none = {0};
    claim some = none;
    bool is_settled = false;
    while (!is_settled) {
        int64_t first = atomic_load(&job->next);
        some = first < job->kept->fields ? claim_from(job, first) : none;
        is_settled = atomic_compare_exchange_weak(&job->next, &first, first + some.count);
    }
    return some;
}

// ---- One thread ----

static life_status take_rule(batch_worker *self, int64_t code) {
    if (self->universe != NULL && self->rule == code) {
        return LIFE_OK;
    }
    life_rule *rule = NULL;
    life_free(self->universe);
    self->universe = NULL;
    self->rule = code;
    life_status status = rule_of_code(self->job->fields, code, &self->job->options, &rule, self->report);
    if (status == LIFE_OK) {
        status = life_create(rule, grid_of(self->job), &self->job->options, &self->universe, self->report);
    }
    life_rule_free(rule);
    return status;
}

static bool has_words(batch_worker *self) {
    life_allocator capped = budget_allocator(&self->budget);
    if (self->words == NULL) {
        self->words =
            memory_allocate(&capped, bitsliced_words(grid_of(self->job), self->job->kept), sizeof(uint64_t));
    }
    return self->words != NULL;
}

static life_status run_bitsliced(batch_worker *self, claim some) {
    const life_batch *fields = self->job->fields;
    life_status status = take_rule(self, batch_entry_at(fields, some.first).rule);
    if (status == LIFE_OK) {
        bitsliced_job part = {
            fields,      some.first,    some.count, self->job->kernel, universe_rule(self->universe),
            self->words, self->progress};
        status = record_bitsliced(&part, self->job->kept);
    }
    return status;
}

static bool has_stencil(batch_worker *self, int64_t code) {
    const life_grid *space = grid_of(self->job);
    if (self->direct.field.row_starts == NULL) {
        life_allocator capped = budget_allocator(&self->budget);
        uint8_t *room = memory_allocate(&capped, stencil_bytes(space, self->job->kept->fields), 1);
        self->direct.field =
            room != NULL ? stencil_in(space, self->job->kept->fields, room) : self->direct.field;
    }
    if (self->direct_rule != code) {
        const life_rule *listed = listed_rule(self->job->fields, code);
        uint8_t table[LIFE_TABLE_BYTES];
        pack_table_of_code(self->job->fields, code, table);
        self->direct.rule = stencil_to_step(space, table, listed != NULL ? listed->states : LIFE_STATES);
        self->direct_rule = code;
    }
    return self->direct.field.row_starts != NULL;
}

static bool has_own_states(const batch_worker *self, const uint8_t *cells, int64_t fields) {
    const int states = self->direct.rule.states;
    return states == LIFE_STATES || highest_state(cells, (size_t)(fields * cells_of(self->job))) < states;
}

static life_status run_in_universe(batch_worker *self, life_batch_entry entry, const uint8_t *cells) {
    const batch_job *job = self->job;
    life_window whole = {.width = grid_of(job)->width, .height = grid_of(job)->height};
    life_status status = take_rule(self, entry.rule);
    status = status == LIFE_OK ? life_set_cells(self->universe, &whole, cells, self->report) : status;
    status = status == LIFE_OK ? life_set_generation(self->universe, life_int_of(0), self->report) : status;
    return status == LIFE_OK
               ? record_in_universe(self->universe, job->kept, entry.target, self->progress, self->report)
               : status;
}

// Without a plan, a stencil takes them all at once. A universe stands in for a recorder that has no memory,
// and refuses a state that the rule lacks.
static life_status run_in_turn(batch_worker *self, claim some) {
    const batch_job *job = self->job;
    life_status status = LIFE_OK;
    for (int64_t done = 0; status == LIFE_OK && done < some.count;) {
        life_batch_entry entry = batch_entry_at(job->fields, some.first + done);
        const uint8_t *cells = job->fields->cells + entry.source * cells_of(job);
        int64_t together = job->fields->plan == NULL ? some.count - done : 1;
        bool is_direct = some.choice.way == BY_STENCIL && has_stencil(self, entry.rule) &&
                         has_own_states(self, cells, together);
        status = is_direct ? film_by_stencil(&self->direct, cells, together, job->kept, entry.target)
                           : run_in_universe(self, entry, cells);
        done += is_direct ? together : 1;
    }
    return status;
}

static life_status work(void *context, run *progress, life_report *report) {
    batch_job *job = context;
    batch_worker self = {job,
                         .budget = budget_of(&job->options),
                         .direct = {job->kernel, .progress = progress},
                         .direct_rule = -1,
                         .progress = progress,
                         .report = report};
    // Even an empty batch must hear what a universe would refuse.
    life_status status = job->kept->fields == 0 && job->fields->rules != NULL
                             ? take_rule(&self, LIFE_FIRST_LISTED_RULE)
                             : LIFE_OK;
    for (claim some = claim_next(job); status == LIFE_OK && some.count > 0; some = claim_next(job)) {
        status = some.choice.way == BITSLICED && has_words(&self) ? run_bitsliced(&self, some)
                                                                  : run_in_turn(&self, some);
    }
    memory_release(&self.budget.source, self.words, bitsliced_words(grid_of(job), job->kept),
                   sizeof(uint64_t));
    memory_release(&self.budget.source, self.direct.field.row_starts,
                   stencil_bytes(grid_of(job), job->kept->fields), 1);
    life_free(self.universe);
    return status;
}

// ---- The whole batch ----

// As if every claim were like the first. A caller's own allocator may not be safe on other threads.
static int64_t threads_worth_starting(const batch_job *job) {
    if (job->kept->fields <= 1 || job->options.allocator.resize != NULL) {
        return 1;
    }
    claim some = claim_from(job, 0);
    int64_t claims = divide_up(job->kept->fields, some.count);
    double worth = (double)claims * some.choice.time / NANOSECONDS_PER_THREAD;
    size_t each = BYTES_PER_THREAD + BYTES_PER_CELL * (size_t)cells_of(job);
    int64_t most = min_i64(claims, (int64_t)(job->options.memory / each));
    return max_i64(worth < (double)most ? (int64_t)worth : most, 1);
}

static life_status check_is_field(const life_grid *space, life_report *report) {
    bool is_open = !grid_is_field(space) || grid_is_plane(space) || space->edges == LIFE_EDGES_TUBE;
    return is_open ? report_error(report, LIFE_BAD_ARGUMENT, 0,
                                  "an array is a field: it is at least 1x1, and no side is open")
                   : grid_check_for_array(space, report);
}

life_status life_record_batch(const life_batch *fields, const life_record *kept, const life_options *options,
                              const life_monitor *monitor, life_report *report) {
    batch_job job = {fields, kept, options != NULL ? *options : (life_options){0}, kernel_choose(report), 0};
    life_status status = job.kernel != NULL ? check_is_field(&fields->grid, report) : LIFE_BAD_ARGUMENT;
    if (status == LIFE_OK && kept->filmed != NULL) {
        status = universe_check_generation(kept->filmed->first, report);
    }
    if (status == LIFE_OK) {
        job.options.memory = budget_of(options).limit;
        int64_t threads = threads_worth_starting(&job);
        if (threads > 1) {
            int allowed = job.options.threads > 0 ? job.options.threads : life_core_count();
            threads = min_i64(allowed, threads);
            job.options.threads = (int)(allowed / threads);
        }
        job.options.memory /= (size_t)threads;
        status = parallel_job(threads, work, &job, monitor, report);
    }
    run progress = run_of(monitor, &system_clock);
    return status == LIFE_OK ? repeat_settled(kept, 0, kept->fields, &progress) : status;
}
