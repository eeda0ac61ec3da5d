// Records a run in a universe, which serves every rule and grid.
#include <string.h>

#include "arrays/recorders.h"
#include "base/report.h"
#include "universe/universe.h"

// ---- Frames ----

// A short step never asks the monitor, so each frame does.
static life_status reach_frame(life_universe *universe, const life_film *filmed, int64_t frame, run *progress,
                               life_report *report) {
    int64_t cells = filmed->window.width * filmed->window.height;
    life_status status = universe_run(universe, frame == 0 ? filmed->first : filmed->every, progress, report);
    return status == LIFE_OK ? run_status_after(progress, NANOSECONDS_PER_CALL + cells / BYTES_PER_NANOSECOND)
                             : status;
}

static life_status record_film(life_universe *universe, const life_record *kept, int64_t target,
                               run *progress, life_report *report) {
    const life_film *filmed = kept->filmed;
    int64_t cells = filmed->window.width * filmed->window.height;
    life_status status = LIFE_OK;
    for (int64_t frame = 0; status == LIFE_OK && frame < filmed->frames; frame++) {
        uint8_t *out = filmed->cells + (frame * kept->fields + target) * cells;
        status = reach_frame(universe, filmed, frame, progress, report);
        status = status == LIFE_OK ? life_get_cells(universe, &filmed->window, out, report) : status;
    }
    return status;
}

life_status life_record_bounds(life_universe *universe, const life_film *frames, double most_cells,
                               life_box *box, const life_monitor *monitor, life_report *report) {
    run progress = run_of(monitor, &system_clock);
    life_status status = LIFE_OK;
    for (int64_t frame = 0; status == LIFE_OK && frame < frames->frames && box_cell_count(box) <= most_cells;
         frame++) {
        life_box bounds = {.empty = true};
        status = reach_frame(universe, frames, frame, &progress, report);
        status = status == LIFE_OK ? life_bounds(universe, &bounds, report) : status;
        int64_t bytes = (int64_t)life_get_info(universe).memory_used;
        status = status == LIFE_OK ? run_status_after(&progress, bytes / BYTES_PER_NANOSECOND) : status;
        *box = box_union(box, &bounds);
    }
    return status;
}

// ---- Measures ----

enum { MOST_POPULATION_BITS = 36 };  // each live cell is looked at, and HashLife can hold far more

typedef struct {
    life_window place;
    uint64_t rows[PATCH_SIDE];
} kept_patch;

typedef struct {
    life_universe *universe;
    const life_measures *measured;
    int64_t target;
    int64_t stride;  // between its rows
    run *progress;
    life_report *report;
    list before;  // of kept_patch: the live cells of the generation before
} measurer;

static int64_t *in_row(const measurer *self, int64_t *rows, int64_t row) {
    return &rows[row * self->stride + self->target];
}

static uint64_t live_row(const measurer *self, const patch *cells, int64_t y) {
    if (!rule_has_marks(universe_rule(self->universe))) {
        return cells->bits.words[y * cells->bits.stride];
    }
    uint64_t row = 0;
    for (int64_t x = 0; x < cells->bits.width; x++) {
        row |= (uint64_t)(cells->states[y * cells->bits.width + x] % 2) << x;
    }
    return row;
}

static life_status keep_patch(void *context, const patch *cells) {
    measurer *self = context;
    kept_patch *kept = list_extend(&self->before, 1);
    if (kept != NULL) {
        kept->place = window_of_patch(cells);
        for (int64_t y = 0; y < cells->bits.height; y++) {
            kept->rows[y] = live_row(self, cells, y);
        }
    }
    return kept != NULL ? run_status_after(self->progress, NANOSECONDS_PER_CALL) : LIFE_NO_MEMORY;
}

static life_status count_survivors(const measurer *self, int64_t *survivors) {
    life_status status = LIFE_OK;
    for (size_t n = 0; status == LIFE_OK && n < self->before.count; n++) {
        const kept_patch *kept = (const kept_patch *)self->before.items + n;
        const life_window *place = &kept->place;
        uint64_t rows[PATCH_SIDE] = {0};
        uint8_t states[PATCH_SIDE * PATCH_SIDE];
        bool has_marks = rule_has_marks(universe_rule(self->universe));
        uint8_t *room = has_marks ? memset(states, 0, (size_t)(place->width * place->height)) : NULL;
        patch now = {place->x, place->y, {place->width, place->height, 1, rows}, room};
        universe_read(self->universe, &now);
        for (int64_t y = 0; y < place->height; y++) {
            rows[y] = live_row(self, &now, y) & kept->rows[y];
        }
        *survivors += (int64_t)universe_kernel(self->universe)->count_bits(rows, (size_t)place->height);
        status = run_status_after(self->progress, NANOSECONDS_PER_CALL);
    }
    return status;
}

static life_status count_population(const measurer *self, int64_t generation) {
    life_int population = {{0}};
    life_status status = life_population(self->universe, &population, self->report);
    *in_row(self, self->measured->population, generation) = int_clamp(population, INT64_MAX);
    if (status == LIFE_OK && rule_has_marks(universe_rule(self->universe))) {
        status = life_occupied(self->universe, &population, self->report);  // marks are looked at too
    }
    if (status == LIFE_OK && int_compare(population, int_power_of_two(MOST_POPULATION_BITS)) > 0) {
        status =
            report_error(self->report, LIFE_TOO_BIG, 0,
                         "births and deaths are counted among at most 2^%d live cells", MOST_POPULATION_BITS);
    }
    return status;
}

static life_status count_step(measurer *self, int64_t row, const memory_budget *budget) {
    const life_measures *measured = self->measured;
    int64_t survivors = 0;
    self->before.count = 0;
    life_status status = universe_visit(self->universe, &(patch_visitor){keep_patch, self});
    status = status == LIFE_NO_MEMORY ? budget_explain(budget, self->report) : status;
    status = status == LIFE_OK ? universe_step_once(self->universe, self->progress, self->report) : status;
    status = status == LIFE_OK ? count_population(self, row + 1) : status;
    status = status == LIFE_OK ? count_survivors(self, &survivors) : status;
    if (status == LIFE_OK) {
        *in_row(self, measured->births, row) = *in_row(self, measured->population, row + 1) - survivors;
        *in_row(self, measured->deaths, row) = *in_row(self, measured->population, row) - survivors;
    }
    return status;
}

// The patches have a cap of their own, since HashLife fills the universe's.
static life_status count_each_step(measurer *self) {
    life_options options = universe_options(self->universe);
    memory_budget budget = budget_of(&options);
    life_allocator capped = budget_allocator(&budget);
    self->before = list_of(&capped, sizeof(kept_patch));
    life_status status = count_population(self, 0);
    for (int64_t row = 0; status == LIFE_OK && row < self->measured->generations; row++) {
        status = count_step(self, row, &budget);
    }
    list_free(&self->before);
    return status;
}

// ---- Repeats ----
//
// Unlike a life_watch, this knows the last frame and every population. So it compares only the generations
// that have the last one's population, and takes long steps between them.

static life_status advance_to(const measurer *self, life_universe *runner, int64_t generation) {
    life_info info = life_get_info(runner);
    life_int ahead = int_subtract(life_int_of(generation), info.generation);
    life_status status = universe_run(runner, ahead, self->progress, self->report);
    int64_t comparing = NANOSECONDS_PER_CALL + (int64_t)(info.memory_used / BYTES_PER_NANOSECOND);
    return status == LIFE_OK ? run_status_after(self->progress, comparing) : status;
}

// Moves `generation` on to the next that has the last frame's cells, which may be the last itself.
static life_status seek_last_frame(const measurer *self, life_universe *runner, int64_t *generation) {
    int64_t last = self->measured->generations;
    int64_t *population = self->measured->population;
    life_status status = LIFE_OK;
    bool same = false;
    while (status == LIFE_OK && !same && ++*generation < last) {
        if (*in_row(self, population, *generation) == *in_row(self, population, last)) {
            status = advance_to(self, runner, *generation);
            status =
                status == LIFE_OK ? universes_agree(runner, self->universe, &same, self->report) : status;
        }
    }
    return status;
}

// The last frame occurs at generation `first` and no earlier, so the cycle starts less than a period before.
static life_status seek_start(const measurer *self, life_universe *origin, int64_t first, int64_t period) {
    life_universe *ahead = NULL;
    int64_t generation = max_i64(first - period + 1, 0);
    life_status status = advance_to(self, origin, generation);
    status = status == LIFE_OK ? life_copy(origin, &ahead, self->report) : status;
    bool same = false;
    for (; status == LIFE_OK && !same && generation < first; generation += !same) {
        status = advance_to(self, origin, generation);
        status = status == LIFE_OK ? advance_to(self, ahead, generation + period) : status;
        status = status == LIFE_OK ? universes_agree(origin, ahead, &same, self->report) : status;
    }
    life_free(ahead);
    self->measured->settles_at[self->target] = generation;
    self->measured->period[self->target] = period;
    return status;
}

static life_status find_repeat(const measurer *self, life_universe *origin) {
    life_universe *runner = NULL;
    int64_t first = -1;
    life_status status = life_copy(origin, &runner, self->report);
    status = status == LIFE_OK ? seek_last_frame(self, runner, &first) : status;
    int64_t second = first;
    bool repeats = first < self->measured->generations;
    status = status == LIFE_OK && repeats ? seek_last_frame(self, runner, &second) : status;
    life_free(runner);
    self->measured->settles_at[self->target] = -1;
    self->measured->period[self->target] = 0;
    return status == LIFE_OK && repeats ? seek_start(self, origin, first, second - first) : status;
}

static life_status record_measures(life_universe *universe, const life_record *kept, int64_t target,
                                   run *progress, life_report *report) {
    life_universe *plain = NULL;
    life_universe *origin = NULL;
    life_status status = life_copy_plain(universe, &plain, report);
    measurer self = {
        plain != NULL ? plain : universe, kept->measured, target, kept->fields, progress, report, {0}};
    status = status == LIFE_OK ? life_copy(self.universe, &origin, report) : status;
    status = status == LIFE_OK ? count_each_step(&self) : status;
    status = status == LIFE_OK ? find_repeat(&self, origin) : status;
    life_free(origin);
    life_free(plain);
    return status == LIFE_OK ? run_status_after(progress, NANOSECONDS_PER_PATCH) : status;
}

life_status record_in_universe(life_universe *universe, const life_record *kept, int64_t target,
                               run *progress, life_report *report) {
    life_set_generation(universe, life_int_of(0), NULL);
    return kept->filmed != NULL ? record_film(universe, kept, target, progress, report)
                                : record_measures(universe, kept, target, progress, report);
}

life_status life_record_universe(life_universe *universe, const life_record *kept, int64_t target,
                                 const life_monitor *monitor, life_report *report) {
    run progress = run_of(monitor, &system_clock);
    return record_in_universe(universe, kept, target, &progress, report);
}
