// No square takes its next cells until every one that the step wakes is known to fit in memory.
#include "engines/bytes/step.h"

#include "base/run.h"
#include "engines/field/repeat.h"

enum { GENERATIONS_BETWEEN_LOOKS = 10 * MOST_DECAY_GENERATIONS };  // for a repeat

// ---- Waking ----

typedef struct {
    patchwork *cells;
    bool fits;
} waking;

static void wake_scrap(void *context, const scrap *one) {
    waking *job = context;
    square *woken = job->fits && !one->is_off_grid ? patchwork_get(job->cells, one->x, one->y) : NULL;
    if (woken != NULL) {
        rectangle cells = rectangle_moved(one->part, one->x - one->part.left, one->y - one->part.top);
        woken->woken = rectangle_union(woken->woken, cells);
    }
    job->fits = woken != NULL || (job->fits && one->is_off_grid);
}

// Marks all that a change can reach in a step, and makes any missing squares. False without memory.
static bool wake_round_changes(patchwork *cells, int generations) {
    int64_t reach = (int64_t)cells->context->rule.range * generations;
    waking job = {cells, true};
    for (size_t n = 0, count = cells->squares.count; job.fits && n < count; n++) {
        rectangle change = square_at(cells, n)->change;
        if (!rectangle_is_empty(change)) {
            for_each_scrap(cells, rectangle_widened(change, reach), wake_scrap, &job);
        }
    }
    return job.fits;
}

// As if every cell had just been born. On a field under B0, so is all of empty space about to be.
static bool wake_all(patchwork *cells, int generations) {
    const engine_context *context = cells->context;
    waking job = {cells, true};
    for (size_t n = 0; n < cells->squares.count; n++) {
        square *one = square_at(cells, n);
        one->change = square_population(cells, one) > 0 ? one->area : rectangle_of_none();
        one->woken = one->area;
    }
    if (grid_is_field(&context->grid) && context->rule.background != BACKGROUND_STAYS_DEAD) {
        for_each_scrap(cells, grid_area(&context->grid), wake_scrap, &job);
    }
    job.fits = job.fits && wake_round_changes(cells, generations);
    for (size_t n = 0; n < cells->squares.count; n++) {
        square_at(cells, n)->awake = square_at(cells, n)->woken;
    }
    return job.fits;
}

// ---- One step ----

// Gives the cells stepped.
static int64_t step_squares(byte_engine *self, int generations, int phase) {
    int64_t stepped = 0;
    for (size_t n = 0; n < self->cells.squares.count; n++) {
        square *one = square_at(&self->cells, n);
        one->change = one->woken = rectangle_of_none();
        if (!rectangle_is_empty(one->awake)) {
            window_step(&self->workbench, one, generations, phase);
            stepped +=
                (rectangle_width(one->awake) + BYTE_CHUNK) * rectangle_height(one->awake) * generations;
        }
    }
    return stepped;
}

static void take_next_cells(const patchwork *cells) {
    for (size_t n = 0; n < cells->squares.count; n++) {
        square *one = square_at(cells, n);
        bool has_changed = !rectangle_is_empty(one->change);
        one->is_swapped ^= has_changed;
        one->population = has_changed ? -1 : one->population;
        one->awake = one->woken;
    }
}

// Gives the cells stepped, or -1 without memory.
static int64_t step(byte_engine *self, int generations, int phase) {
    patchwork *cells = &self->cells;
    bool is_settled = cells->settled_for == generations && cells->settled_phase == phase;
    bool fits = (self->workbench.memory != NULL || window_open(&self->workbench, cells)) &&
                (is_settled || wake_all(cells, generations));
    int64_t stepped = fits ? step_squares(self, generations, phase) : 0;
    fits = fits && wake_round_changes(cells, generations);
    cells->settled_for = fits ? generations : 0;
    cells->settled_phase = phase;
    if (fits) {
        take_next_cells(cells);
        patchwork_sweep(cells);
    }
    return fits ? stepped : -1;
}

// ---- Many steps ----

static void drop_snapshot(byte_engine *self) {
    patchwork_clear(&self->snapshot);
    self->age = self->lifetime = 0;
}

void bytes_forget_the_past(byte_engine *self) {
    drop_snapshot(self);
    self->period = 0;
    self->cells.settled_for = 0;
}

static void look_for_repeat(byte_engine *self) {
    if (self->lifetime > 0 && self->age > 0 && self->age % 2 == 0 &&
        patchwork_equals(&self->snapshot, &self->cells)) {
        self->period = self->age;
        drop_snapshot(self);
    } else if (self->age >= self->lifetime) {
        int64_t lifetime = max_i64(2 * self->age, 1);
        drop_snapshot(self);
        self->lifetime = patchwork_copy(&self->snapshot, &self->cells) ? lifetime : 0;
        if (self->lifetime == 0) {
            drop_snapshot(self);
        }
    }
}

static life_status take_steps(byte_engine *self, int64_t total, run *progress) {
    const engine_context *context = self->cells.context;
    life_status status = LIFE_OK;
    for (int64_t left = total; status == LIFE_OK && left > 0;) {
        int generations = (int)min_i64(left, window_most_generations(context));
        int64_t stepped = step(self, generations, engine_phase(context, progress, 0));
        if (stepped >= 0) {
            left -= generations;
            self->age += generations;
            self->period = stepped == 0 ? 2 * generations : self->period;
            run_count_few(progress, generations);
        }
        int64_t work = NANOSECONDS_PER_CALL + stepped / 64 * context->rule.cost / WORDS_PER_NANOSECOND;
        status = stepped < 0 ? LIFE_NO_MEMORY : run_goes_on(progress, work) ? LIFE_OK : LIFE_STOPPED;
    }
    return status;
}

life_status bytes_advance(void *state, run *progress) {
    byte_engine *self = state;
    // On the plane, repeats are left to HashLife, unless the rule has a range, which that cannot run.
    bool may_repeat =
        grid_has_size(&self->cells.context->grid) || self->cells.context->rule.definition.form == FORM_RANGE;
    life_status status = LIFE_OK;
    while (status == LIFE_OK && !int_is_zero(progress->remaining)) {
        if (may_repeat && self->period == 0 && run_few_remaining(progress) >= LEAST_GENERATIONS_TO_SKIP) {
            look_for_repeat(self);
        }
        if (self->period != 0) {
            run_skip_periods(progress, self->period);
        }
        status = take_steps(self, min_i64(run_few_remaining(progress), GENERATIONS_BETWEEN_LOOKS), progress);
    }
    return status == LIFE_STOPPED && int_is_zero(progress->remaining) ? LIFE_OK : status;
}
