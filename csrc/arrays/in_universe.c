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
enum { LEAST_STRETCH = 64, COUNTED_AT_ONCE = 256 };  // generations
enum { LEAST_PERIODS_TO_LOOK = 6 };  // before the end, so that looking in vain costs little beside the run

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
    life_universe *origin;  // a copy from generation 0
    int64_t counted;        // the generation that `universe` has reached
    memory_budget budget;   // for `before`, since HashLife fills the universe's
    list before;            // of kept_patch: the live cells of the generation before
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

static life_status count_step(measurer *self) {
    const life_measures *measured = self->measured;
    const int64_t row = self->counted++;
    int64_t survivors = 0;
    self->before.count = 0;
    life_status status = universe_visit(self->universe, &(patch_visitor){keep_patch, self});
    status = status == LIFE_NO_MEMORY ? budget_explain(&self->budget, self->report) : status;
    status = status == LIFE_OK ? universe_step_once(self->universe, self->progress, self->report) : status;
    status = status == LIFE_OK ? count_population(self, row + 1) : status;
    status = status == LIFE_OK ? count_survivors(self, &survivors) : status;
    if (status == LIFE_OK) {
        *in_row(self, measured->births, row) = *in_row(self, measured->population, row + 1) - survivors;
        *in_row(self, measured->deaths, row) = *in_row(self, measured->population, row) - survivors;
    }
    return status;
}

static life_status count_while_running(measurer *self, int64_t generations) {
    const life_measures *measured = self->measured;
    step_count counts[COUNTED_AT_ONCE];
    life_status status =
        universe_run_counting(self->universe, generations, counts, self->progress, self->report);
    for (int64_t n = 0; status == LIFE_OK && n < generations; n++) {
        int64_t row = self->counted++;
        *in_row(self, measured->population, row + 1) = counts[n].alive;
        *in_row(self, measured->births, row) = counts[n].born;
        *in_row(self, measured->deaths, row) =
            *in_row(self, measured->population, row) + counts[n].born - counts[n].alive;
    }
    return status == LIFE_OK ? run_status_after(self->progress, NANOSECONDS_PER_CALL) : status;
}

static life_status count_until(measurer *self, int64_t generation) {
    life_status status = LIFE_OK;
    while (status == LIFE_OK && self->counted < generation) {
        status = universe_counts_as_it_runs(self->universe)
                     ? count_while_running(self, min_i64(generation - self->counted, COUNTED_AT_ONCE))
                     : count_step(self);
    }
    return status;
}

// ---- Repeats ----
//
// Unlike a life_watch, this knows every count so far. So it compares the cells only where the counts repeat,
// and takes long steps between those places.

static life_status advance_to(const measurer *self, life_universe *runner, int64_t generation) {
    life_info info = life_get_info(runner);
    life_int ahead = int_subtract(life_int_of(generation), info.generation);
    life_status status = universe_run(runner, ahead, self->progress, self->report);
    int64_t comparing = NANOSECONDS_PER_CALL + (int64_t)(info.memory_used / BYTES_PER_NANOSECOND);
    return status == LIFE_OK ? run_status_after(self->progress, comparing) : status;
}

static int64_t population_at(const measurer *self, int64_t generation) {
    return *in_row(self, self->measured->population, generation);
}

// Whether the counts of a step are those of the step a period later.
static bool counts_repeat(const measurer *self, int64_t row, int64_t period) {
    int64_t *births = self->measured->births;
    return population_at(self, row) == population_at(self, row + period) &&
           *in_row(self, births, row) == *in_row(self, births, row + period);
}

// A copy that runs on from the latest frame, to see whether that comes again.
typedef struct {
    life_universe *universe;  // NULL until it is needed
    int64_t next_population;  // a generation after that frame
} scout;

static life_status send_scout(const measurer *self, scout *ahead) {
    life_int population = {{0}};
    life_status status = life_copy(self->universe, &ahead->universe, self->report);
    status = status == LIFE_OK ? advance_to(self, ahead->universe, self->counted + 1) : status;
    status = status == LIFE_OK ? life_population(ahead->universe, &population, self->report) : status;
    ahead->next_population = int_clamp(population, INT64_MAX);
    return status;
}

// How soon the latest frame comes again, or 0. It is sure to find a cycle of up to `longest` generations,
// once that has been run through.
static life_status find_period(const measurer *self, int64_t longest, int64_t *period) {
    scout ahead = {0};
    life_status status = LIFE_OK;
    bool same = false;
    for (int64_t gap = 1; status == LIFE_OK && !same && gap <= longest; gap++) {
        bool is_like = population_at(self, self->counted - gap) == population_at(self, self->counted);
        status = is_like && ahead.universe == NULL ? send_scout(self, &ahead) : status;
        if (status == LIFE_OK && is_like &&
            population_at(self, self->counted - gap + 1) == ahead.next_population) {
            status = advance_to(self, ahead.universe, self->counted + gap);
            status = status == LIFE_OK ? universes_agree(ahead.universe, self->universe, &same, self->report)
                                       : status;
        }
        *period = same ? gap : 0;
    }
    life_free(ahead.universe);
    return status;
}

// Where two rules alternate, the cells may repeat in half of a period, which a watch finds. The origin is on
// the cycle.
static life_status shorten_period(const measurer *self, int64_t *period) {
    if (universe_rule(self->origin)->odd == NULL || *period % 4 != 2) {
        return LIFE_OK;
    }
    life_watch *watch = NULL;
    life_cycle cycle = {0};
    life_status status = life_watch_create(self->origin, NULL, &watch, self->report);
    if (status == LIFE_OK) {
        status = life_watch_run(watch, (uint64_t)*period, &cycle, self->progress->monitor, self->report);
    }
    life_watch_free(watch);
    *period = cycle.found ? (int64_t)cycle.period : *period;
    return status;
}

// The cycle starts no sooner than its counts do, nor than an earlier search has got. It goes into the record
// only if it has been run through, since otherwise the period may be a multiple of the true one.
static life_status find_start(const measurer *self, int64_t period) {
    const int64_t earliest = int_clamp(life_get_info(self->origin).generation, INT64_MAX);
    const int64_t latest = self->counted - period;
    int64_t generation = max_i64(latest, earliest);
    while (generation > earliest && counts_repeat(self, generation - 1, period)) {
        generation--;
    }
    life_universe *ahead = NULL;
    life_status status = advance_to(self, self->origin, generation);
    status = status == LIFE_OK ? life_copy(self->origin, &ahead, self->report) : status;
    bool same = false;
    for (; status == LIFE_OK && !same && generation <= latest; generation += !same) {
        status = advance_to(self, self->origin, generation);
        status = status == LIFE_OK ? advance_to(self, ahead, generation + period) : status;
        status = status == LIFE_OK ? universes_agree(self->origin, ahead, &same, self->report) : status;
    }
    life_free(ahead);
    status = status == LIFE_OK && same ? shorten_period(self, &period) : status;
    self->measured->settles_at[self->target] = same ? generation : -1;
    self->measured->period[self->target] = same ? period : 0;
    return status;
}

// Counts in stretches that grow by half, and looks for a cycle after each. Marks that could not be dropped
// may yet change the live cells, so then it looks only at the end.
static life_status count_until_settled(measurer *self) {
    const life_measures *measured = self->measured;
    const int64_t last = measured->generations;
    const bool may_end_early = !rule_has_marks(universe_rule(self->universe));
    measured->settles_at[self->target] = -1;
    measured->period[self->target] = 0;
    life_status status = count_population(self, 0);
    while (status == LIFE_OK && measured->period[self->target] == 0 && self->counted < last) {
        int64_t end = self->counted + max_i64(self->counted / 2 / LEAST_STRETCH, 1) * LEAST_STRETCH;
        int64_t period = 0;
        status = count_until(self, may_end_early ? min_i64(end, last) : last);
        status = status == LIFE_OK
                     ? find_period(self, self->counted < last ? self->counted / LEAST_PERIODS_TO_LOOK : last,
                                   &period)
                     : status;
        status = status == LIFE_OK && period > 0 ? find_start(self, period) : status;
    }
    if (self->counted < last) {
        *in_row(self, measured->population, last) = LEFT_TO_REPEAT;
    }
    return status;
}

static life_status record_measures(life_universe *universe, const life_record *kept, int64_t target,
                                   run *progress, life_report *report) {
    life_universe *plain = NULL;
    life_options options = universe_options(universe);
    life_status status = life_copy_plain(universe, &plain, report);
    measurer self = {plain != NULL ? plain : universe, kept->measured, target, kept->fields, progress, report,
                     .budget = budget_of(&options)};
    life_allocator capped = budget_allocator(&self.budget);
    self.before = list_of(&capped, sizeof(kept_patch));
    status = status == LIFE_OK ? life_copy(self.universe, &self.origin, report) : status;
    status = status == LIFE_OK ? count_until_settled(&self) : status;
    list_free(&self.before);
    life_free(self.origin);
    life_free(plain);
    return status == LIFE_OK ? run_status_after(progress, NANOSECONDS_PER_PATCH) : status;
}

life_status record_in_universe(life_universe *universe, const life_record *kept, int64_t target,
                               run *progress, life_report *report) {
    universe_count_from_zero(universe);
    return kept->filmed != NULL ? record_film(universe, kept, target, progress, report)
                                : record_measures(universe, kept, target, progress, report);
}

life_status life_record_universe(life_universe *universe, const life_record *kept, int64_t target,
                                 const life_monitor *monitor, life_report *report) {
    run progress = run_of(monitor, &system_clock);
    life_status status = record_in_universe(universe, kept, target, &progress, report);
    return status == LIFE_OK ? repeat_settled(kept, target, 1, &progress) : status;
}
