// Running a batch: each thread takes the next fields, bit-sliced where that pays, and else one by one.
#include <stdatomic.h>

#include "arrays/recorders.h"
#include "base/integer.h"
#include "base/report.h"
#include "base/worker_pool.h"
#include "engines/period_search.h"
#include "rules/families/counts.h"
#include "rules/spelling.h"
#include "universe/universe.h"

enum {
    CELL_STEPS_PER_THREAD = 1 << 25,  // about 0.2 ms of bit-sliced Life; less is not worth starting one
    STEPS_PER_COPY = 16,              // a field going in or out costs as much as so many generations
    STEPS_PER_UNIVERSE_STEP = 16,     // and one generation in a universe as much as so many bit-sliced ones
    STEPS_PER_MEASURED_STEP = 5,      // since finding the periods makes the run again
    // Generous, so that a batch never runs out of memory for having taken threads.
    BYTES_PER_THREAD = 64 << 20,
    BYTES_PER_CELL = 32,
};

typedef struct {
    const life_batch *fields;
    const life_record *kept;
    life_options options;   // of each thread's universe
    bool suits_bitslicing;  // the grid and the record do
    _Atomic int64_t next;   // entry
} batch_job;

// What one thread keeps from one claim to the next.
typedef struct {
    batch_job *job;
    life_universe *universe;
    int64_t rule;  // its code
    memory_budget budget;
    uint64_t *words;  // for bit-slicing
    run *progress;
    life_report *report;
} batch_worker;

static const life_grid *grid_of(const batch_job *job) { return &job->fields->grid; }
static int64_t cells_of(const batch_job *job) { return grid_of(job)->width * grid_of(job)->height; }

// ---- Codes ----

void life_read_codes(const char *texts, size_t count, int64_t *codes) {
    for (size_t n = 0; n < count; n++, texts += strlen(texts) + 1) {
        span text = span_trim(span_of(texts));
        rule_definition rule = {0};
        life_counts counts = {0};
        bool is_counts = rule_marked_states(text) == LIFE_STATES && rule_define_simply(text, &rule) &&
                         !rule_needs_bytes(&rule) && table_as_counts(&rule.table, &counts);
        codes[n] = is_counts ? counts.birth | counts.survival << COUNTS_CODE_BITS : -1;
    }
}

static const life_rule *listed_rule(const batch_job *job, int64_t code) {
    return job->fields->rules[code - LIFE_FIRST_LISTED_RULE];
}

static life_status rule_of_code(const batch_job *job, int64_t code, life_rule **out, life_report *report) {
    rule_definition definition = {0};
    life_status status = LIFE_OK;
    if (code_is_counts(code)) {
        define_counts(counts_of_code(code), &definition);
        status = rule_compile(&definition, &job->options, out, report);
    } else {
        *out = life_rule_hold(listed_rule(job, code));
    }
    return status;
}

// ---- One thread ----

// How many entries from `first` on to bit-slice together; 0 if it would not pay.
static int64_t bitsliced_count(const batch_job *job, int64_t first) {
    int64_t rule = batch_entry_at(job->fields, first).rule;
    bool may_slice = job->suits_bitslicing &&
                     (code_is_counts(rule) || !rule_needs_bytes(&listed_rule(job, rule)->definition));
    int64_t most = may_slice ? min_i64(job->kept->fields - first, BITSLICED_FIELDS) : 0;
    int64_t count = 0;
    for (bool joins = true; joins && count < most; count += joins) {
        int64_t next = batch_entry_at(job->fields, first + count).rule;
        joins = next == rule || (code_is_counts(next) && code_is_counts(rule));
    }
    return is_worth_bitslicing(count, cells_of(job)) ? count : 0;
}

// Claims the next entries, and gives their bitsliced_count. `first` is past the last when none is left.
static int64_t claim(batch_job *job, int64_t *first) {
    int64_t size = 0;
    bool is_settled = false;
    while (!is_settled) {
        *first = atomic_load(&job->next);
        int64_t seen = *first;
        size = *first < job->kept->fields ? bitsliced_count(job, *first) : 0;
        is_settled = atomic_compare_exchange_weak(&job->next, &seen, *first + max_i64(size, 1));
    }
    return size;
}

static life_status take_rule(batch_worker *self, int64_t code) {
    if (self->universe != NULL && self->rule == code) {
        return LIFE_OK;
    }
    life_rule *rule = NULL;
    life_free(self->universe);
    self->universe = NULL;
    self->rule = code;
    life_status status = rule_of_code(self->job, code, &rule, self->report);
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

static life_status run_bitsliced(batch_worker *self, int64_t first, int64_t count) {
    const life_batch *fields = self->job->fields;
    life_status status = take_rule(self, batch_entry_at(fields, first).rule);
    if (status == LIFE_OK) {
        bitsliced_job part = {
            fields,      first,         count, universe_kernel(self->universe), universe_rule(self->universe),
            self->words, self->progress};
        status = record_bitsliced(&part, self->job->kept);
    }
    return status;
}

static life_status run_one_by_one(batch_worker *self, int64_t first, int64_t count) {
    const batch_job *job = self->job;
    life_window whole = {.width = grid_of(job)->width, .height = grid_of(job)->height};
    life_status status = LIFE_OK;
    for (int64_t n = first; status == LIFE_OK && n < first + count; n++) {
        life_batch_entry entry = batch_entry_at(job->fields, n);
        status = take_rule(self, entry.rule);
        if (status == LIFE_OK) {
            const uint8_t *cells = job->fields->cells + entry.source * cells_of(job);
            status = life_set_cells(self->universe, &whole, cells, self->report);
        }
        if (status == LIFE_OK) {
            status =
                record_in_universe(self->universe, job->kept, entry.target, self->progress, self->report);
        }
    }
    return status;
}

static life_status work(void *context, run *progress, life_report *report) {
    batch_job *job = context;
    batch_worker self = {job, .budget = budget_of(&job->options), .progress = progress, .report = report};
    // Even an empty batch must hear what a universe would refuse.
    life_status status = job->kept->fields == 0 && job->fields->rules != NULL
                             ? take_rule(&self, LIFE_FIRST_LISTED_RULE)
                             : LIFE_OK;
    int64_t first = 0;
    for (int64_t size = claim(job, &first); status == LIFE_OK && first < job->kept->fields;
         size = claim(job, &first)) {
        status = size > 0 && has_words(&self) ? run_bitsliced(&self, first, size)
                                              : run_one_by_one(&self, first, max_i64(size, 1));
    }
    memory_release(&self.budget.source, self.words, bitsliced_words(grid_of(job), job->kept),
                   sizeof(uint64_t));
    life_free(self.universe);
    return status;
}

// ---- The whole batch ----

// A universe can skip the periods of a long run, and show a part of a field.
static bool suits_bitslicing(const life_grid *space, const life_film *filmed) {
    life_int skipping = life_int_of(LEAST_GENERATIONS_TO_SKIP);
    bool suits_film = filmed == NULL ||
                      (filmed->window.width == space->width && filmed->window.height == space->height &&
                       int_compare(filmed->first, skipping) < 0 && int_compare(filmed->every, skipping) < 0);
    return suits_film && !grid_is_twisted(space);
}

// For each cell, roughly, in generations of bit-sliced Life.
static double steps_of(const batch_job *job, bool is_bitsliced) {
    const life_film *filmed = job->kept->filmed;
    double steps = filmed == NULL
                       ? STEPS_PER_MEASURED_STEP * (double)job->kept->measured->generations
                       : int_to_double(filmed->first) +
                             (double)filmed->frames * (int_to_double(filmed->every) + STEPS_PER_COPY);
    return (steps + STEPS_PER_COPY) * (is_bitsliced ? 1 : STEPS_PER_UNIVERSE_STEP);
}

// A caller's own allocator may not be safe on other threads.
static int64_t threads_worth_starting(const batch_job *job) {
    int64_t fields = job->kept->fields;
    int64_t size = fields > 1 ? bitsliced_count(job, 0) : 0;
    double worth = (double)fields * (double)cells_of(job) * steps_of(job, size > 0) / CELL_STEPS_PER_THREAD;
    int64_t most = job->options.allocator.resize == NULL ? divide_up(fields, max_i64(size, 1)) : 1;
    size_t each = BYTES_PER_THREAD + BYTES_PER_CELL * (size_t)cells_of(job);
    most = min_i64(most, (int64_t)(job->options.memory / each));
    return max_i64(worth < (double)most ? (int64_t)worth : most, 1);
}

static life_status check_is_field(const life_grid *space, life_report *report) {
    bool is_open = !grid_is_field(space) || grid_is_plane(space) || space->edges == LIFE_EDGES_TUBE;
    return is_open ? report_error(report, LIFE_BAD_ARGUMENT, 0,
                                  "an array is a field: it is at least 1x1, and no side is open")
                   : grid_check(space, report);
}

life_status life_record_batch(const life_batch *fields, const life_record *kept, const life_options *options,
                              const life_monitor *monitor, life_report *report) {
    const life_grid *space = &fields->grid;
    batch_job job = {fields, kept, options != NULL ? *options : (life_options){0},
                     suits_bitslicing(space, kept->filmed), 0};
    life_status status = check_is_field(space, report);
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
    return status;
}
