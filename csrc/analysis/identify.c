// Runs one pattern a generation at a time, and tries the proofs at ever longer intervals. Populations only
// suggest which proof to try.
#include <stdio.h>
#include <stdlib.h>

#include "analysis/analysis.h"
#include "analysis/ash.h"
#include "analysis/completion.h"
#include "analysis/inventory.h"
#include "analysis/naming.h"
#include "analysis/trail.h"
#include "base/integer.h"
#include "base/report.h"
#include "cells/rectangle.h"
#include "universe/universe.h"

enum {
    FIRST_CHECK = 32,
    QUICK_PATIENCE = 64,
    // The cells may take this many times as long to repeat as the population, by turning or reflecting.
    SYMMETRY = 4,
    LEVEL_PARTS = 1000,
    WORK_FOR_GUESSES = 50000000,
};

typedef struct {
    lab work;
    life_universe *universe;
    analysis_result *result;
    list seed;         // of point
    list cells;        // of point
    list populations;  // of int32_t, for each generation so far
    list tally;
    ash heap;
    int64_t guessed;             // the work that went on proofs which only a level population suggested
    const life_sink *inventory;  // if it is given, the objects go there one by one, and are not tallied
} inquiry;

static int64_t age_of(const inquiry *study) { return (int64_t)study->populations.count - 1; }

static int64_t population_at(const inquiry *study, int64_t generation) {
    return ((const int32_t *)study->populations.items)[generation];
}

static void conclude(inquiry *study, analysis_verdict verdict, int64_t generation, growth motion) {
    study->result->verdict = verdict;
    study->result->generation = generation;
    study->result->population = population_at(study, generation);
    study->result->period = motion.period;
    study->result->dx = point_x(motion.shift);
    study->result->dy = point_y(motion.shift);
}

// ---- Settling ----

static int64_t ash_population(const inquiry *study, int64_t generation) {
    return (int64_t)bodies_population(&study->heap.bodies, generation - age_of(study));
}

static points ash_cells(inquiry *study, int64_t generation, list *cells) {
    const body *bodies = study->heap.bodies.items;
    cells->count = 0;
    for (size_t i = 0; i < study->heap.bodies.count; i++) {
        body_list_cells(&study->work, &bodies[i], generation - age_of(study), cells);
    }
    points_sort(cells);
    return points_in(cells);
}

// Runs the ash backwards, to just after the last generation at which the pattern differs from it.
static int64_t settling_time(inquiry *study) {
    lab *work = &study->work;
    int64_t settled = age_of(study);
    while (settled > 0 && ash_population(study, settled - 1) == population_at(study, settled - 1)) {
        settled--;
    }
    list expected = list_of(work->allocator, sizeof(point));
    lab_load(work, work->dish, points_in(&study->seed));
    lab_advance(work, work->dish, settled);
    for (int64_t generation = settled; generation < age_of(study) && lab_ok(work); generation++) {
        if (!points_equal(lab_read(work, work->dish, &study->cells),
                          ash_cells(study, generation, &expected))) {
            settled = generation + 1;
        }
        lab_advance(work, work->dish, 1);
    }
    list_free(&expected);
    return settled;
}

// The ash as a whole has a period only if all of it keeps pace.
static growth ash_motion(const inquiry *study) {
    const body *bodies = study->heap.bodies.items;
    int64_t period = study->heap.bodies.count > 0;
    for (size_t i = 0; i < study->heap.bodies.count; i++) {
        bool keeps_pace = tracks_keep_pace(&bodies[0].path, &bodies[i].path);
        period = keeps_pace ? common_period(period, bodies[i].kind->period) : 0;
    }
    growth motion = {0};
    if (period > 0 && (period <= INT32_MAX || bodies[0].kind->shift == 0)) {  // the shift must fit a point
        motion.period = period;
        motion.shift = period / bodies[0].kind->period * bodies[0].kind->shift;
    }
    return motion;
}

// The heap holds the pattern as it is at generation `age`.
static void report_ash(inquiry *study, int64_t age, int64_t settled) {
    const body *bodies = study->heap.bodies.items;
    if (study->inventory == NULL) {
        for (size_t i = 0; i < study->heap.bodies.count; i++) {
            tally_add(&study->work, &study->tally, bodies[i].kind, 0);
        }
    } else if (settled == 0) {
        inventory_write(&study->work, &study->heap.bodies, -age, study->inventory);
    }
}

static void conclude_recurs(inquiry *study, growth motion) {
    conclude(study, VERDICT_RECURS, 0, motion);
    species *whole =
        study->inventory == NULL ? species_of(&study->work, points_in(&study->seed), motion.period) : NULL;
    if (whole != NULL) {
        snprintf(study->result->apgcode, ANALYSIS_CODE_SIZE, "%s", species_code(&study->work, whole));
    }
}

static void conclude_settled(inquiry *study) {
    int64_t settled = settling_time(study);
    growth motion = ash_motion(study);
    report_ash(study, age_of(study), settled);
    if (settled == 0 && motion.period > 0) {
        conclude_recurs(study, motion);
    } else {
        conclude(study, VERDICT_SETTLES, settled, motion);
    }
}

// ---- Choosing a proof ----

// The least period with which the population has lately been steady, or grown steadily. 0 if there is none.
static int64_t population_rhythm(const inquiry *study) {
    int64_t age = age_of(study);
    int64_t rhythm = 0;
    for (int64_t period = 1; period <= age / 4 && rhythm == 0; period++) {
        int64_t earliest = age - max_i64(period, age / 8);
        int64_t t = age;
        while (t > earliest && population_at(study, t) + population_at(study, t - 2 * period) ==
                                   2 * population_at(study, t - period)) {
            t--;
        }
        rhythm = t == earliest ? period : 0;
    }
    return rhythm;
}

// Many oscillators together have too long a rhythm to see, but their mean population holds still.
static bool population_is_level(const inquiry *study) {
    int64_t age = age_of(study);
    int64_t recent = 0;
    int64_t earlier = 0;
    for (int64_t t = age; t > age - age / 4; t--) {
        recent += population_at(study, t);
        earlier += population_at(study, t - age / 4);
    }
    return LEVEL_PARTS * llabs(recent - earlier) < recent;
}

// A level population is a weak hint: a huge gun has one too. So following it may take only half of the work.
static bool settles_slowly(inquiry *study, points cells, int64_t rhythm, bool last) {
    lab *work = &study->work;
    int64_t before = work->work;
    bool can_guess = last || 2 * study->guessed <= before + WORK_FOR_GUESSES;
    bool settled = (rhythm > 0 || (can_guess && population_is_level(study))) &&
                   ash_separate(&study->heap, cells, ASH_THOROUGH, age_of(study) / 4 + QUICK_PATIENCE);
    study->guessed += rhythm > 0 ? 0 : work->work - before;
    return settled;
}

static void try_proofs(inquiry *study, bool last) {
    lab *work = &study->work;
    int64_t age = age_of(study);
    int64_t rhythm = population_rhythm(study);
    int64_t gain = population_at(study, age) - population_at(study, age - rhythm);
    points cells = lab_read(work, study->universe, &study->cells);
    bool settled = ash_separate(&study->heap, cells, ASH_QUICK, QUICK_PATIENCE);
    study->result->collision_ahead = !settled && study->heap.restless.count == 0;
    if (settled || (gain == 0 && settles_slowly(study, cells, rhythm, last))) {
        conclude_settled(study);
    } else if (gain > 0) {
        growth proved = growth_prove(work, cells, SYMMETRY * rhythm, &study->tally);
        proved = proved.period > 0 ? proved : trail_prove(work, cells, SYMMETRY * rhythm);
        if (proved.period > 0) {
            conclude(study, VERDICT_GROWS, completion_time(work, points_in(&study->seed), age, &proved),
                     proved);
            study->result->horizon = age + SYMMETRY * rhythm + GROWTH_PATIENCE;
        }
    }
}

static void check_recurrence(inquiry *study) {
    points seed = points_in(&study->seed);
    points cells = lab_read(&study->work, study->universe, &study->cells);
    if (points_alike(seed, cells)) {
        conclude_recurs(study, (growth){.period = age_of(study), .shift = cells.items[0] - seed.items[0]});
        if (ash_separate(&study->heap, seed, ASH_THOROUGH, age_of(study))) {
            report_ash(study, 0, 0);
        }
    }
}

// Notes the population, and says whether the study goes on.
static bool record(inquiry *study, size_t population) {
    int32_t count = (int32_t)population;
    lab_append(&study->work, &study->populations, &count);
    if (lab_ok(&study->work)) {
        analysis_verdict verdict = population > ANALYSIS_MAX_POPULATION ? VERDICT_TOO_BIG : VERDICT_UNKNOWN;
        conclude(study, population == 0 ? VERDICT_SETTLES : verdict, age_of(study), (growth){0});
        study->work.progress = age_of(study);
    }
    return lab_ok(&study->work) && study->result->verdict == VERDICT_UNKNOWN;
}

static void run(inquiry *study, const analysis_budget *budget) {
    lab *work = &study->work;
    int64_t next_check = min_i64(FIRST_CHECK, budget->generations);
    size_t population = lab_read(work, study->universe, &study->seed).count;
    bool going = record(study, population);
    if (going && study->inventory != NULL &&
        ash_separate(&study->heap, points_in(&study->seed), ASH_QUICK, QUICK_PATIENCE)) {
        conclude_settled(study);
        going = false;
    }
    while (going) {
        int64_t age = age_of(study);
        bool last = age >= budget->generations || (budget->work > 0 && work->work >= budget->work);
        bool is_on_beat = age % work->beat == 0;
        if (is_on_beat && age > 0 && population == study->seed.count) {
            check_recurrence(study);
        }
        if (is_on_beat && study->result->verdict == VERDICT_UNKNOWN && (age >= next_check || last)) {
            next_check = age + age / 8 + FIRST_CHECK / 2 + 1;
            try_proofs(study, last);
        }
        going = study->result->verdict == VERDICT_UNKNOWN && !last;
        if (going) {
            lab_advance(work, study->universe, 1);
            population = lab_population(work, study->universe);
            going = record(study, population);
        }
    }
}

// Copies the cells to near (0, 0), unless they are too many or too far apart to list.
static bool take_cells(inquiry *study, life_universe *source) {
    lab *work = &study->work;
    life_int population = life_int_of(0);
    life_box box = {.empty = true};
    work->status = life_population(source, &population, work->report);
    work->status = lab_ok(work) ? life_bounds(source, &box, work->report) : work->status;
    bool fits = int_compare(population, life_int_of(ANALYSIS_MAX_POPULATION)) <= 0 &&
                box_fits_square(&box, ANALYSIS_MAX_SIDE);
    if (fits && !box.empty && lab_ok(work)) {
        life_transform home = {.dx = int_negate(box.left), .dy = int_negate(box.top)};
        universe_set_phase(study->universe, work->phase);
        work->status = life_place(study->universe, source, &home, work->report);
    }
    return fits;
}

static life_status check_request(const life_universe *universe, const analysis_budget *budget,
                                 life_report *report) {
    life_status status = LIFE_OK;
    if (budget->generations > ANALYSIS_MAX_GENERATIONS) {
        status = report_error(report, LIFE_TOO_BIG, 0, "identify runs for at most 10^8 generations");
    } else if (rule_needs_bytes(&universe_rule(universe)->definition)) {
        status = report_error(report, LIFE_BAD_RULE, 0,
                              "objects are separated only in two states, at a range of 1");
    }
    return status;
}

static life_status inquire(inquiry *study, life_universe *universe, const analysis_budget *budget,
                           const life_sink *tally, const life_monitor *monitor, life_report *report) {
    if (check_request(universe, budget, NULL) != LIFE_OK) {
        return check_request(universe, budget, report);
    }
    *study->result = (analysis_result){.verdict = VERDICT_TOO_BIG};
    lab *work = &study->work;
    life_options options = universe_options(universe);
    lab_open(work, &universe_rule(universe)->definition, universe_phase(universe), &options, report);
    work->monitor = monitor;
    study->universe = lab_universe(work);
    study->seed = study->cells = list_of(work->allocator, sizeof(point));
    study->populations = list_of(work->allocator, sizeof(int32_t));
    study->tally = list_of(work->allocator, sizeof(species *));
    study->heap = ash_of(work);
    if (lab_ok(work) && take_cells(study, universe)) {
        run(study, budget);
    }
    if (tally != NULL) {
        tally_write(work, &study->tally, tally);
    }
    ash_free(&study->heap);
    list_free(&study->seed);
    list_free(&study->cells);
    list_free(&study->populations);
    list_free(&study->tally);
    life_free(study->universe);
    lab_close(work);
    return work->status;
}

life_status analysis_identify(life_universe *universe, const analysis_budget *budget, analysis_result *out,
                              const life_sink *objects, const life_monitor *monitor, life_report *report) {
    return inquire(&(inquiry){.result = out}, universe, budget, objects, monitor, report);
}

life_status analysis_separate(life_universe *universe, const analysis_budget *budget, analysis_result *out,
                              const life_sink *objects, const life_monitor *monitor, life_report *report) {
    return inquire(&(inquiry){.result = out, .inventory = objects}, universe, budget, NULL, monitor, report);
}
