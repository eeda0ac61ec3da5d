// Runs a universe for a period, and notes each change of a cell. Sorted by cell, the changes are the rotor's
// histories. This needs to know nothing of the rule or the grid.
#include <stdlib.h>

#include "analysis/analysis.h"
#include "analysis/lab.h"
#include "analysis/rule_range.h"
#include "base/integer.h"
#include "cells/rectangle.h"
#include "universe/patches.h"
#include "universe/universe.h"

_Static_assert((int)ANALYSIS_RULE_SIZE == (int)RULE_TEXT_SIZE, "a rule's text must fit");

// A cell is in a state from a generation on.
typedef struct {
    point cell;
    int32_t generation;
    int32_t state;
} event;

typedef struct {
    lab work;
    life_universe *runner;
    life_box home;  // cells are counted from its corner
    int32_t generation;
    list before;   // of event: the live cells of the last generation
    list now;      // likewise
    list cells;    // of point: the same again
    list changes;  // of event
    track reach;
    bool seen[NEIGHBOURHOODS];
    analysis_figures *out;
} gauge;

static int compare_events(const void *first, const void *second) {
    const event *a = first;
    const event *b = second;
    return a->cell != b->cell ? (a->cell > b->cell) - (a->cell < b->cell) : a->generation - b->generation;
}

static void sort_events(lab *work, list *events) {
    if (events->count > 0) {
        qsort(events->items, events->count, sizeof(event), compare_events);
    }
    lab_spend(work, 16 * events->count);
}

// ---- One generation ----

static life_status read_patch(void *context, const patch *part) {
    gauge *meter = context;
    point corner = point_at((int64_t)(part->x.words[0] - meter->home.left.words[0]),
                            (int64_t)(part->y.words[0] - meter->home.top.words[0]));
    for (int64_t y = 0; y < part->bits.height; y++) {
        for (uint64_t row = part->bits.words[y * part->bits.stride]; row != 0; row &= row - 1) {
            int x = __builtin_ctzll(row);
            int state = part->states != NULL ? part->states[y * part->bits.width + x] : 1;
            lab_append(&meter->work, &meter->now,
                       &(event){corner + point_at(x, y), meter->generation, state});
        }
    }
    return meter->work.status;
}

static points read_generation(gauge *meter) {
    list spare = meter->before;
    meter->before = meter->now;
    meter->now = spare;
    meter->now.count = 0;
    if (lab_ok(&meter->work)) {
        meter->work.status = universe_visit(meter->runner, &(patch_visitor){read_patch, meter});
    }
    sort_events(&meter->work, &meter->now);
    point *cells = lab_resize(&meter->work, &meter->cells, meter->now.count);
    for (size_t i = 0; i < meter->cells.count; i++) {
        cells[i] = ((const event *)meter->now.items)[i].cell;
    }
    return points_in(&meter->cells);
}

static int64_t side_of(const track *box, int axis) {
    return box->high[axis] < box->low[axis] ? 0 : (int64_t)(box->high[axis] - box->low[axis]) + 1;
}

static void note_phase(gauge *meter, points cells) {
    analysis_figures *out = meter->out;
    track box = track_round(cells);
    track_add_track(&meter->reach, &box, 0);
    out->phase_width = max_i64(out->phase_width, side_of(&box, AXIS_X));
    out->phase_height = max_i64(out->phase_height, side_of(&box, AXIS_Y));
    out->min_population = min_i64(out->min_population, (int64_t)cells.count);
    out->max_population = max_i64(out->max_population, (int64_t)cells.count);
    background_cycle background = universe_rule(meter->runner)->background;
    neighbourhoods_note(cells, background_is_alive(background, universe_phase(meter->runner)), meter->seen);
}

static void note_changes(gauge *meter) {
    const event *before = meter->before.items;
    const event *now = meter->now.items;
    for (size_t i = 0, j = 0; i < meter->before.count || j < meter->now.count;) {
        point old = i < meter->before.count ? before[i].cell : INT64_MAX;
        point fresh = j < meter->now.count ? now[j].cell : INT64_MAX;
        event change = {min_i64(old, fresh), meter->generation, fresh <= old ? now[j].state : 0};
        if (change.state != (old <= fresh ? before[i].state : 0)) {
            lab_append(&meter->work, &meter->changes, &change);
        }
        i += old <= fresh;
        j += fresh <= old;
    }
}

// ---- The rotor ----

// Whether one cell's changes are some laps of the same shorter history.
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
static void count_rotor(gauge *meter, int64_t period) {
    analysis_figures *out = meter->out;
    sort_events(&meter->work, &meter->changes);
    const event *changes = meter->changes.items;
    out->changes = (int64_t)meter->changes.count;
    out->stator = (int64_t)meter->now.count;
    for (size_t first = 0, end = 1; first < meter->changes.count; end++) {
        if (end == meter->changes.count || changes[end].cell != changes[first].cell) {
            out->rotor++;
            out->strict_rotor += !repeats_sooner(changes + first, end - first, period);
            out->stator -= changes[end - 1].state != 0;
            first = end;
        }
    }
}

// ---- The whole ----

static void measure(gauge *meter, const analysis_span *span) {
    lab *work = &meter->work;
    points cells = read_generation(meter);
    int64_t total = 0;
    while (meter->generation < span->generations && lab_ok(work) && total <= ANALYSIS_MAX_MEASURED) {
        total += (int64_t)cells.count + 1;
        note_phase(meter, cells);
        lab_advance(work, meter->runner, 1);
        meter->generation++;
        cells = read_generation(meter);
        if (span->is_period) {
            note_changes(meter);
        }
    }
    meter->out->is_measured = total <= ANALYSIS_MAX_MEASURED;
    meter->out->width = side_of(&meter->reach, AXIS_X);
    meter->out->height = side_of(&meter->reach, AXIS_Y);
    count_rotor(meter, span->generations);
    rule_range_spell(&work->rule.table, meter->seen, false, meter->out->min_rule);
    rule_range_spell(&work->rule.table, meter->seen, true, meter->out->max_rule);
}

life_status analysis_measure(life_universe *universe, const analysis_span *span, analysis_figures *out,
                             const life_monitor *monitor, life_report *report) {
    *out = (analysis_figures){.min_population = INT64_MAX};
    gauge meter = {.runner = universe, .reach = track_empty(0, 1), .out = out};
    lab *work = &meter.work;
    life_options options = universe_options(universe);
    // The lab's own plane is not stepped here, and some rules with many states cannot run on one.
    const rule_definition *rule = &universe_rule(universe)->definition;
    rule_definition blank = rule_of_family("", MOORE_NEIGHBOURS);
    lab_open(work, rule_needs_bytes(rule) ? &blank : rule, universe_phase(universe), &options, report);
    work->monitor = monitor;
    meter.before = meter.now = meter.changes = list_of(work->allocator, sizeof(event));
    meter.cells = list_of(work->allocator, sizeof(point));
    work->status = lab_ok(work) ? life_bounds(universe, &meter.home, report) : work->status;
    if (lab_ok(work) && box_fits_square(&meter.home, ANALYSIS_MAX_SIDE)) {
        measure(&meter, span);
    }
    list_free(&meter.before);
    list_free(&meter.now);
    list_free(&meter.cells);
    list_free(&meter.changes);
    lab_close(work);
    return work->status;
}
