#include "universe/autopilot.h"

#include "universe/engine_change.h"
#include "universe/engine_choice.h"

static const double FIRST_TURN_SECONDS = 0.00025;
static const double FOR_EVER = 1e9;
static const double STAKED_SHARE = 0.15;
static const double EARNED_SHARE = 0.1;           // of the time run, so that one early loss is not final
static const double LEAST_STAKE_SECONDS = 0.004;  // a short run may stake up to half its time
static const double LARGEST_FIRST_STAKE_SECONDS = 0.25;  // later ones may be as large as the time so far
static const double STAKE_ON_PROMISE_SECONDS = 0.5;      // on cells that first_look.h has moved
static const double REST_AFTER_TRIAL = 4;                // times the trial
static const double MOVES_PER_STAKE = 4;  // at least: two to make, and as long again for the trial
// A pattern that has just grown or shrunk will probably go on to, so the forecast is scaled, within reason.
static const double LEAST_TREND = 0.125;
static const double MOST_TREND = 10;
static const double LOSSES_TO_COME = 6;  // like the last one
static const double LEAST_GENERATIONS_FOR_TRIAL = 256;
// On scattered spaceships, a short step costs HashLife as much as a long one.
static const double LEAST_GENERATIONS_FOR_BOLD_TRIAL = 2048;
// A doubling step counts only when it ends, so HashLife has always done more than it has shown.
static const double HASHLIFE_HEAD_START = 1.5;
// Rough costs in seconds, for what has not been measured.
static const double TILES_SECONDS_PER_CELL = 3e-10;
static const double MOVING_SECONDS_PER_CELL = 4e-9;
static const double MOVING_SECONDS_AT_LEAST = 2e-5;

static double smaller(double a, double b) { return a < b ? a : b; }
static double larger(double a, double b) { return a > b ? a : b; }

static double rough_population(life_universe *universe) {
    life_int population = {{0}};
    return life_population(universe, &population, NULL) == LIFE_OK ? int_to_double(population) : 1e300;
}

static double moving_time(double population) {
    return MOVING_SECONDS_AT_LEAST + population * MOVING_SECONDS_PER_CELL;
}

static double stake_for(const autopilot *pilot, double time_left_on_tiles) {
    double whole_run = pilot->total_time + time_left_on_tiles;
    double earned = EARNED_SHARE * (pilot->total_time - pilot->lost_time);
    double affordable = larger(STAKED_SHARE * whole_run, LEAST_STAKE_SECONDS) + earned - pilot->lost_time;
    double largest = larger(LARGEST_FIRST_STAKE_SECONDS, pilot->total_time);
    return smaller(smaller(affordable, largest), time_left_on_tiles / 2);
}

static void begin_measuring(autopilot *pilot, double length) {
    pilot->time = 0;
    pilot->generations = 0;
    pilot->review_at = larger(length, FIRST_TURN_SECONDS);
}

static bool begin_move(life_universe *universe, double time_allowed, double first_turn) {
    life_engine kind = universe->engine->kind == LIFE_ENGINE_TILES ? LIFE_ENGINE_HASHLIFE : LIFE_ENGINE_TILES;
    const engine_table *other = engine_most_willing(kind, universe->context.rule, &universe->context.grid);
    universe->pilot.move_time = 0;
    universe->pilot.move_time_allowed = time_allowed;
    universe->pilot.turn_after_move = first_turn;
    return universe_begin_move(universe, other) == LIFE_OK;
}

// How much slower than now the rest of a run may be. Growing work at worst keeps step with the generation.
// A shrinking pattern is chaos dying down, which tiles will soon find easy, and HashLife finds hardest now.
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
    bool is_bold = pilot->is_promising && remaining >= LEAST_GENERATIONS_FOR_BOLD_TRIAL;
    pilot->stake = is_bold ? time_left / 2 : stake_for(pilot, time_left);
    begin_measuring(pilot, pilot->total_time / 2);
    double time_to_move = pilot->stake / MOVES_PER_STAKE;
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
    bool is_bold = pilot->is_promising && remaining >= LEAST_GENERATIONS_FOR_TRIAL;
    double first_stake = stake_for(pilot, ahead / tiles_rate) + is_bold * STAKE_ON_PROMISE_SECONDS;
    double stake = came_from_tiles ? pilot->stake - 2 * pilot->move_time : first_stake;
    double behind = pilot->time - done / tiles_rate;
    bool worth_moving = behind * smaller(ahead / done, 1) > moving_time(pilot->population) && !pilot->fled;
    pilot->review_at = pilot->time + larger(stake - behind, pilot->time / 8);
    if (behind > stake && worth_moving) {
        pilot->lost_time += pilot->time - pilot->generations / tiles_rate;
        pilot->review_at = 2 * pilot->time;
        pilot->is_promising = false;
        // Cells that have never been on tiles may be spread over any number of them.
        begin_move(universe, came_from_tiles ? FOR_EVER : pilot->time / 4, REST_AFTER_TRIAL * pilot->time);
    }
}

// Whether the move ends or is given up, the run goes on, unless there is nowhere left to run.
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
        status = pilot->fled ? LIFE_NO_MEMORY : LIFE_OK;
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
    pilot->fled = pilot->fled && generations == 0;
    if (status == LIFE_NO_MEMORY && !pilot->fled) {
        // What one engine cannot fit, the other may.
        pilot->fled = true;
        status = begin_move(universe, FOR_EVER, REST_AFTER_TRIAL * pilot->total_time) ? LIFE_OK : status;
    }
    return status == LIFE_STOPPED && !progress->stopped ? LIFE_OK : status;
}

life_status autopilot_advance(life_universe *universe, run *progress) {
    autopilot *pilot = &universe->pilot;
    life_status status = LIFE_OK;
    if (pilot->total_time == 0) {
        pilot->population = rough_population(universe);
    }
    while (status == LIFE_OK && !int_is_zero(progress->remaining)) {
        if (universe->move.engine != NULL) {
            status = take_moving_turn(universe, progress);
        } else if (pilot->time < larger(pilot->review_at, FIRST_TURN_SECONDS)) {
            status = take_turn(universe, progress);
        } else if (universe->engine->kind == LIFE_ENGINE_TILES) {
            review_tiles(universe, int_to_double(progress->remaining));
        } else {
            review_hashlife(universe, int_to_double(progress->remaining));
        }
    }
    return status;
}
