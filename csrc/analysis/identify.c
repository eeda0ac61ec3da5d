// Runs one pattern a generation at a time, and tries the proofs at ever longer intervals. Populations only
// suggest which proof to try.
#include <stdio.h>
#include <stdlib.h>

#include "analysis/completion.h"
#include "analysis/growth.h"
#include "analysis/naming.h"
#include "base/report.h"
#include "life_analysis.h"
#include "universe/universe.h"

enum {
    FIRST_CHECK = 32,
    QUICK_MAX_PERIOD = 64,
    SHORT_PERIOD = 1024,          // of a gun or a puffer
    LEVEL_PARTS = 1000,           // a mean population is level if it changes by less than one part in so many
    WORK_FOR_GUESSES = 50000000,  // what proofs that may well fail are allowed, beyond their share
};

typedef struct {
    analysis_context context;
    life_universe *universe;
    const life_identify_request *request;
    life_identity *result;
    list seed;         // of point
    list cells;        // of point
    list populations;  // of int32_t, for each generation so far
    list tally;
    ash_separator ash;
    int64_t guessed;      // the work that went on proofs which only a level population suggested
    int64_t growth_work;  // and on proofs of growth
} identify_state;

// A pattern comes back after a period, moved by a shift. The period is 0 if it does not.
typedef struct {
    int64_t period;
    point shift;
} cycle;

static int64_t age_of(const identify_state *state) { return (int64_t)state->populations.count - 1; }

static int64_t population_at(const identify_state *state, int64_t generation) {
    return ((const int32_t *)state->populations.items)[generation];
}

static void conclude(identify_state *state, life_verdict verdict, int64_t generation, cycle motion) {
    state->result->verdict = verdict;
    state->result->generation = generation;
    state->result->population = population_at(state, generation);
    state->result->period = motion.period;
    state->result->dx = point_x(motion.shift);
    state->result->dy = point_y(motion.shift);
}

// ---- Settling ----

static int64_t ash_population(const identify_state *state, int64_t generation) {
    return (int64_t)placed_population(&state->ash.objects, generation - age_of(state));
}

// Runs the ash backwards, to just after the last generation at which the pattern differs from it.
static int64_t settling_time(identify_state *state) {
    analysis_context *context = &state->context;
    int64_t settled = age_of(state);
    while (settled > 0 && ash_population(state, settled - 1) == population_at(state, settled - 1)) {
        settled--;
    }
    list expected = list_of(context->allocator, sizeof(point));
    context_load(context, context->scratch, points_in(&state->seed));
    context_advance(context, context->scratch, settled);
    for (int64_t generation = settled; generation < age_of(state) && context_ok(context); generation++) {
        if (!points_equal(
                context_read(context, context->scratch, &state->cells),
                placed_list_cells(context, &state->ash.objects, generation - age_of(state), &expected))) {
            settled = generation + 1;
        }
        context_advance(context, context->scratch, 1);
    }
    list_free(&expected);
    return settled;
}

// The ash as a whole has a period only if all of it has one velocity.
static cycle ash_motion(const identify_state *state) {
    const placed_object *objects = state->ash.objects.items;
    int64_t period = state->ash.objects.count > 0;
    for (size_t i = 0; i < state->ash.objects.count; i++) {
        bool same_velocity = swept_same_velocity(&objects[0].bounds, &objects[i].bounds);
        period = same_velocity ? common_period(period, objects[i].kind->period) : 0;
    }
    cycle motion = {0};
    if (period > 0 && (period <= INT32_MAX || objects[0].kind->shift == 0)) {  // the shift must fit a point
        motion.period = period;
        motion.shift = period / objects[0].kind->period * objects[0].kind->shift;
    }
    return motion;
}

// The separator holds the pattern as it is at generation `age`.
static void report_ash(identify_state *state, int64_t age, int64_t settled) {
    if (!state->request->locates_objects) {
        for (size_t i = 0; i < state->ash.objects.count; i++) {
            tally_add(&state->context, &state->tally, ash_object(&state->ash, i)->kind, NO_SOUP);
        }
    } else if (settled == 0) {
        give_with_cells(&state->context, &state->ash.objects, -age);
    }
}

static void conclude_recurs(identify_state *state, cycle motion) {
    conclude(state, LIFE_VERDICT_RECURS, 0, motion);
    periodic_object *whole = !state->request->locates_objects
                                 ? periodic_prove(&state->context, points_in(&state->seed), motion.period)
                                 : NULL;
    if (whole != NULL) {
        snprintf(state->result->apgcode, LIFE_APGCODE_SIZE, "%s", apgcode_of(&state->context, whole));
    }
}

static void conclude_settled(identify_state *state) {
    int64_t settled = settling_time(state);
    cycle motion = ash_motion(state);
    report_ash(state, age_of(state), settled);
    if (settled == 0 && motion.period > 0) {
        conclude_recurs(state, motion);
    } else {
        conclude(state, LIFE_VERDICT_SETTLES, settled, motion);
    }
}

// ---- Growing ----

// The period and the output are those of all the sources together.
static void conclude_grows(identify_state *state, const growth_proof *proof) {
    const growth_source *first = NULL;
    int64_t complete = 0;
    int64_t period = 1;
    bool has_trail = false;
    for (size_t i = 0; i < proof->sources.count; i++) {
        growth_source *source = growth_source_at(proof, i);
        if (source_grows(source)) {
            complete = max_i64(complete, completion_time(&state->context, points_in(&state->seed),
                                                         age_of(state), source, &proof->bystanders));
            period = common_period(period, source->front_period > 0 ? source->front_period : source->period);
            has_trail = has_trail || source->front_period > 0;
            first = first != NULL ? first : source;
            state->result->diverges |= !swept_same_velocity(&first->bounds, &source->bounds);
        }
    }
    for (size_t i = 0; i < proof->sources.count && !has_trail && !state->request->locates_objects; i++) {
        const growth_source *source = growth_source_at(proof, i);
        const placed_object *output = source->output.items;
        for (size_t n = 0; n < source->output.count * (size_t)(period / source->period); n++) {
            tally_add(&state->context, &state->tally, output[n % source->output.count].kind, NO_SOUP);
        }
    }
    point shift = first == NULL || state->result->diverges
                      ? 0
                      : point_at(point_x(first->shift) * period / first->period,
                                 point_y(first->shift) * period / first->period);
    conclude(state, LIFE_VERDICT_GROWS, complete, (cycle){period, shift});
}

// Says whether the pattern is still unknown.
static bool try_request(identify_state *state, points cells, const growth_request *request) {
    growth_proof proof;
    if (growth_prove(&state->context, cells, request, &proof)) {
        conclude_grows(state, &proof);
        state->result->horizon = age_of(state) + request->each.multiple + MAX_OUTPUT_PERIOD;
    }
    growth_free(&proof);
    return state->result->verdict == LIFE_VERDICT_UNKNOWN;
}

// If the sources cannot be proved one by one, they are tried as a single one, since their streams may cross.
// Short periods come first, since a long one is costly to prove, and may be a multiple of the true one.
static void try_growth(identify_state *state, points cells, int64_t population_period) {
    // No period is tried that is longer than the run so far, so a true source will about double at most.
    size_t max_population = 4 * cells.count + LIFE_CENSUS_MAX_POPULATION;
    growth_request request = {
        .each = {PERIODS_OF_SYMMETRY * population_period, SHORT_PERIOD, max_population, ASH_THOROUGH},
        .max_reach = 2 * LIFE_ANALYSIS_MAX_SIDE,
        .is_one_source = false,
    };
    while (try_request(state, cells, &request) &&
           (!request.is_one_source || request.each.max_period < request.each.multiple)) {
        request.each.max_period *= request.is_one_source ? 8 : 1;
        request.is_one_source = !request.is_one_source;
    }
}

// ---- Choosing a proof ----

// The least period with which the population has lately been steady, or grown steadily. 0 if there is none.
static int64_t find_population_period(const identify_state *state) {
    int64_t age = age_of(state);
    int64_t population_period = 0;
    for (int64_t period = 1; period <= age / 4 && population_period == 0; period++) {
        int64_t earliest = age - max_i64(period, age / 8);
        int64_t t = age;
        while (t > earliest && population_at(state, t) + population_at(state, t - 2 * period) ==
                                   2 * population_at(state, t - period)) {
            t--;
        }
        population_period = t == earliest ? period : 0;
    }
    return population_period;
}

// Many oscillators together have too long a period to see, but their mean population holds still.
static bool population_is_level(const identify_state *state) {
    int64_t age = age_of(state);
    int64_t recent = 0;
    int64_t earlier = 0;
    for (int64_t t = age; t > age - age / 4; t--) {
        recent += population_at(state, t);
        earlier += population_at(state, t - age / 4);
    }
    return LEVEL_PARTS * llabs(recent - earlier) < recent;
}

// A level population is a weak hint: a huge gun has one too. So following it may take only half of the work.
static bool settles_slowly(identify_state *state, points cells, int64_t population_period, bool last) {
    analysis_context *context = &state->context;
    int64_t before = context->work;
    bool can_guess = last || 2 * state->guessed <= before + WORK_FOR_GUESSES;
    bool settled = (population_period > 0 || (can_guess && population_is_level(state))) &&
                   ash_separate(&state->ash, cells, ASH_THOROUGH, age_of(state) / 4 + QUICK_MAX_PERIOD);
    state->guessed += population_period > 0 ? 0 : context->work - before;
    return settled;
}

static void try_proofs(identify_state *state, bool last) {
    analysis_context *context = &state->context;
    int64_t age = age_of(state);
    int64_t population_period = find_population_period(state);
    int64_t gain = population_at(state, age) - population_at(state, age - population_period);
    points cells = context_read(context, state->universe, &state->cells);
    bool settled = ash_separate(&state->ash, cells, ASH_QUICK, QUICK_MAX_PERIOD);
    state->result->collision_ahead = !settled && state->ash.unresolved.count == 0;
    if (settled || (gain == 0 && settles_slowly(state, cells, population_period, last))) {
        conclude_settled(state);
    } else if (gain > 0 && (last || 4 * state->growth_work <= context->work + 4 * WORK_FOR_GUESSES)) {
        // Failing is costly, so this gets a quarter of the work at most, outside the request's limit.
        int64_t before = context->work;
        try_growth(state, cells, population_period);
        state->growth_work += context->work - before;
    }
}

static void check_recurrence(identify_state *state) {
    points seed = points_in(&state->seed);
    points cells = context_read(&state->context, state->universe, &state->cells);
    if (points_alike(seed, cells)) {
        conclude_recurs(state, (cycle){.period = age_of(state), .shift = cells.items[0] - seed.items[0]});
        if (ash_separate(&state->ash, seed, ASH_THOROUGH, age_of(state))) {
            report_ash(state, 0, 0);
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
        conclude(state, population == 0 ? LIFE_VERDICT_SETTLES : verdict, age_of(state), (cycle){0});
        state->context.progress = age_of(state);
    }
    return context_ok(&state->context) && state->result->verdict == LIFE_VERDICT_UNKNOWN;
}

static void run_until_proved(identify_state *state) {
    const life_identify_request *request = state->request;
    analysis_context *context = &state->context;
    int64_t next_check = min_i64(FIRST_CHECK, request->generations);
    const size_t first_population =
        context_count(context, context_read(context, state->universe, &state->seed));
    size_t population = first_population;
    bool going = record(state, population);
    if (going && state->request->locates_objects &&
        ash_separate(&state->ash, points_in(&state->seed), ASH_QUICK, QUICK_MAX_PERIOD)) {
        conclude_settled(state);
        going = false;
    }
    while (going) {
        int64_t age = age_of(state);
        bool is_spent = request->work > 0 && context->work - state->growth_work >= request->work;
        bool last = age >= request->generations || is_spent;
        bool is_comparable = age % context->background_period == 0;
        if (is_comparable && age > 0 && population == first_population) {
            check_recurrence(state);
        }
        if (is_comparable && state->result->verdict == LIFE_VERDICT_UNKNOWN && (age >= next_check || last)) {
            next_check = age + age / 8 + FIRST_CHECK / 2 + 1;
            try_proofs(state, last);
        }
        going = state->result->verdict == LIFE_VERDICT_UNKNOWN && !last;
        if (going) {
            context_advance(context, state->universe, 1);
            population = context_population(context, state->universe);
            going = record(state, population);
        }
    }
}

// Copies the cells to near (0, 0), unless they are too many or too far apart to list.
static bool take_cells(identify_state *state, life_universe *source) {
    analysis_context *context = &state->context;
    life_int population = life_int_of(0);
    life_box box = {.empty = true};
    context->status = life_population(source, &population, context->report);
    context->status = context_ok(context) ? life_bounds(source, &box, context->report) : context->status;
    bool fits = int_compare(population, life_int_of(LIFE_ANALYSIS_MAX_POPULATION)) <= 0 &&
                box_fits_square(&box, LIFE_ANALYSIS_MAX_SIDE);
    if (fits && !box.empty && context_ok(context)) {
        life_transform home = {.dx = int_negate(box.left), .dy = int_negate(box.top)};
        life_set_phase(state->universe, context->phase);
        context->status = life_place(state->universe, source, &home, context->report);
    }
    return fits;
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
    *out = (life_identity){.verdict = LIFE_VERDICT_TOO_BIG};
    identify_state state = {.request = request, .result = out};
    analysis_context *context = &state.context;
    life_options options = universe_options(universe);
    context_open(context, universe_rule(universe), universe_phase(universe), &options, report);
    context->monitor = monitor;
    context->sink = objects;
    state.universe = context_universe(context);
    state.seed = state.cells = list_of(context->allocator, sizeof(point));
    state.populations = list_of(context->allocator, sizeof(int32_t));
    state.tally = list_of(context->allocator, sizeof(periodic_object *));
    state.ash = ash_of(context);
    if (context_ok(context) && take_cells(&state, universe)) {
        run_until_proved(&state);
    }
    tally_give(context, &state.tally);
    ash_free(&state.ash);
    list_free(&state.seed);
    list_free(&state.cells);
    list_free(&state.populations);
    list_free(&state.tally);
    life_free(state.universe);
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
