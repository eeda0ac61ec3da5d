// Chooses which proof to try on one pattern, and when. A small one may simply come back, and most others
// burn out (settling.h). The rest run a generation at a time, and the proofs are tried at ever longer
// intervals. Populations only suggest which.
//
// Every limit is on work, which is counted in cells and never timed, so the verdict is the same on every
// machine.
#include <stdio.h>

#include "analysis/cycle.h"
#include "analysis/growth_verdict.h"
#include "analysis/hints.h"
#include "analysis/naming.h"
#include "analysis/settling.h"
#include "analysis/solo.h"
#include "base/report.h"
#include "life_analysis.h"
#include "universe/universe.h"

enum {
    FIRST_CHECK = 32,
    SHORT_PERIOD = 1024,          // of a gun or a puffer
    WORK_FOR_GUESSES = 50000000,  // what each kind of proof may spend beyond its share
    WORK_FOR_STRIDES = 2000000,   // how far the run in strides may go at first...
    LEAD_OF_STRIDES = 16,         // ...and later, so many times as far as the other has
    SHARES = 4,                   // that share is so small a part of the run's own work
    LONG_RUN = 8192,              // steady growth that is unproved after so many generations...
    MANY_PERIODS = 16,            // ...and so many of its periods is unlikely to be of a simple kind
};

// A failed proof can cost more than the whole run, so each kind has its own account.
typedef enum {
    PROOF_IN_STRIDES,
    PROOF_OF_LEVEL,
    PROOF_OF_CYCLE,
    PROOF_BY_REACH,
    PROOF_BY_ONE_RUN,
    PROOF_KINDS
} proof_kind;

typedef struct {
    analysis_context context;
    life_universe *start;  // the seed
    const life_identify_request *request;
    life_identity *result;
    list seed;         // of point: read only when it is needed
    list cells;        // of point
    list populations;  // of int32_t, for each generation so far
    list tally;
    ash_separator ash;
    strided_run strides;
    int64_t spent[PROOF_KINDS];  // the work that went on each
    bool is_last;                // the run ends here, so each kind has a try whatever it has spent
    bool ran_out_of_work;        // in one of the latest proofs
    bool is_obstructed;          // one of those found a source, but something may be in its way
} identify_state;

static int64_t age_of(const identify_state *state) { return (int64_t)state->populations.count - 1; }

static int64_t population_at(const identify_state *state, int64_t generation) {
    return ((const int32_t *)state->populations.items)[generation];
}

static bool is_unknown(const identify_state *state) { return state->result->verdict == LIFE_VERDICT_UNKNOWN; }

static points seed_of(identify_state *state) {
    return state->seed.count > 0 ? points_in(&state->seed)
                                 : context_read(&state->context, state->start, &state->seed);
}

static void conclude(identify_state *state, life_verdict verdict, int64_t generation, int64_t population,
                     cycle motion) {
    state->result->verdict = verdict;
    state->result->generation = generation;
    state->result->population = population;
    state->result->period = motion.period;
    state->result->dx = point_x(motion.shift);
    state->result->dy = point_y(motion.shift);
}

// ---- Sharing the work ----

static int64_t work_of_run(const identify_state *state) {
    int64_t work = state->context.work;
    for (int kind = 0; kind < PROOF_KINDS; kind++) {
        work -= state->spent[kind];
    }
    return work;
}

typedef struct {
    proof_kind kind;
    int64_t work_before;
} attempt;

static bool can_afford(const identify_state *state, proof_kind kind) {
    return state->is_last || state->spent[kind] <= work_of_run(state) / SHARES + WORK_FOR_GUESSES;
}

static attempt begin_attempt(identify_state *state, proof_kind kind, int64_t most_work) {
    context_limit_work(&state->context, most_work);
    attempt begun = {kind, state->context.work};
    return begun;
}

static void end_attempt(identify_state *state, attempt begun) {
    state->ran_out_of_work |= context_lift_limit(&state->context);
    state->spent[begun.kind] += state->context.work - begun.work_before;
}

// ---- Settling ----

static void report_objects(identify_state *state, const list *objects, settlement ash) {
    if (!state->request->locates_objects) {
        for (size_t i = 0; i < objects->count; i++) {
            tally_add(&state->context, &state->tally, ((const placed_object *)objects->items)[i].kind,
                      NO_SOUP);
        }
    } else if (ash.settled == 0) {
        give_with_cells(&state->context, objects, -ash.age);
    }
}

static void conclude_recurs(identify_state *state, cycle motion) {
    points seed = seed_of(state);
    conclude(state, LIFE_VERDICT_RECURS, 0, (int64_t)context_count(&state->context, seed), motion);
    periodic_object *whole =
        !state->request->locates_objects ? periodic_prove(&state->context, seed, motion.period) : NULL;
    if (whole != NULL) {
        snprintf(state->result->apgcode, LIFE_APGCODE_SIZE, "%s", apgcode_of(&state->context, whole));
    }
}

static void conclude_settled(identify_state *state, settlement ash) {
    const list *objects = &state->ash.objects;
    cycle motion = cycle_of_objects(objects);
    state->result->collision_ahead = state->result->is_beyond_proof = false;
    report_objects(state, objects, ash);
    if (ash.settled == 0 && motion.period > 0) {
        conclude_recurs(state, motion);
    } else {
        conclude(state, LIFE_VERDICT_SETTLES, ash.settled,
                 (int64_t)placed_population(objects, ash.settled - ash.age), motion);
    }
}

static void try_strides(identify_state *state) {
    attempt begun = begin_attempt(state, PROOF_IN_STRIDES, 0);
    settlement ash =
        settle_in_strides(&state->strides, WORK_FOR_STRIDES + LEAD_OF_STRIDES * work_of_run(state));
    end_attempt(state, begun);
    if (ash.is_proved) {
        conclude_settled(state, ash);
    }
}

static bool try_ash(identify_state *state, points cells, proof_kind kind, int64_t max_period,
                    int64_t most_work) {
    attempt begun = begin_attempt(state, kind, most_work);
    bool settled = ash_separate(&state->ash, cells, ASH_THOROUGH, max_period);
    end_attempt(state, begun);
    if (settled) {
        conclude_settled(state, settlement_of(&state->ash, state->start, &state->populations));
    }
    return settled;
}

// The population has a period. A cycle is quick to prove, even if it is too large to take apart.
static void try_cycle(identify_state *state, points cells, int64_t population_period) {
    analysis_context *context = &state->context;
    int64_t most_work = state->request->work;
    attempt begun = begin_attempt(state, PROOF_OF_CYCLE, most_work);
    large_cycle found = cycle_find(context, cells, PERIODS_OF_SYMMETRY * population_period);
    end_attempt(state, begun);
    int64_t period = found.motion.period;
    int64_t max_period = period > 0 ? period : max_i64(age_of(state) / 4, population_period);
    most_work /= period * (int64_t)cells.count > PERIODIC_MAX_CELLS ? SHARES : 1;
    if (!try_ash(state, cells, PROOF_OF_CYCLE, max_period + QUICK_MAX_PERIOD, most_work) && period > 0) {
        int64_t start = cycle_start(context, seed_of(state), age_of(state), &found);
        cycle motion = cycle_with_objects(found.motion, &found.parts.bystanders);
        conclude(state, start == 0 && motion.period > 0 ? LIFE_VERDICT_RECURS : LIFE_VERDICT_SETTLES, start,
                 population_at(state, start), motion);
    }
    growth_free(&found.parts);
}

// ---- Growing ----

static void conclude_grows(identify_state *state, const growth_proof *proof, int64_t multiple) {
    growth_conclude(&state->context, seed_of(state), age_of(state), multiple, proof, state->result);
    state->result->population = population_at(state, state->result->generation);
    if (!growth_has_trail(proof) && !state->request->locates_objects) {
        growth_tally_output(&state->context, proof, state->result->period, &state->tally);
    }
}

// Does nothing once there is a verdict.
static void try_choice(identify_state *state, points cells, source_limits limits, source_choice choice) {
    if (!is_unknown(state)) {
        return;
    }
    bool is_by_reach = choice == CHOOSE_EACH_CLUSTER || choice == CHOOSE_ALL_CLUSTERS;
    int64_t most_work =
        limits.takes_long_outputs ? state->request->work / (is_by_reach ? SHARES : 1) : WORK_FOR_GUESSES;
    attempt begun = begin_attempt(state, is_by_reach ? PROOF_BY_REACH : PROOF_BY_ONE_RUN, most_work);
    growth_request request = {limits, 2 * LIFE_ANALYSIS_MAX_SIDE, choice};
    growth_proof proof;
    bool is_proved = growth_prove(&state->context, cells, &request, &proof);
    end_attempt(state, begun);
    state->is_obstructed |= proof.is_obstructed;
    if (is_proved && growth_has_trail(&proof) && !limits.takes_long_outputs) {
        limits.takes_long_outputs = true;  // what passed for a trail may be a stream of those
        try_choice(state, cells, limits, CHOOSE_WHAT_RECURS);
    }
    if (is_proved && is_unknown(state)) {
        conclude_grows(state, &proof, limits.multiple);
    }
    growth_free(&proof);
}

// A quick search for small sources comes first, since it tells them from whatever only stands by. The full
// search comes last, and only when the quick one had no fair chance, or has long been failing.
static void try_growth(identify_state *state, points cells, int64_t population_period) {
    source_limits limits = {
        .multiple = PERIODS_OF_SYMMETRY * population_period,
        .max_period = SHORT_PERIOD,
        // No period is tried that is over twice the run so far, so a true source will about treble at most.
        .max_population = 4 * cells.count + LIFE_CENSUS_MAX_POPULATION,
        .effort = ASH_THOROUGH,
    };
    bool can_search = can_afford(state, PROOF_BY_REACH);
    if (can_search) {
        try_choice(state, cells, limits, CHOOSE_EACH_CLUSTER);
        try_choice(state, cells, limits, CHOOSE_ALL_CLUSTERS);
    }
    bool is_worth_more = state->ran_out_of_work || limits.multiple > SHORT_PERIOD ||
                         (age_of(state) > LONG_RUN && age_of(state) >= MANY_PERIODS * population_period);
    limits.max_period = limits.multiple;
    limits.takes_long_outputs = true;
    if (can_afford(state, PROOF_BY_ONE_RUN)) {
        try_choice(state, cells, limits, CHOOSE_WHAT_RECURS);
        limits.takes_short_trails = true;
        try_choice(state, cells, limits, CHOOSE_EVERYTHING);
    }
    if (can_search && is_worth_more) {
        try_choice(state, cells, limits, CHOOSE_EACH_CLUSTER);
        try_choice(state, cells, limits, CHOOSE_ALL_CLUSTERS);
    }
}

// ---- Choosing a proof ----

static void try_proofs(identify_state *state, points cells) {
    int64_t age = age_of(state);
    int64_t population_period = find_population_period(&state->populations);
    int64_t gain = population_at(state, age) - population_at(state, age - population_period);
    bool settled = ash_separate(&state->ash, cells, ASH_QUICK, QUICK_MAX_PERIOD);
    state->result->collision_ahead = !settled && state->ash.unresolved.count == 0;
    state->ran_out_of_work = state->is_obstructed = false;
    if (settled) {
        conclude_settled(state, settlement_of(&state->ash, state->start, &state->populations));
    } else if (gain > 0) {
        try_growth(state, cells, population_period);
    } else if (gain == 0 && population_period > 0 && can_afford(state, PROOF_OF_CYCLE)) {
        try_cycle(state, cells, population_period);
    } else if (population_period == 0 && can_afford(state, PROOF_OF_LEVEL) &&
               population_is_level(&state->populations)) {
        // This is a weak hint: a huge gun has a level population too.
        try_ash(state, cells, PROOF_OF_LEVEL, age / 4 + QUICK_MAX_PERIOD, state->request->work / SHARES);
    }
    if (is_unknown(state)) {
        try_strides(state);
    }
    state->result->is_beyond_proof = is_unknown(state) && gain > 0 && age > LONG_RUN &&
                                     age >= MANY_PERIODS * population_period && !state->is_obstructed;
}

static void check_recurrence(identify_state *state, points cells) {
    points seed = seed_of(state);
    if (context_ok(&state->context) && points_alike(seed, cells)) {
        conclude_recurs(state, (cycle){.period = age_of(state), .shift = cells.items[0] - seed.items[0]});
        if (ash_separate(&state->ash, seed, ASH_THOROUGH, age_of(state))) {
            report_objects(state, &state->ash.objects, (settlement){.is_proved = true});
        }
    }
}

// Notes the population, and says whether the run goes on.
static bool record(identify_state *state, size_t population) {
    int32_t count = (int32_t)population;
    context_append(&state->context, &state->populations, &count);
    if (context_ok(&state->context)) {
        life_verdict verdict =
            population > LIFE_ANALYSIS_MAX_POPULATION ? LIFE_VERDICT_TOO_BIG : LIFE_VERDICT_UNKNOWN;
        conclude(state, population == 0 ? LIFE_VERDICT_SETTLES : verdict, age_of(state), count, (cycle){0});
        state->context.progress = max_i64(state->context.progress, age_of(state));
    }
    return context_ok(&state->context) && is_unknown(state);
}

static void run_each_generation(identify_state *state) {
    const life_identify_request *request = state->request;
    analysis_context *context = &state->context;
    life_universe *runner = context_copy(context, state->start);
    int64_t next_check = min_i64(FIRST_CHECK, request->generations);
    const size_t first_population = context_population(context, runner);
    size_t population = first_population;
    for (bool going = record(state, population); going;) {
        int64_t age = age_of(state);
        state->is_last =
            age >= request->generations || (request->work > 0 && work_of_run(state) >= request->work);
        bool is_comparable = age % context->background_period == 0;
        if (is_comparable && age > 0 && population == first_population) {
            check_recurrence(state, context_read(context, runner, &state->cells));
        }
        if (is_comparable && is_unknown(state) && (age >= next_check || state->is_last)) {
            next_check = age + age / 8 + FIRST_CHECK / 2 + 1;
            try_proofs(state, context_read(context, runner, &state->cells));
        }
        going = is_unknown(state) && !state->is_last;
        if (going) {
            context_step_on(context, runner, age);
            context->work += WORK_PER_GENERATION;
            population = context_population(context, runner);
            going = record(state, population);
        }
    }
    life_free(runner);
}

// ---- The whole ----

static void try_at_once(identify_state *state, bool is_small) {
    int64_t max_period = min_i64(QUICK_MAX_PERIOD, state->request->generations);
    periodic_object *whole = is_small ? periodic_prove(&state->context, seed_of(state), max_period) : NULL;
    if (whole != NULL) {
        placed_object placed = placed_at(whole, seed_of(state).items[0], 0);
        report_objects(state, &(list){.count = 1, .items = &placed}, (settlement){.is_proved = true});
        conclude_recurs(state, (cycle){whole->period, whole->shift});
    } else if (state->request->locates_objects &&
               ash_separate(&state->ash, seed_of(state), ASH_QUICK, QUICK_MAX_PERIOD)) {
        conclude_settled(state, (settlement){.is_proved = true});
    } else {
        try_strides(state);
    }
}

// Works on a copy of the cells near (0, 0), unless they are too many or too far apart to list.
static void examine(identify_state *state, life_universe *source) {
    analysis_context *context = &state->context;
    life_int population = life_int_of(0);
    life_box box = {.empty = true};
    context->status = life_population(source, &population, context->report);
    context->status = context_ok(context) ? life_bounds(source, &box, context->report) : context->status;
    bool fits = int_compare(population, life_int_of(LIFE_ANALYSIS_MAX_POPULATION)) <= 0 &&
                box_fits_square(&box, LIFE_ANALYSIS_MAX_SIDE);
    state->result->verdict = fits ? LIFE_VERDICT_UNKNOWN : LIFE_VERDICT_TOO_BIG;
    if (fits && !box.empty && context_ok(context)) {
        life_transform home = {.dx = int_negate(box.left), .dy = int_negate(box.top)};
        life_set_phase(state->start, context->phase);
        context->status = life_place(state->start, source, &home, context->report);
        try_at_once(state, box_fits_square(&box, SOLO_MOST_ACROSS));
    }
    if (is_unknown(state)) {
        run_each_generation(state);
    }
}

static life_status check_request(const life_universe *universe, const life_identify_request *request,
                                 life_report *report) {
    life_status status = LIFE_OK;
    if (request->generations < 0 || request->work < 0) {
        status =
            report_error(report, LIFE_BAD_ARGUMENT, 0, "a limit on generations or work cannot be negative");
    } else if (request->generations > LIFE_ANALYSIS_MAX_GENERATIONS) {
        status = report_error(report, LIFE_TOO_BIG, 0, "identify runs for at most 10^8 generations");
    } else if (!rule_has_objects(universe_rule(universe))) {
        status = report_error(
            report, LIFE_BAD_RULE, 0,
            "objects are separated only in one rule of two states or Generations, at a range of 1");
    }
    return status;
}

static life_status identify(life_universe *universe, const life_identify_request *request, life_identity *out,
                            const life_object_sink *objects, const life_monitor *monitor,
                            life_report *report) {
    if (check_request(universe, request, NULL) != LIFE_OK) {
        return check_request(universe, request, report);
    }
    *out = (life_identity){0};
    identify_state state = {.request = request, .result = out};
    analysis_context *context = &state.context;
    life_options options = universe_options(universe);
    context_open(context, universe_rule(universe), universe_phase(universe), &options, report);
    context->monitor = monitor;
    context->sink = objects;
    state.start = context_universe(context);
    state.seed = state.cells = list_of(context->allocator, sizeof(point));
    state.populations = list_of(context->allocator, sizeof(int32_t));
    state.tally = list_of(context->allocator, sizeof(periodic_object *));
    state.ash = ash_of(context);
    state.strides = (strided_run){&state.ash, state.start, .limits = request};
    if (context_ok(context)) {
        examine(&state, universe);
    }
    tally_give(context, &state.tally);
    strided_run_free(&state.strides);
    ash_free(&state.ash);
    list_free(&state.seed);
    list_free(&state.cells);
    list_free(&state.populations);
    list_free(&state.tally);
    life_free(state.start);
    periodic_forget_all(&context->memo);
    context_close(context);
    return context->status;
}

life_status life_identify(life_universe *universe, const life_identify_request *request, life_identity *out,
                          const life_object_sink *objects, const life_monitor *monitor, life_report *report) {
    life_universe *plain = NULL;
    life_status status = life_copy_plain(universe, &plain, report);
    status = status == LIFE_OK
                 ? identify(plain != NULL ? plain : universe, request, out, objects, monitor, report)
                 : status;
    life_free(plain);
    return status;
}
