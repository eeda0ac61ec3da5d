// LIFE_ENGINE_AUTO on the plane: run in turns, and move the cells to whichever engine is faster.
//
// The tiles engine is quick from the first generation, and its pace is easy to foresee. HashLife starts
// slowly, and then either learns the pattern and races away, or never does. So the cells start on tiles, and
// HashLife is given trials. Each has an allowance: it ends once it is that far behind where tiles would be,
// counting the moves there and back. All that the trials lose is a small share of the time that tiles would
// need for the whole run, unless the cells looked promising as they were written.
#include "base/integer.h"
#include "base/key_map.h"
#include "cells/rectangle.h"
#include "universe/state.h"

static const double FIRST_TURN_SECONDS = 0.00025;
static const double FOR_EVER = 1e9;
static const double RISKED_SHARE = 0.15;  // of the whole run's time, that all the trials together may lose
static const double EARNED_SHARE = 0.1;   // more, of the time run, so that one early loss is not final
static const double LEAST_ALLOWANCE_SECONDS = 0.004;         // a short run may risk up to half its time
static const double LARGEST_FIRST_ALLOWANCE_SECONDS = 0.25;  // later ones may be as large as the time so far
static const double PROMISING_ALLOWANCE_SECONDS = 0.5;       // more, if the cells looked promising
static const double REST_AFTER_TRIAL = 4;                    // times the trial
static const double MOVES_PER_ALLOWANCE = 4;  // at least: two to make, and as long again for the trial
// A pattern that has just grown or shrunk will probably go on to, so the forecast is scaled, within reason.
static const double LEAST_TREND = 0.125;
static const double MOST_TREND = 10;
static const double LOSSES_TO_COME = 6;  // of cells, each as large as the one since the last review
static const double LEAST_GENERATIONS_FOR_TRIAL = 256;
static const size_t MOST_UNTIMED_BYTES = 1 << 16;
// On scattered spaceships, a short step costs HashLife as much as a long one.
static const double LEAST_GENERATIONS_TO_TRUST_PROMISE = 2048;
// HashLife's steps double in length, and count only when they end, so it has done more than it has shown.
static const double HASHLIFE_HEAD_START = 1.5;
// Rough costs in seconds, for what has not been measured.
static const double TILES_SECONDS_PER_CELL = 3e-10;
static const double MOVING_SECONDS_PER_CELL = 4e-9;
static const double MOVING_SECONDS_AT_LEAST = 2e-5;

// ---- Timing the engines ----

static double smaller(double a, double b) { return a < b ? a : b; }
static double larger(double a, double b) { return a > b ? a : b; }

static double rough_population(life_universe *universe) {
    life_int population = {{0}};
    return life_occupied(universe, &population, NULL) == LIFE_OK ? int_to_double(population) : 1e300;
}

static double moving_time(double population) {
    return MOVING_SECONDS_AT_LEAST + population * MOVING_SECONDS_PER_CELL;
}

static double allowance_for(const autopilot *pilot, double time_left_on_tiles) {
    double whole_run = pilot->total_time + time_left_on_tiles;
    double earned = EARNED_SHARE * (pilot->total_time - pilot->lost_time);
    double affordable = larger(RISKED_SHARE * whole_run, LEAST_ALLOWANCE_SECONDS) + earned - pilot->lost_time;
    double largest = larger(LARGEST_FIRST_ALLOWANCE_SECONDS, pilot->total_time);
    return smaller(smaller(affordable, largest), time_left_on_tiles / 2);
}

static void begin_measuring(autopilot *pilot, double length) {
    pilot->time = 0;
    pilot->generations = 0;
    pilot->review_at = larger(length, FIRST_TURN_SECONDS);
}

static bool begin_move(life_universe *universe, double time_allowed, double first_turn) {
    life_engine kind = universe->engine->kind == LIFE_ENGINE_TILES ? LIFE_ENGINE_HASHLIFE : LIFE_ENGINE_TILES;
    const engine_table *other = engine_best_suited(kind, universe->context.rule, &universe->context.grid);
    universe->pilot.move_time = 0;
    universe->pilot.move_time_allowed = time_allowed;
    universe->pilot.turn_after_move = first_turn;
    return universe_begin_move(universe, other) == LIFE_OK;
}

// How much slower than now the rest of a run on tiles may be. A growing pattern's work is taken to rise at
// most in proportion to the generation. A shrinking pattern is chaos dying down, which tiles will soon find
// easy, and HashLife finds hardest now.
static double trend_of(const autopilot *pilot, double population, double remaining) {
    double most = smaller(MOST_TREND, 1 + remaining / (2 * larger(pilot->generations, 1)));
    double growth = population / larger(pilot->population, 1);
    return growth > 1 ? smaller(growth, most) : larger(1 - LOSSES_TO_COME * (1 - growth), LEAST_TREND);
}

static void review_tiles(life_universe *universe, double remaining) {
    autopilot *pilot = &universe->pilot;
    double population = rough_population(universe);
    double trend = trend_of(pilot, population, remaining);
    pilot->population = population;
    pilot->tiles_rate = larger(pilot->generations, 1) / pilot->time;
    double time_left = trend * remaining / pilot->tiles_rate;
    bool trusts_promise = pilot->is_promising && remaining >= LEAST_GENERATIONS_TO_TRUST_PROMISE;
    pilot->allowance = trusts_promise ? time_left / 2 : allowance_for(pilot, time_left);
    begin_measuring(pilot, pilot->total_time / 2);
    double time_to_move = pilot->allowance / MOVES_PER_ALLOWANCE;
    if (remaining >= LEAST_GENERATIONS_FOR_TRIAL &&
        time_to_move > larger(moving_time(population), pilot->move_time)) {
        begin_move(universe, time_to_move, FIRST_TURN_SECONDS);
    }
}

static void review_hashlife(life_universe *universe, double remaining) {
    autopilot *pilot = &universe->pilot;
    bool came_from_tiles = pilot->tiles_rate > 0;
    pilot->population = rough_population(universe);
    double tiles_rate =
        came_from_tiles
            ? pilot->tiles_rate
            : 1 / ((pilot->population + 100) * TILES_SECONDS_PER_CELL * universe->context.rule->cost);
    double done = HASHLIFE_HEAD_START * larger(pilot->generations, 1);
    // Many short calls, as from a player, are taken to go on for as long again.
    double ahead = larger(remaining, pilot->generations);
    bool trusts_promise = pilot->is_promising && remaining >= LEAST_GENERATIONS_FOR_TRIAL;
    double first_allowance =
        allowance_for(pilot, ahead / tiles_rate) + trusts_promise * PROMISING_ALLOWANCE_SECONDS;
    double allowance = came_from_tiles ? pilot->allowance - 2 * pilot->move_time : first_allowance;
    double behind = pilot->time - done / tiles_rate;
    bool worth_moving =
        behind * smaller(ahead / done, 1) > moving_time(pilot->population) && !pilot->ran_out_of_memory;
    pilot->review_at = pilot->time + larger(allowance - behind, pilot->time / 8);
    if (behind > allowance && worth_moving) {
        pilot->lost_time += pilot->time - pilot->generations / tiles_rate;
        pilot->review_at = 2 * pilot->time;
        pilot->is_promising = false;
        // Cells that have never been on tiles may be spread over any number of them.
        begin_move(universe, came_from_tiles ? FOR_EVER : pilot->time / 4, REST_AFTER_TRIAL * pilot->time);
    }
}

// Whether the move ends or is given up, the run goes on, unless the old engine has run out of memory.
static life_status take_moving_turn(life_universe *universe, run *progress) {
    autopilot *pilot = &universe->pilot;
    double start = run_processor_time(progress);
    progress->turn_ends = run_elapsed_time(progress) + pilot->move_time_allowed - pilot->move_time;
    life_status status = universe_go_on_moving(universe, progress);
    double time = run_processor_time(progress) - start;
    pilot->move_time += time;
    pilot->lost_time += time;
    pilot->total_time += time;
    if (status == LIFE_OK) {
        begin_measuring(pilot, pilot->turn_after_move);
    } else if (status == LIFE_STOPPED && !progress->stopped && pilot->move_time < pilot->move_time_allowed) {
        status = LIFE_OK;
    } else if (!progress->stopped) {
        universe_edit(universe);
        status = pilot->ran_out_of_memory ? LIFE_NO_MEMORY : LIFE_OK;
    }
    return status;
}

static life_status take_turn(life_universe *universe, run *progress) {
    autopilot *pilot = &universe->pilot;
    life_int before = progress->remaining;
    double start = run_processor_time(progress);
    progress->turn_ends =
        run_elapsed_time(progress) + larger(pilot->review_at, FIRST_TURN_SECONDS) - pilot->time;
    life_status status = universe->engine->advance(universe->state, progress);
    double time = run_processor_time(progress) - start;
    double generations = int_to_double(int_subtract(before, progress->remaining));
    pilot->time += time;
    pilot->total_time += time;
    pilot->generations += generations;
    pilot->ran_out_of_memory = pilot->ran_out_of_memory && generations == 0;
    if (status == LIFE_NO_MEMORY && !pilot->ran_out_of_memory) {
        // What one engine cannot fit, the other may.
        pilot->ran_out_of_memory = true;
        status = begin_move(universe, FOR_EVER, REST_AFTER_TRIAL * pilot->total_time) ? LIFE_OK : status;
    }
    return status == LIFE_STOPPED && !progress->stopped ? LIFE_OK : status;
}

// Reading a thread's clock takes longer than a few steps of a few tiles, which could lead to no trial anyway.
static bool is_worth_timing(const life_universe *universe, const run *progress) {
    return universe->engine != &tiles_engine || universe->move.engine != NULL ||
           universe->context.budget.used > MOST_UNTIMED_BYTES ||
           (double)run_few_remaining(progress) >= LEAST_GENERATIONS_FOR_TRIAL;
}

life_status autopilot_advance(life_universe *universe, run *progress) {
    autopilot *pilot = &universe->pilot;
    life_status status = LIFE_OK;
    if (!is_worth_timing(universe, progress)) {
        status = universe->engine->advance(universe->state, progress);
        status = status == LIFE_NO_MEMORY ? LIFE_OK : status;  // the turns below may find room on HashLife
    }
    if (pilot->total_time == 0 && !int_is_zero(progress->remaining)) {
        pilot->population = rough_population(universe);
    }
    while (status == LIFE_OK && !int_is_zero(progress->remaining)) {
        if (universe->move.engine != NULL) {
            status = take_moving_turn(universe, progress);
        } else if (pilot->time < larger(pilot->review_at, FIRST_TURN_SECONDS)) {
            status = take_turn(universe, progress);
        } else if (universe->engine->kind == LIFE_ENGINE_TILES) {
            review_tiles(universe, int_to_double(progress->remaining) + (double)progress->later);
        } else {
            review_hashlife(universe, int_to_double(progress->remaining) + (double)progress->later);
        }
    }
    return status;
}

// ---- Looking at cells as they are written ----
//
// Before any has been stepped, they are looked at once there are enough to judge by, and again each time that
// they have doubled. A few shapes many times over, such as many spaceships, are promising for HashLife,
// unless they are still, which tiles find as easy. If whole tiles repeat too, as in a long line or a lattice,
// or are nearly empty, the cells move at once: writing the rest could cost tiles more than the run costs
// HashLife.

enum {
    LEAST_BYTES = 1 << 19,
    MOST_KINDS = 1024,
    LEAST_PATCHES_PER_KIND = 8,
    STILL_GENERATIONS = 4,
    MOST_BYTES_PER_CELL = 1024,
};

// What makes two patches one kind: the same shape anywhere in them, the same cells, or the same cells at the
// same place on the plane.
typedef enum { SAME_SHAPE, SAME_PATCH, SAME_PLACE } likeness;

typedef struct {
    likeness by;
    key_map kinds;
    size_t patches;
} patch_kinds;

static key_entry kind_of(const patch *cells, likeness by) {
    const rectangle unmoved = {0};
    rectangle live = by == SAME_SHAPE ? bitmap_bounds(&cells->bits, 0, 0) : unmoved;
    key_entry kind = {.second = by == SAME_PLACE ? split_mix(cells->x.words[0], cells->y.words[0]) : 0};
    for (int64_t y = 0; y < cells->bits.height; y++) {
        kind.first += split_mix(bitmap_word(&cells->bits, live.left, live.top + y), (uint64_t)y);
    }
    return kind;
}

static life_status count_patch(void *context, const patch *cells) {
    patch_kinds *job = context;
    key_entry kind = kind_of(cells, job->by);
    if (key_map_get(&job->kinds, kind) == 0) {
        key_map_put(&job->kinds, kind, 1);
    }
    job->patches++;
    bool is_varied = job->by != SAME_PLACE && job->kinds.count > MOST_KINDS;
    return job->kinds.failed || is_varied ? LIFE_STOPPED : LIFE_OK;
}

static bool count_all(const life_universe *universe, void *state, patch_kinds *job) {
    return universe->engine->visit(state, &(patch_visitor){count_patch, job}) == LIFE_OK;
}

static bool has_few_kinds(const life_universe *universe, likeness by) {
    patch_kinds job = {by, {.allocator = &universe->context.allocator}, 0};
    bool has_few =
        count_all(universe, universe->state, &job) && job.patches > LEAST_PATCHES_PER_KIND * job.kinds.count;
    key_map_free(&job.kinds);
    return has_few;
}

// Whether over a quarter of the patches change within a few generations. A copy is stepped, and any patch
// that it has in common with the original adds no new kind.
static bool is_active(const life_universe *universe) {
    const engine_table *engine = universe->engine;
    patch_kinds job = {SAME_PLACE, {.allocator = &universe->context.allocator}, 0};
    run progress = run_of(NULL, &system_clock);
    progress.remaining = life_int_of(STILL_GENERATIONS);
    progress.phase = universe->phase;
    void *later = engine->copy(universe->state, &universe->context);
    bool is_known = later != NULL && engine->advance(later, &progress) == LIFE_OK &&
                    count_all(universe, universe->state, &job);
    size_t before = job.patches;
    is_known = is_known && count_all(universe, later, &job);
    size_t unchanged = job.patches - job.kinds.count;
    if (later != NULL) {
        engine->destroy(later);
    }
    key_map_free(&job.kinds);
    return is_known && unchanged < before - before / 4;
}

// The byte engine spends a large tile on each small object.
static bool is_wasteful(life_universe *universe) {
    life_int population = {{0}};
    return universe->engine->population(universe->state, &population) == LIFE_OK &&
           (double)universe->context.budget.used > MOST_BYTES_PER_CELL * int_to_double(population);
}

static bool is_due(const life_universe *universe) {
    size_t bytes = universe->context.budget.used;
    return bytes >= LEAST_BYTES && bytes >= universe->pilot.next_look_bytes &&
           universe->pilot.total_time == 0 && universe->engine->kind == LIFE_ENGINE_TILES &&
           universe_may_change_engine(universe);
}

void autopilot_look_at_cells(life_universe *universe) {
    if (!is_due(universe)) {
        return;
    }
    autopilot *pilot = &universe->pilot;
    bool is_repetitive = has_few_kinds(universe, SAME_SHAPE);
    pilot->next_look_bytes = is_repetitive ? SIZE_MAX : 2 * universe->context.budget.used;
    pilot->is_promising = is_repetitive && is_active(universe);
    bool may_be_thin =
        pilot->is_promising || rule_has_marks(universe->context.rule);  // as a circuit's marks are
    if ((may_be_thin && is_wasteful(universe)) ||
        (pilot->is_promising && has_few_kinds(universe, SAME_PATCH))) {
        universe_change_engine(universe, &hashlife_engine);
    }
}
