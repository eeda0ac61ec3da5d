// The statistics of a pattern: its heat, rotor, stator, bounding box, and the range of rules in which it
// works.
//
// It runs a universe for a period, and notes each change of a cell. Sorted by cell, the changes are the
// histories of the rotor's cells. That needs to know nothing of the rule or the grid.
#include "analysis/context.h"
#include "analysis/motion.h"
#include "analysis/symmetry.h"
#include "base/integer.h"
#include "base/report.h"
#include "cells/orientation.h"
#include "life_analysis.h"
#include "rules/families/counts.h"
#include "universe/universe.h"

enum { ROWS = 3, ALL_BUT_THE_RIGHT = 0666, LONG_RUN = LIFE_ANALYSIS_MAX_MEASURED / 16 };

_Static_assert((int)LIFE_STATISTICS_RULE_SIZE == (int)RULE_TEXT_SIZE, "a rule's text must fit");

// Says that a cell is in a state, from a generation on.
typedef struct {
    point cell;
    int32_t generation;
    int32_t state;
} event;

typedef struct {
    analysis_context context;
    life_universe *runner;
    life_box home;  // cells are counted from its corner
    int32_t generation;
    list before;         // of shape_cell: the live cells of the last generation
    list now;            // likewise
    list cells;          // of point: the same again
    list changes;        // of event
    swept_bounds reach;  // of all generations so far
    bool has_rules;      // whether a range of them means anything
    bool seen[NEIGHBOURHOODS];
    life_statistics *out;
} measurement;

// ---- The range of rules ----
//
// Each shape of neighbourhood that occurs in the pattern must keep its outcome. Any other gives a dead cell
// in the least rule, and a live one in the greatest.

static unsigned slid_right(unsigned neighbourhood) { return neighbourhood << 1 & ALL_BUT_THE_RIGHT; }

// Where the window's right column is when it takes in the next cell for one of its rows.
static point next_entry(points cells, const size_t taken[ROWS], int row) {
    return taken[row] < cells.count ? cells.items[taken[row]] + point_at(0, 1 - row) : INT64_MAX;
}

// Notes the neighbourhood of every cell of the plane. If the background is alive, `cells` are the dead ones.
// A 3x3 window slides along each row, and jumps ahead when it is empty.
static void note_neighbourhoods(points cells, bool background, bool seen[NEIGHBOURHOODS]) {
    unsigned flip = background ? ALL_NINE : 0;
    size_t taken[ROWS] = {0};
    unsigned window = 0;
    point column = 0;
    seen[flip] = true;
    while (window != 0 || taken[0] < cells.count) {
        column = window != 0 ? column + 1
                             : min_i64(next_entry(cells, taken, 0),
                                       min_i64(next_entry(cells, taken, 1), next_entry(cells, taken, 2)));
        window = slid_right(window);
        for (int row = 0; row < ROWS; row++) {
            bool enters = next_entry(cells, taken, row) == column;
            window |= enters ? value_of_place(3 * row + 2) : 0;
            taken[row] += enters;
        }
        seen[window ^ flip] = true;
    }
}

// B0 is never free: it says what the background is.
static void spell_rules(const rule_table *table, const bool seen[NEIGHBOURHOODS], life_statistics *out) {
    bool is_bound[NEIGHBOURHOODS] = {true};
    for (unsigned shape = 0; shape < NEIGHBOURHOODS; shape++) {
        for (orientation turn = seen[shape] && !is_bound[shape] ? 0 : ORIENTATIONS; turn < ORIENTATIONS;
             turn++) {
            is_bound[orient_neighbourhood(shape, turn)] = true;
        }
    }
    rule_table least;
    rule_table greatest;
    for (unsigned shape = 0; shape < NEIGHBOURHOODS; shape++) {
        least.next[shape] = table->next[shape] & is_bound[shape];
        greatest.next[shape] = table->next[shape] | (is_bound[shape] ^ 1);
    }
    spell_isotropic(&least, out->min_rule);
    spell_isotropic(&greatest, out->max_rule);
}

// ---- One generation ----

static void drop_marks(list *cells) {
    shape_cell *items = cells->items;
    size_t count = 0;
    for (size_t i = 0; i < cells->count; i++) {
        shape_cell cell = items[i];
        items[count] = (shape_cell){cell.at, 1};
        count += (size_t)cell.state % 2;
    }
    cells->count = count;
}

static points read_generation(measurement *state) {
    analysis_context *context = &state->context;
    list_free(&state->before);
    state->before = state->now;
    state->now = context_read_shape(context, state->runner, &state->home).cells;
    if (rule_has_marks(universe_rule(state->runner))) {
        drop_marks(&state->now);
    }
    point *cells = context_resize(context, &state->cells, state->now.count);
    for (size_t i = 0; i < state->cells.count; i++) {
        cells[i] = ((const shape_cell *)state->now.items)[i].at;
    }
    return points_in(&state->cells);
}

static int64_t side_of(const swept_bounds *box, int axis) {
    return box->high[axis] < box->low[axis] ? 0 : (int64_t)(box->high[axis] - box->low[axis]) + 1;
}

static void note_phase(measurement *state, points cells) {
    life_statistics *out = state->out;
    swept_bounds box = swept_around(cells);
    swept_add(&state->reach, &box, 0);
    out->phase_width = max_i64(out->phase_width, side_of(&box, AXIS_X));
    out->phase_height = max_i64(out->phase_height, side_of(&box, AXIS_Y));
    out->min_population = min_i64(out->min_population, (int64_t)cells.count);
    out->max_population = max_i64(out->max_population, (int64_t)cells.count);
    background_cycle background = universe_rule(state->runner)->background;
    if (state->has_rules) {
        note_neighbourhoods(cells, background_is_alive(background, universe_phase(state->runner)),
                            state->seen);
    }
}

static void note_changes(measurement *state) {
    const shape_cell *before = state->before.items;
    const shape_cell *now = state->now.items;
    for (size_t i = 0, j = 0; i < state->before.count || j < state->now.count;) {
        point old = i < state->before.count ? before[i].at : INT64_MAX;
        point fresh = j < state->now.count ? now[j].at : INT64_MAX;
        event change = {min_i64(old, fresh), state->generation, fresh <= old ? (int32_t)now[j].state : 0};
        if (change.state != (old <= fresh ? before[i].state : 0)) {
            context_append(&state->context, &state->changes, &change);
        }
        i += old <= fresh;
        j += fresh <= old;
    }
}

// ---- The rotor ----

// Whether one cell's changes repeat with a shorter period than the pattern's.
static bool repeats_sooner(const event *history, size_t count, int64_t period) {
    bool repeats = false;
    for (size_t laps = 2; laps <= count && !repeats; laps++) {
        size_t per_lap = count / laps;
        repeats = count % laps == 0 && period % (int64_t)laps == 0;
        for (size_t i = per_lap; repeats && i < count; i++) {
            repeats = history[i].state == history[i - per_lap].state &&
                      history[i].generation - history[i - per_lap].generation == period / (int64_t)laps;
        }
    }
    return repeats;
}

// The last generation has been read, so a cell is alive in it if its last change left it so.
static void count_rotor(measurement *state, int64_t period) {
    life_statistics *out = state->out;
    // They are listed in the order of their generations, so a stable sort need look only at the cells.
    if (context_ok(&state->context) && !points_sort_records(&state->changes)) {
        state->context.status =
            universe_explain(state->context.scratch, LIFE_NO_MEMORY, state->context.report);
    }
    const event *changes = state->changes.items;
    out->changes = (int64_t)state->changes.count;
    out->stator = (int64_t)state->now.count;
    for (size_t first = 0, end = 1; first < state->changes.count; end++) {
        if (end == state->changes.count || changes[end].cell != changes[first].cell) {
            out->rotor++;
            out->strict_rotor += !repeats_sooner(changes + first, end - first, period);
            out->stator -= changes[end - 1].state != 0;
            first = end;
        }
    }
}

// ---- The whole ----

static bool can_turn(const life_universe *universe) {
    return grid_is_plane(universe_grid(universe)) && rule_is_isotropic(universe_rule(universe));
}

static void measure(measurement *state, int64_t generations, bool is_period) {
    analysis_context *context = &state->context;
    points cells = read_generation(state);
    int64_t total = 0;
    while (state->generation < generations && context_ok(context) && total <= LIFE_ANALYSIS_MAX_MEASURED) {
        total += (int64_t)cells.count + 1;
        note_phase(state, cells);
        context_advance(context, state->runner, 1);
        state->generation++;
        cells = read_generation(state);
        if (is_period) {
            note_changes(state);
        }
    }
    state->out->is_measured = total <= LIFE_ANALYSIS_MAX_MEASURED;
    state->out->width = side_of(&state->reach, AXIS_X);
    state->out->height = side_of(&state->reach, AXIS_Y);
    count_rotor(state, generations);
    if (state->has_rules) {
        spell_rules(&universe_rule(state->runner)->definition.table, state->seen, state->out);
    }
}

// Counting cells is far quicker than listing them, so a long run is first tried on a copy.
static bool is_too_much(analysis_context *context, life_universe *universe, int64_t generations) {
    life_int occupied = {{0}};
    context->status = life_occupied(universe, &occupied, context->report);
    double steady = int_to_double(occupied) * (double)generations;
    life_universe *copy =
        steady > LONG_RUN && steady <= LIFE_ANALYSIS_MAX_MEASURED ? context_copy(context, universe) : NULL;
    size_t total = 0;
    for (int64_t i = 0; copy != NULL && i < generations && total <= LIFE_ANALYSIS_MAX_MEASURED; i++) {
        total += context_population(context, copy) + 1;
        context_advance(context, copy, 1);
    }
    life_free(copy);
    return steady > LIFE_ANALYSIS_MAX_MEASURED || total > LIFE_ANALYSIS_MAX_MEASURED;
}

static life_status gather(life_universe *universe, const life_rule *rule, int64_t generations, bool is_period,
                          life_statistics *out, const life_monitor *monitor, life_report *report) {
    *out = (life_statistics){.min_population = INT64_MAX};
    measurement state = {.runner = universe, .reach = swept_empty(0, 1), .out = out};
    analysis_context *context = &state.context;
    life_options options = universe_options(universe);
    context_open(context, rule, universe_phase(universe), &options, report);
    context->monitor = monitor;
    state.has_rules = can_turn(universe) && life_rule_describe(universe_rule(universe)).is_table;
    state.changes = list_of(context->allocator, sizeof(event));
    state.cells = list_of(context->allocator, sizeof(point));
    context->status = context_ok(context) ? life_bounds(universe, &state.home, report) : context->status;
    if (context_ok(context) && box_fits_square(&state.home, LIFE_ANALYSIS_MAX_SIDE) &&
        !is_too_much(context, universe, generations)) {
        if (is_period && can_turn(universe)) {
            measure_symmetry(context, universe, generations, out);
        }
        measure(&state, generations, is_period);
    }
    list_free(&state.before);
    list_free(&state.now);
    list_free(&state.cells);
    list_free(&state.changes);
    context_close(context);
    return context->status;
}

life_status life_gather_statistics(life_universe *universe, int64_t generations, bool is_period,
                                   life_statistics *out, const life_monitor *monitor, life_report *report) {
    if (generations < 1) {
        return report_error(report, LIFE_BAD_ARGUMENT, 0, "statistics need at least one generation");
    }
    life_options options = universe_options(universe);
    // The scratch universe is not stepped here, and some rules with many states cannot run on one.
    life_rule *rule = rule_needs_bytes(&universe_rule(universe)->definition)
                          ? NULL
                          : life_rule_hold(universe_rule(universe));
    life_status status = rule == NULL ? rule_of_states(LIFE_STATES, &options, &rule, report) : LIFE_OK;
    status =
        status == LIFE_OK ? gather(universe, rule, generations, is_period, out, monitor, report) : status;
    life_rule_free(rule);
    return status;
}
