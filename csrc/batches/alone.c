#include "batches/alone.h"

#include "base/integer.h"
#include "base/pacing.h"
#include "base/report.h"
#include "universe/advance.h"
#include "universe/patches.h"
#include "universe/universe.h"

enum { MOST_MEASURED_BITS = 36 };  // of a population. Each live cell is looked at, and HashLife holds more.

// A short step never asks the monitor, so each frame does.
static life_status after_work(run *progress, int64_t nanoseconds) {
    run_goes_on(progress, nanoseconds);
    return progress->stopped ? LIFE_STOPPED : LIFE_OK;
}

// ---- Frames ----

static life_status reach_frame(life_universe *universe, const film *filmed, int64_t frame, run *progress,
                               life_report *report) {
    int64_t cells = filmed->window.width * filmed->window.height;
    life_status status = universe_run(universe, frame == 0 ? filmed->first : filmed->every, progress, report);
    return status == LIFE_OK ? after_work(progress, NANOSECONDS_PER_CALL + cells / BYTES_PER_NANOSECOND)
                             : status;
}

static life_status film_alone(life_universe *universe, const record *kept, int64_t target, run *progress,
                              life_report *report) {
    const film *filmed = kept->filmed;
    int64_t cells = filmed->window.width * filmed->window.height;
    life_status status = LIFE_OK;
    for (int64_t frame = 0; status == LIFE_OK && frame < filmed->frames; frame++) {
        uint8_t *out = filmed->cells + (frame * kept->fields + target) * cells;
        status = reach_frame(universe, filmed, frame, progress, report);
        status = status == LIFE_OK ? life_get_cells(universe, &filmed->window, out, report) : status;
    }
    return status;
}

static life_int lesser(life_int a, life_int b) { return int_compare(a, b) < 0 ? a : b; }
static life_int greater(life_int a, life_int b) { return int_compare(a, b) > 0 ? a : b; }

static void widen_box(life_box *box, const life_box *more) {
    life_box both = {false, lesser(box->left, more->left), lesser(box->top, more->top),
                     greater(box->right, more->right), greater(box->bottom, more->bottom)};
    *box = more->empty ? *box : box->empty ? *more : both;
}

static double cells_in(const life_box *box) {
    return box->empty ? 0
                      : (int_to_double(int_subtract(box->right, box->left)) + 1) *
                            (int_to_double(int_subtract(box->bottom, box->top)) + 1);
}

life_status record_bounds(life_universe *universe, const film *frames, double most_cells, life_box *box,
                          const life_monitor *monitor, life_report *report) {
    run progress = run_of(monitor, &system_clock);
    life_status status = LIFE_OK;
    for (int64_t frame = 0; status == LIFE_OK && frame < frames->frames && cells_in(box) <= most_cells;
         frame++) {
        life_box bounds = {.empty = true};
        status = reach_frame(universe, frames, frame, &progress, report);
        status = status == LIFE_OK ? life_bounds(universe, &bounds, report) : status;
        int64_t bytes = (int64_t)life_get_info(universe).memory_used;
        status = status == LIFE_OK ? after_work(&progress, bytes / BYTES_PER_NANOSECOND) : status;
        widen_box(box, &bounds);
    }
    return status;
}

// ---- Measures ----

// A universe, and a copy of it that follows a generation behind.
typedef struct {
    life_universe *now;
    life_universe *before;
    int64_t population;
    int64_t survivors;
    run *progress;
    life_report *report;
} pursuit;

static life_status count_survivors(void *context, const patch *cells) {
    pursuit *self = context;
    uint64_t words[PATCH_SIDE] = {0};
    const bitmap *bits = &cells->bits;
    universe_read(self->before, &(patch){cells->x, cells->y, {bits->width, bits->height, 1, words}, NULL});
    for (int64_t y = 0; y < bits->height; y++) {
        words[y] &= bits->words[y * bits->stride];
    }
    self->survivors += (int64_t)universe_kernel(self->now)->count_bits(words, (size_t)bits->height);
    return after_work(self->progress, NANOSECONDS_PER_CALL);
}

static life_status count_population(pursuit *self) {
    life_int population = {{0}};
    life_status status = life_population(self->now, &population, self->report);
    self->population = int_clamp(population, INT64_MAX);
    if (status == LIFE_OK && self->population > INT64_C(1) << MOST_MEASURED_BITS) {
        status =
            report_error(self->report, LIFE_TOO_BIG, 0,
                         "births and deaths are counted among at most 2^%d live cells", MOST_MEASURED_BITS);
    }
    return status;
}

static life_status pursue(pursuit *self, bool is_first) {
    self->survivors = 0;
    life_status status = is_first ? LIFE_OK : universe_step_once(self->before, self->progress, self->report);
    status = status == LIFE_OK ? universe_step_once(self->now, self->progress, self->report) : status;
    status = status == LIFE_OK ? count_population(self) : status;
    return status == LIFE_OK ? universe_visit(self->now, &(patch_visitor){count_survivors, self}) : status;
}

static life_status find_repeat(const pursuit *self, const measures *measured, int64_t target) {
    life_watch *watch = NULL;
    life_cycle cycle = {0};
    uint64_t horizon = (uint64_t)measured->generations;
    life_status status = life_watch_create(self->now, &watch, self->report);
    if (status == LIFE_OK) {
        status = life_watch_run(watch, horizon, &cycle, self->progress->monitor, self->report);
    }
    life_watch_free(watch);
    bool repeats = cycle.found && cycle.start + cycle.period <= horizon;
    measured->settles_at[target] = repeats ? (int64_t)cycle.start : -1;
    measured->period[target] = repeats ? (int64_t)cycle.period : 0;
    return status;
}

// Once a whole period has been counted, the rest is a copy of it.
static life_status count_each_step(pursuit *self, const record *kept, int64_t target) {
    const measures *measured = kept->measured;
    int64_t period = measured->period[target];
    int64_t counted = period > 0 ? measured->settles_at[target] + period : measured->generations;
    life_status status = LIFE_OK;
    measured->population[target] = self->population;
    for (int64_t row = 0; status == LIFE_OK && row < measured->generations; row++) {
        int64_t at = row * kept->fields + target;
        if (row < counted) {
            status = pursue(self, row == 0);
            measured->births[at] = self->population - self->survivors;
            measured->deaths[at] = measured->population[at] - self->survivors;
        } else {
            status = after_work(self->progress, 1);
            measured->births[at] = measured->births[at - period * kept->fields];
            measured->deaths[at] = measured->deaths[at - period * kept->fields];
        }
        measured->population[at + kept->fields] =
            measured->population[at] + measured->births[at] - measured->deaths[at];
    }
    return status;
}

static life_status measure_alone(pursuit *self, const record *kept, int64_t target) {
    life_status status = count_population(self);
    status = status == LIFE_OK ? find_repeat(self, kept->measured, target) : status;
    status = status == LIFE_OK ? life_copy(self->now, &self->before, self->report) : status;
    status = status == LIFE_OK ? count_each_step(self, kept, target) : status;
    life_free(self->before);
    return status == LIFE_OK ? after_work(self->progress, NANOSECONDS_PER_PATCH) : status;
}

// ---- Either ----

life_status record_alone(life_universe *universe, const record *kept, int64_t target, run *progress,
                         life_report *report) {
    pursuit pair = {.now = universe, .progress = progress, .report = report};
    life_set_generation(universe, life_int_of(0), NULL);
    return kept->filmed != NULL ? film_alone(universe, kept, target, progress, report)
                                : measure_alone(&pair, kept, target);
}

life_status record_universe(life_universe *universe, const record *kept, int64_t target,
                            const life_monitor *monitor, life_report *report) {
    run progress = run_of(monitor, &system_clock);
    return record_alone(universe, kept, target, &progress, report);
}
