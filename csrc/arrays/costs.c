// Which of the recorders is the quickest for some fields.
//
// Times are in nanoseconds, as measured with AVX-512. Narrower vectors slow a stencil the most. An error of a
// few times matters only where two recorders are near each other anyway.
#include "arrays/recorders.h"
#include "base/integer.h"
#include "engines/period_search.h"

// What is asked of each field.
typedef struct {
    double cells;
    double generations;
    double copies;  // in and out
    double cost;    // of a generation, as in a life_rule
    double compiling;
    bool is_measured;
} workload;

static workload workload_of(const life_batch *fields, const life_record *kept, int64_t code) {
    enum { COST_OF_COUNTS = 2, COST_OF_TABLE = 30, COMPILING_COUNTS = 1500, COMPILING_TABLE = 35000 };
    const life_rule *listed = listed_rule(fields, code);
    const life_film *filmed = kept->filmed;
    workload work = {(double)(fields->grid.width * fields->grid.height), .is_measured = filmed == NULL};
    work.generations = filmed == NULL ? (double)kept->measured->generations
                                      : int_to_double(filmed->first) +
                                            (double)(filmed->frames - 1) * int_to_double(filmed->every);
    work.copies = filmed == NULL ? 1 : 1 + (double)filmed->frames;
    work.cost = listed != NULL ? listed->cost : code_is_counts(code) ? COST_OF_COUNTS : COST_OF_TABLE;
    work.compiling = listed != NULL ? 0 : code_is_counts(code) ? COMPILING_COUNTS : COMPILING_TABLE;
    return work;
}

// ---- The time for all of `count` fields ----

// A step costs the same however few of the 512 are used. Measuring counts it, and makes it again for periods.
static double time_bitsliced(const workload *work, double count) {
    double step =
        work->is_measured ? 150 + work->cells * (3 + 2.5 * work->cost) : 30 + 0.7 * work->cells * work->cost;
    double room = (work->is_measured ? 12 : 4) * work->cells;
    return 2000 + work->compiling + room + work->generations * step +
           count * work->copies * (8 + 0.035 * work->cells);
}

// A block has a halo, unless it is folded, and looks a table up if its diagram is large.
static double time_in_universe(const workload *work, const life_grid *space, bool needs_bytes, double count) {
    enum { HALOS = 32, LEAST_FOLDED_WIDTH = 1024, COST_OF_LOOKING_UP = 6 };
    double rows = (double)space->height;
    bool may_fold = !needs_bytes && space->width >= LEAST_FOLDED_WIDTH;
    double words = (may_fold ? rows + 2 : rows + HALOS) * (double)divide_up(space->width + HALOS, 64);
    double cost = work->cost < COST_OF_LOOKING_UP || needs_bytes ? work->cost : COST_OF_LOOKING_UP;
    double copy = needs_bytes ? 300 + 20 * rows + 0.1 * work->cells
                              : 200 + 5 * rows + 0.022 * work->cells + 0.6 * words;
    double step = work->is_measured ? 100 + words * (0.15 + 0.15 * cost) : 25 + 0.12 * words * cost;
    double each = (work->is_measured ? 2000 : 0) + work->copies * copy + work->generations * step;
    return 1500 + work->compiling + count * each;
}

// With a plan, it takes the fields one at a time.
static double time_by_stencil(const workload *work, const life_batch *fields, const kernel *loops,
                              double count) {
    double each = (fields->plan != NULL ? 35 : 0) + (0.025 + 1.6 / loops->look_ups_at_once) * work->cells;
    double passes = work->generations > 1 ? work->generations : 1;
    return 0.03 * (double)stencil_bytes(&fields->grid, 1) + passes * (35 + count * each);
}

// ---- Choosing ----

// Only a universe can skip the periods of a long run, show a part of a field, or cross a twisted edge.
static bool needs_universe(const life_grid *space, const life_film *filmed) {
    life_int skipping = life_int_of(LEAST_GENERATIONS_TO_SKIP);
    bool suits_film = filmed == NULL ||
                      (filmed->window.width == space->width && filmed->window.height == space->height &&
                       int_compare(filmed->first, skipping) < 0 && int_compare(filmed->every, skipping) < 0);
    return !suits_film || grid_is_twisted(space);
}

recorder_choice choose_recorder(const life_batch *fields, const life_record *kept, const kernel *loops,
                                int64_t code, int64_t count) {
    const life_grid *space = &fields->grid;
    const life_rule *listed = listed_rule(fields, code);
    const bool needs_bytes = listed != NULL && rule_needs_bytes(&listed->definition);
    const bool alternates = listed != NULL && listed->odd != NULL;
    const bool is_free = !needs_universe(space, kept->filmed) && !(alternates && kept->filmed == NULL);
    const workload work = workload_of(fields, kept, code);
    recorder_choice best = {IN_UNIVERSE, time_in_universe(&work, space, needs_bytes, (double)count)};
    recorder_choice sliced = {BITSLICED, time_bitsliced(&work, (double)count)};
    recorder_choice direct = {BY_STENCIL, time_by_stencil(&work, fields, loops, (double)count)};
    if (is_free && !needs_bytes && work.cells <= BITSLICED_MOST_CELLS && sliced.time < best.time) {
        best = sliced;
    }
    bool is_table = listed == NULL || (listed->definition.form == FORM_TABLE && !alternates);
    return is_free && is_table && !work.is_measured && direct.time < best.time ? direct : best;
}
