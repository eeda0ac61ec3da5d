// Records a batch in which chance has a say, as the interleaved fields of cells/interleaved.h. Every cell is
// stepped in every generation, since one that is quiet now may not be next time, and nothing repeats for
// good.
#include <stdatomic.h>
#include <string.h>

#include "arrays/recorders.h"
#include "base/report.h"
#include "base/worker_pool.h"
#include "kernels/chance.h"

enum {
    LANE_BITS = 3,                    // of LINE_WORDS fields
    MOST_WORDS_TO_INTERLEAVE = 256,   // a larger field fills the vectors well by itself
    BAND_WORDS = 1024,                // are stepped at a time, so that the draws find them in the cache
    BANDS_BETWEEN_POLLS = 512,        // about a millisecond
    BANDS_PER_THREAD = 8,             // fewer in a generation are not worth sharing
    WORD_STEPS_PER_THREAD = 1 << 17,  // about 0.3 ms; less is not worth starting one
    NANOSECONDS_PER_WORD = 3,         // that is stepped, packed or unpacked
    WORDS_COPIED = 64,                // in or out at a time
    MOST_GENERATION_BITS = 62,
};

typedef struct {
    const life_batch *fields;
    const life_chance *chance;
    const life_record *kept;
    const kernel *kernel;
    life_options options;  // of each thread, with the threads that it may share a field among
    _Atomic int64_t next;  // entry
} chance_job;

// One thread's fields.
typedef struct {
    const chance_job *job;
    interleaved_fields fields;
    life_batch_entry entries[LINE_WORDS];
    lane_rules rules;
    circuit of_table;  // the latest of the batch's tables to be compiled
    int64_t table_code;
    lane_draws draws;
    uint64_t generation;
    int64_t first_band;  // of those that are being shared
    worker_pool *pool;
    run *progress;
} recorder;

static int64_t words_across(const life_grid *space) { return divide_up(space->width, 64); }
static int64_t words_in(const life_grid *space) { return words_across(space) * space->height; }

// ---- Fields in and out ----

static bool has_copied(const recorder *self, int64_t cells) {
    return run_goes_on(self->progress, NANOSECONDS_PER_WORD * divide_up(cells, 64));
}

static void pack_row(const recorder *self, const uint8_t *cells, int64_t width, uint64_t *row) {
    for (int64_t x = 0; x < width; x += 64 * WORDS_COPIED) {
        uint64_t words[WORDS_COPIED];
        int64_t count = min_i64(width - x, 64 * WORDS_COPIED);
        self->job->kernel->pack(cells + x, count, words);
        for (int64_t n = 0; 64 * n < count; n++) {
            row[(x / 64 + n) << self->fields.lane_bits] = words[n];
        }
    }
}

static bool pack_field(const recorder *self, int64_t lane) {
    const life_grid *space = &self->job->fields->grid;
    const uint8_t *cells =
        self->job->fields->cells + self->entries[lane].source * space->width * space->height;
    for (int64_t y = 0; y < space->height; y++) {
        pack_row(self, cells + y * space->width, space->width,
                 self->fields.before + y * self->fields.row_words + lane);
    }
    return has_copied(self, space->width * space->height);
}

static void unpack_row(const recorder *self, const uint64_t *row, int64_t left, int64_t width,
                       uint8_t *cells) {
    int shift = (int)(left % 64);
    for (int64_t x = 0; x < width; x += 64 * WORDS_COPIED) {
        uint64_t words[WORDS_COPIED];
        int64_t count = min_i64(width - x, 64 * WORDS_COPIED);
        for (int64_t n = 0; 64 * n < count; n++) {
            const uint64_t *word = row + (((left + x) / 64 + n) << self->fields.lane_bits);
            words[n] = *word >> shift | word[interleaved_count(&self->fields)] << 1 << (63 - shift);
        }
        self->job->kernel->unpack(words, count, cells + x);
    }
}

static bool unpack_field(const recorder *self, int64_t lane, int64_t frame) {
    const life_record *kept = self->job->kept;
    const life_window *window = &kept->filmed->window;
    int64_t area = window->width * window->height;
    int64_t left = int_clamp(window->x, INT64_MAX);
    const uint64_t *rows =
        self->fields.before + int_clamp(window->y, INT64_MAX) * self->fields.row_words + lane;
    uint8_t *cells = kept->filmed->cells + (frame * kept->fields + self->entries[lane].target) * area;
    for (int64_t y = 0; y < window->height; y++) {
        unpack_row(self, rows + y * self->fields.row_words, left, window->width, cells + y * window->width);
    }
    return has_copied(self, area);
}

// ---- A generation ----

static void fill_halo(const interleaved_fields *fields) {
    size_t bytes = (size_t)fields->row_words * sizeof(uint64_t);
    if (fields->wraps) {
        memcpy(fields->before - fields->row_words, fields->before + fields->words - fields->row_words, bytes);
        memcpy(fields->before + fields->words, fields->before, bytes);
    } else {
        memset(fields->before - fields->row_words, 0, bytes);
        memset(fields->before + fields->words, 0, bytes);
    }
}

static void choose_keys(recorder *self) {
    uint64_t seed = self->job->chance->seed;
    int64_t count = interleaved_count(&self->fields);
    for (int64_t lane = 0; lane < LINE_WORDS; lane++) {
        uint64_t field = (uint64_t)self->entries[lane & (count - 1)].target;
        self->draws.keys[DRAWS_TO_UPDATE][lane] =
            key_of_draws(seed, field, self->generation, DRAWS_TO_UPDATE);
        self->draws.keys[DRAWS_TO_FLIP][lane] = key_of_draws(seed, field, self->generation, DRAWS_TO_FLIP);
    }
}

static void step_band(void *context, int64_t index) {
    const recorder *self = context;
    int64_t first = (self->first_band + index) * BAND_WORDS;
    int64_t end = min_i64(first + BAND_WORDS, self->fields.words);
    self->job->kernel->step_interleaved(&self->rules, &self->fields, first, end);
    self->job->kernel->apply_chance(&self->draws, &self->fields, first, end);
}

static void swap_buffers(interleaved_fields *fields) {
    uint64_t *latest = fields->after;
    fields->after = fields->before;
    fields->before = latest;
}

// Afterwards the two buffers have changed places. False if the run was stopped, as below.
static bool step(recorder *self) {
    int64_t bands = divide_up(self->fields.words, BAND_WORDS);
    fill_halo(&self->fields);
    choose_keys(self);
    bool goes_on = true;
    for (self->first_band = 0; goes_on && self->first_band < bands; self->first_band += BANDS_BETWEEN_POLLS) {
        int64_t count = min_i64(bands - self->first_band, BANDS_BETWEEN_POLLS);
        int64_t words = min_i64(count * BAND_WORDS, self->fields.words);
        pool_for(self->pool, count, step_band, self);
        goes_on = run_goes_on(self->progress, NANOSECONDS_PER_CALL + NANOSECONDS_PER_WORD * words);
    }
    swap_buffers(&self->fields);
    self->generation++;
    return goes_on;
}

// ---- What is kept ----

static bool record_film(recorder *self) {
    const life_film *filmed = self->job->kept->filmed;
    bool goes_on = true;
    for (int64_t frame = 0; goes_on && frame < filmed->frames; frame++) {
        int64_t generations = int_clamp(frame == 0 ? filmed->first : filmed->every, INT64_MAX);
        for (int64_t n = 0; goes_on && n < generations; n++) {
            goes_on = step(self);
        }
        for (int64_t lane = 0; goes_on && lane < interleaved_count(&self->fields); lane++) {
            goes_on = unpack_field(self, lane, frame);
        }
    }
    return goes_on;
}

// Of the step that has just been made.
static lane_changes latest_changes(const recorder *self) {
    interleaved_fields made = self->fields;
    lane_changes changes;
    swap_buffers(&made);
    self->job->kernel->count_interleaved(&made, &changes);
    return changes;
}

static bool record_measures(recorder *self) {
    const life_measures *measured = self->job->kept->measured;
    int64_t stride = self->job->kept->fields;
    // The first population is what was born from nothing.
    memset(self->fields.after, 0, (size_t)self->fields.words * sizeof(uint64_t));
    lane_changes changes = latest_changes(self);
    for (int64_t lane = 0; lane < interleaved_count(&self->fields); lane++) {
        measured->population[self->entries[lane].target] = changes.born[lane];
        measured->settles_at[self->entries[lane].target] = -1;
        measured->period[self->entries[lane].target] = 0;
    }
    bool goes_on = true;
    for (int64_t row = 0; goes_on && row < measured->generations; row++) {
        goes_on = step(self);
        changes = latest_changes(self);
        for (int64_t lane = 0; lane < interleaved_count(&self->fields); lane++) {
            int64_t at = row * stride + self->entries[lane].target;
            measured->births[at] = changes.born[lane];
            measured->deaths[at] = changes.died[lane];
            measured->population[at + stride] =
                measured->population[at] + changes.born[lane] - changes.died[lane];
        }
    }
    return goes_on;
}

// ---- One thread ----

// Whether a line's worth of entries from `first` on are better interleaved than taken one by one.
static bool interleaves(const chance_job *job, int64_t first) {
    bool joins =
        first + LINE_WORDS <= job->kept->fields && words_in(&job->fields->grid) <= MOST_WORDS_TO_INTERLEAVE;
    for (int64_t n = first + 1; joins && n < first + LINE_WORDS; n++) {
        int64_t rule = batch_entry_at(job->fields, first).rule;
        int64_t next = batch_entry_at(job->fields, n).rule;
        joins = next == rule || (code_is_counts(next) && code_is_counts(rule));
    }
    return joins;
}

// Claims the next entries, and gives their lane_bits. `first` is past the last when none is left.
static int claim(chance_job *job, int64_t *first) {
    int lane_bits = 0;
    bool is_settled = false;
    while (!is_settled) {
        *first = atomic_load(&job->next);
        int64_t seen = *first;
        lane_bits = interleaves(job, *first) ? LANE_BITS : 0;
        is_settled = atomic_compare_exchange_weak(&job->next, &seen, *first + (1 << lane_bits));
    }
    return lane_bits;
}

static void take_rules(recorder *self) {
    int64_t code = self->entries[0].rule;
    const life_rule *rule = listed_rule(self->job->fields, code);
    const circuit *listed = rule != NULL ? &rule->program : code_is_counts(code) ? NULL : &self->of_table;
    if (listed == &self->of_table && code != self->table_code) {
        rule_table table = table_of_code(self->job->fields, code);
        self->of_table = circuit_of(&table);
        self->table_code = code;
    }
    self->rules.shared = listed != NULL && listed->kind != GATES_OF_COUNTS ? listed : NULL;
    for (int64_t lane = 0; self->rules.shared == NULL && lane < LINE_WORDS; lane++) {
        uint64_t own[CIRCUIT_TERMS];
        if (listed == NULL) {
            circuit_terms(counts_of_code(self->entries[lane % interleaved_count(&self->fields)].rule), own);
        }
        for (int term = 0; term < CIRCUIT_TERMS; term++) {
            self->rules.terms[term][lane] = listed != NULL ? listed->terms[term] : own[term];
        }
    }
}

// What lies between the buffers, and round them: room for a halo, a row and the overrun, in whole lines.
static int64_t gap_words(const life_grid *space, int lane_bits) {
    return divide_up(2 * (words_across(space) << lane_bits) + 2 * INTERLEAVED_OVERRUN, LINE_WORDS) *
           LINE_WORDS;
}

static int64_t buffer_words(const life_grid *space, int lane_bits) {
    return divide_up(words_in(space) << lane_bits, LINE_WORDS) * LINE_WORDS + 2 * gap_words(space, lane_bits);
}

// The two buffers, and the rows' starts.
static size_t words_needed(const chance_job *job) {
    const life_grid *space = &job->fields->grid;
    int lane_bits = words_in(space) <= MOST_WORDS_TO_INTERLEAVE ? LANE_BITS : 0;
    return (size_t)(2 * buffer_words(space, lane_bits) + gap_words(space, lane_bits));
}

static interleaved_fields lay_out(const life_grid *space, int lane_bits, uint64_t *words) {
    uint64_t *before = words + gap_words(space, lane_bits);
    uint64_t *row_starts = words + 2 * buffer_words(space, lane_bits);
    interleaved_fields fields = {.before = before,
                                 .after = before + buffer_words(space, lane_bits),
                                 .lane_bits = lane_bits,
                                 .row_words = words_across(space) << lane_bits,
                                 .words = words_in(space) << lane_bits,
                                 .last_bit = (int)((space->width - 1) % 64),
                                 .wraps = grid_wraps(space),
                                 .row_starts = row_starts};
    for (int64_t n = 0; n < fields.row_words + LINE_WORDS + INTERLEAVED_OVERRUN; n++) {
        bool starts_first_row = n < interleaved_count(&fields);
        row_starts[n] = n >= fields.row_words ? row_starts[n - fields.row_words]
                        : starts_first_row    ? UINT64_MAX
                                              : 0;
    }
    return fields;
}

static bool record_entries(recorder *self, int64_t first) {
    bool goes_on = true;
    for (int64_t lane = 0; goes_on && lane < interleaved_count(&self->fields); lane++) {
        self->entries[lane] = batch_entry_at(self->job->fields, first + lane);
        goes_on = pack_field(self, lane);
    }
    self->generation = 0;
    if (goes_on) {
        take_rules(self);
        goes_on = self->job->kept->filmed != NULL ? record_film(self) : record_measures(self);
    }
    return goes_on;
}

static life_status work(void *context, run *progress, life_report *report) {
    chance_job *job = context;
    memory_budget budget = budget_of(&job->options);
    life_allocator capped = budget_allocator(&budget);
    uint64_t *words = memory_allocate(&capped, words_needed(job), sizeof *words);
    life_status status = words != NULL ? LIFE_OK : budget_explain(&budget, report);
    worker_pool pool;
    pool_start(&pool, job->options.threads);
    recorder self = {job, .draws = {job->chance->synchrony, job->chance->noise, {{0}}}, .pool = &pool,
                     .progress = progress};
    int64_t first = 0;
    for (int lane_bits = claim(job, &first); status == LIFE_OK && first < job->kept->fields;
         lane_bits = claim(job, &first)) {
        if (self.fields.before == NULL || self.fields.lane_bits != lane_bits) {
            self.fields = lay_out(&job->fields->grid, lane_bits, words);
        }
        status = record_entries(&self, first) ? LIFE_OK : LIFE_STOPPED;
    }
    pool_stop(&pool);
    memory_release(&capped, words, words_needed(job), sizeof *words);
    return status;
}

// ---- The whole batch ----

static life_int last_generation(const life_record *kept) {
    const life_film *filmed = kept->filmed;
    life_int last = filmed != NULL ? filmed->first : life_int_of(kept->measured->generations);
    return filmed != NULL && filmed->frames > 1 ? int_add(last, filmed->every) : last;
}

static life_status check_rules(const life_batch *fields, int64_t count, life_report *report) {
    life_status status = LIFE_OK;
    for (int64_t n = 0; status == LIFE_OK && n < (fields->plan != NULL ? count : 1); n++) {
        const life_rule *rule = listed_rule(fields, batch_entry_at(fields, n).rule);
        if (rule != NULL && !rule_is_one_table(&rule->definition)) {
            status = report_error(
                report, LIFE_BAD_ARGUMENT, 0,
                "synchrony and noise need a single rule with two states that sees only the eight "
                "nearest cells, unlike %.80s",
                life_rule_describe(rule).text);
        }
    }
    return status;
}

static bool spans_cells(life_int start, int64_t length, int64_t side) {
    return !int_is_negative(start) && length >= 0 && int_clamp(start, INT64_MAX) <= side - length;
}

static life_status check_request(const chance_job *job, life_report *report) {
    const life_grid *space = &job->fields->grid;
    const life_window *window = job->kept->filmed != NULL ? &job->kept->filmed->window : NULL;
    const uint64_t certain = UINT64_C(1) << CHANCE_DIGITS;
    const char *complaint =
        !grid_is_field(space) || (space->edges != LIFE_EDGES_TORUS && space->edges != LIFE_EDGES_DEAD)
            ? "synchrony and noise need a plain torus or dead edges"
        : job->chance->synchrony > certain || job->chance->noise > certain ? "a chance is at most 2^63"
        : window != NULL && !(spans_cells(window->x, window->width, space->width) &&
                              spans_cells(window->y, window->height, space->height))
            ? "the window must lie on the field"
            : NULL;
    life_status status = complaint != NULL ? report_error(report, LIFE_BAD_ARGUMENT, 0, "%s", complaint)
                                           : grid_check_for_array(space, report);
    if (status == LIFE_OK && int_bit_length(last_generation(job->kept)) > MOST_GENERATION_BITS) {
        status = report_error(report, LIFE_TOO_BIG, 0,
                              "with synchrony or noise every generation is stepped, so the limit is 2^%d",
                              MOST_GENERATION_BITS);
    }
    return status == LIFE_OK ? check_rules(job->fields, job->kept->fields, report) : status;
}

// Gives the threads that take fields, and leaves in the options what each of those may use. A caller's own
// allocator may not be safe on other threads.
static int64_t share_out(chance_job *job) {
    const life_film *filmed = job->kept->filmed;
    int64_t words = words_in(&job->fields->grid);
    double steps = filmed == NULL ? (double)job->kept->measured->generations
                                  : int_to_double(filmed->first) +
                                        (double)(filmed->frames - 1) * int_to_double(filmed->every);
    double worth = (double)job->kept->fields * (double)words * (steps + 1) / WORD_STEPS_PER_THREAD;
    int allowed = worth < 2 ? 1 : job->options.threads > 0 ? job->options.threads : life_core_count();
    int64_t threads = worth < allowed ? max_i64((int64_t)worth, 1) : allowed;
    size_t memory = budget_of(&job->options).limit;
    int64_t most = job->options.allocator.resize == NULL ? (int64_t)(memory / (8 * words_needed(job))) : 1;
    int64_t claims = divide_up(job->kept->fields, interleaves(job, 0) ? LINE_WORDS : 1);
    int64_t takers = max_i64(min_i64(threads, min_i64(most, claims)), 1);
    job->options.threads = (int)max_i64(min_i64(threads / takers, words / BAND_WORDS / BANDS_PER_THREAD), 1);
    job->options.memory = memory / (size_t)takers;
    return takers;
}

life_status life_record_by_chance(const life_batch *fields, const life_chance *chance,
                                  const life_record *kept, const life_options *options,
                                  const life_monitor *monitor, life_report *report) {
    chance_job job = {
        fields, chance, kept, kernel_choose(report), options != NULL ? *options : (life_options){0}, 0};
    life_status status = job.kernel != NULL ? check_request(&job, report) : LIFE_BAD_ARGUMENT;
    return status == LIFE_OK ? parallel_job(share_out(&job), work, &job, monitor, report) : status;
}
