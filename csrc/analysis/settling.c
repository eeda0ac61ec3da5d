#include "analysis/settling.h"

#include "analysis/hints.h"

enum {
    STRIDE = 60,  // a multiple of the tiles' step, and of nearly every period in ash
    PART_OF_STRIDE = 20,
    STRIDES_FOR_A_HINT = 24,    // fewer populations would seem to have a period by chance
    LARGE_POPULATION = 16384,   // what has not shrunk, and is larger, is a machine or an explosion
    SHARES = 64,                // a thorough proof may spend so small a part of the run's work...
    WORK_FOR_A_GUESS = 100000,  // ...and this
};

// ---- The exact generation ----

static int64_t ash_population(const ash_separator *ash, int64_t age, int64_t generation) {
    return (int64_t)placed_population(&ash->objects, generation - age);
}

// The generation after the last one whose population, as far as it is known, is not that of the ash.
static int64_t earliest_possible(const ash_separator *ash, const list *populations, int64_t stride) {
    const int32_t *counts = populations->items;
    const int64_t age = ((int64_t)populations->count - 1) * stride;
    int64_t known = age;
    while (known >= 0 && ash_population(ash, age, known) == counts[known / stride]) {
        known -= stride;
    }
    return max_i64(known + 1, 0);
}

// Runs the ash backwards, to just after the last generation at which the pattern differs from it. Where the
// two agree they go on agreeing, unless some of those objects touch later. `runner` is at `generation`, which
// is no later than the answer.
static int64_t settling_time(ash_separator *ash, life_universe *runner, int64_t generation, int64_t age) {
    analysis_context *context = ash->context;
    list actual = list_of(context->allocator, sizeof(point));
    list expected = list_of(context->allocator, sizeof(point));
    int64_t settled = generation;
    int64_t parted = -1;  // not yet known
    for (; generation < age && (settled == generation || generation <= parted) && context_ok(context);
         generation++) {
        bool agrees = (int64_t)context_population(context, runner) == ash_population(ash, age, generation) &&
                      points_equal(context_read(context, runner, &actual),
                                   placed_list_cells(context, &ash->objects, generation - age, &expected));
        parted = agrees && parted < 0 ? age + ash_parting_time(ash, generation - age) : parted;
        settled = agrees ? settled : generation + 1;
        context_advance(context, runner, 1);
    }
    list_free(&actual);
    list_free(&expected);
    return settled;
}

static settlement settlement_from(ash_separator *ash, snapshot start, int64_t earliest, int64_t age) {
    life_universe *runner = context_copy(ash->context, start.cells);
    context_advance(ash->context, runner, earliest - start.generation);
    settlement found = {true, age, settling_time(ash, runner, earliest, age)};
    life_free(runner);
    return found;
}

settlement settlement_of(ash_separator *ash, life_universe *seed, const list *populations) {
    return settlement_from(ash, (snapshot){seed, 0}, earliest_possible(ash, populations, 1),
                           (int64_t)populations->count - 1);
}

// ---- In strides ----

static int64_t strides_of(const strided_run *run) { return (int64_t)run->populations.count - 1; }

// -1 before the start.
static int64_t population_ago(const strided_run *run, int64_t strides) {
    const int32_t *counts = run->populations.items;
    return strides <= strides_of(run) ? counts[strides_of(run) - strides] : -1;
}

static void note_population(strided_run *run) {
    analysis_context *context = run->ash->context;
    int32_t population = (int32_t)context_population(context, run->runner);
    context_append(context, &run->populations, &population);
    context->progress = max_i64(context->progress, strides_of(run) * STRIDE);
}

static void take_stride(strided_run *run) {
    analysis_context *context = run->ash->context;
    const int64_t age = strides_of(run) * STRIDE;
    if (age > run->newer.generation + run->newer.generation / 4 &&
        population_ago(run, 0) != population_ago(run, 1)) {
        life_free(run->older.cells);
        run->older = run->newer;
        run->newer = (snapshot){context_copy(context, run->runner), age};
    }
    run->work += STRIDE * (population_ago(run, 0) + WORK_PER_GENERATION);
    context_spend(context, STRIDE * (size_t)population_ago(run, 0) / 4);
    // Many scattered cells could explode far past the limit within a stride.
    const int64_t part = population_ago(run, 0) < LARGE_POPULATION ? STRIDE : PART_OF_STRIDE;
    for (int64_t done = 0; done < STRIDE && (done == 0 || context_population(context, run->runner) <=
                                                              LIFE_ANALYSIS_MAX_POPULATION);
         done += part) {
        context_advance(context, run->runner, part);
    }
    note_population(run);
}

// A pentadecathlon, for one, is in pieces in some phases, and every stride ends in the same phase.
static bool separate(strided_run *run) {
    analysis_context *context = run->ash->context;
    points cells = context_read(context, run->runner, &run->cells);
    bool is_proved = ash_separate(run->ash, cells, ASH_QUICK, QUICK_MAX_PERIOD);
    run->awaits_collision = run->ash->unresolved.count == 0;
    if (!is_proved && !run->awaits_collision && population_ago(run, 0) == population_ago(run, 2)) {
        context_limit_work(context, run->work / SHARES + WORK_FOR_A_GUESS);
        is_proved = ash_separate(run->ash, cells, ASH_THOROUGH, QUICK_MAX_PERIOD);
        context_lift_limit(context);
    }
    return is_proved;
}

// A population that repeats by chance costs a failed proof, so each puts off the next.
static bool has_settled(strided_run *run) {
    const int64_t strides = strides_of(run);
    bool repeats = population_ago(run, 0) == population_ago(run, 1) ||
                   (population_ago(run, 0) == population_ago(run, 2) &&
                    population_ago(run, 1) == population_ago(run, 3));
    bool is_due = repeats && strides >= run->next_proof;
    run->next_proof = is_due ? strides + strides / 8 + 1 : run->next_proof;
    run->awaits_collision = run->awaits_collision && repeats;
    return is_due && separate(run);
}

// Steady growth needs another proof, and so does a cycle that the quick one has failed on.
static void look_for_period(strided_run *run) {
    const int64_t strides = strides_of(run);
    if (strides >= max_i64(run->next_hint, STRIDES_FOR_A_HINT)) {
        run->next_hint = strides + strides / 8 + 1;
        run->seems_regular = !run->awaits_collision && find_population_period(&run->populations) > 0;
    }
}

static bool is_worth_a_stride(const strided_run *run, int64_t most_work) {
    const int64_t population = population_ago(run, 0);
    bool has_shrunk = 4 * population < 3 * population_ago(run, strides_of(run));
    bool is_promising =
        has_shrunk || strides_of(run) < 2 || (run->work < most_work && population < LARGE_POPULATION);
    return is_promising && !run->seems_regular && population <= LIFE_ANALYSIS_MAX_POPULATION &&
           (strides_of(run) + 1) * STRIDE <= run->limits->generations &&
           (run->limits->work == 0 || run->work < run->limits->work);
}

static settlement settlement_of_run(const strided_run *run) {
    int64_t earliest = earliest_possible(run->ash, &run->populations, STRIDE);
    snapshot start = run->newer.generation <= earliest ? run->newer : run->older;
    if (start.cells == NULL || start.generation > earliest) {
        start = (snapshot){run->seed, 0};
    }
    return settlement_from(run->ash, start, earliest, strides_of(run) * STRIDE);
}

settlement settle_in_strides(strided_run *run, int64_t most_work) {
    analysis_context *context = run->ash->context;
    if (run->runner == NULL) {
        run->runner = context_copy(context, run->seed);
        run->populations = list_of(context->allocator, sizeof(int32_t));
        run->cells = list_of(context->allocator, sizeof(point));
        note_population(run);
    }
    settlement found = {0};
    while (!found.is_proved && context_ok(context) && is_worth_a_stride(run, most_work)) {
        take_stride(run);
        if (context_ok(context) && has_settled(run)) {
            found = settlement_of_run(run);
        } else if (context_ok(context)) {
            look_for_period(run);
        }
    }
    return found;
}

void strided_run_free(strided_run *run) {
    life_free(run->runner);
    life_free(run->older.cells);
    life_free(run->newer.cells);
    list_free(&run->populations);
    list_free(&run->cells);
}
