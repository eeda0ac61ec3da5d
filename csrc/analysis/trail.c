#include "analysis/trail.h"

// Distances are measured along a heading.
typedef struct {
    int64_t hindmost;
    int64_t foremost;
} stretch;

static int64_t distance_along(point heading, point cell) {
    return point_x(heading) * point_x(cell) + point_y(heading) * point_y(cell);
}

// Where `after` differs from `before` moved by `shift`.
static stretch differences(points before, point shift, points after, point heading) {
    stretch found = {INT32_MAX, INT32_MIN};
    size_t i = 0;
    size_t j = 0;
    while (i < before.count || j < after.count) {
        point moved = i < before.count ? before.items[i] + shift : INT64_MAX;
        point later = j < after.count ? after.items[j] : INT64_MAX;
        if (moved != later) {
            int64_t distance = distance_along(heading, min_i64(moved, later));
            found = (stretch){min_i64(found.hindmost, distance), max_i64(found.foremost, distance)};
        }
        i += moved <= later;
        j += later <= moved;
    }
    return found;
}

// The first of those that are furthest along the heading.
static point foremost_cell(points cells, point heading) {
    point best = cells.items[0];
    for (size_t i = 1; i < cells.count; i++) {
        best = distance_along(heading, cells.items[i] - best) > 0 ? cells.items[i] : best;
    }
    return best;
}

typedef struct {
    analysis_context *context;
    points start;
    int64_t period;
    int64_t interval;  // between looks
    point heading;     // from the tail to the front; its x and y are each -1, 0 or 1
    trail_ends ends;
    list cuts;  // of int64_t, for each look: the front's part must reach back to this distance
    life_universe *universes[2];
    list cells[2];
} trail_trial;

// The tail's part is what lies behind `hindmost`, and the front's is what lies beyond `foremost`.
static stretch parts_of(const trail_trial *trial, points before, points after) {
    stretch parts = {differences(before, trial->ends.tail_shift, after, trial->heading).hindmost,
                     differences(before, trial->ends.front_shift, after, trial->heading).foremost};
    return parts;
}

static int64_t cut_of(const trail_trial *trial, stretch parts) {
    return parts.hindmost - 2 * trial->interval * distance_along(trial->heading, trial->heading) - 1;
}

// Takes the ends' shifts from the outermost cells, and has the first look.
static bool may_stretch(trail_trial *trial, points later) {
    point heading = trial->heading;
    point front = foremost_cell(later, heading) - foremost_cell(trial->start, heading);
    point tail = foremost_cell(later, -heading) - foremost_cell(trial->start, -heading);
    trial->ends = (trail_ends){front, tail, trial->period};
    bool is_possible = points_are_within(front, 0, trial->period) &&
                       points_are_within(tail, 0, trial->period) &&
                       distance_along(heading, front - tail) > 0 &&
                       distance_along(front, front) >= distance_along(tail, tail);
    stretch parts = {0};
    parts = is_possible ? parts_of(trial, trial->start, later) : parts;
    return is_possible && parts.foremost < cut_of(trial, parts);
}

// Runs two copies, of which the second is so many generations ahead.
static void start_copies(trail_trial *trial, int64_t head_start) {
    for (int copy = 0; copy < 2; copy++) {
        trial->universes[copy] =
            trial->universes[copy] != NULL ? trial->universes[copy] : context_universe(trial->context);
        context_load(trial->context, trial->universes[copy], trial->start);
    }
    context_run(trial->context, trial->universes[1], head_start);
}

// Reads both copies at this generation, and takes them on to the next look.
static void look(trail_trial *trial, int64_t generation) {
    for (int copy = 0; copy < 2; copy++) {
        context_read(trial->context, trial->universes[copy], &trial->cells[copy]);
        context_advance(trial->context, trial->universes[copy],
                        min_i64(trial->interval, trial->period - generation));
    }
}

static bool stretches(trail_trial *trial) {
    start_copies(trial, trial->period);
    trial->cuts.count = 0;
    stretch first = {0};
    stretch parts = {0};
    bool overlap = true;
    for (int64_t due = 0; due < trial->period + trial->interval && overlap; due += trial->interval) {
        look(trial, min_i64(due, trial->period));
        parts = parts_of(trial, points_in(&trial->cells[0]), points_in(&trial->cells[1]));
        first = due == 0 ? parts : first;
        int64_t cut = cut_of(trial, parts);
        context_append(trial->context, &trial->cuts, &cut);
        overlap = parts.foremost < cut && context_ok(trial->context);
    }
    return overlap &&
           parts.foremost <= first.foremost + distance_along(trial->heading, trial->ends.tail_shift) &&
           parts.hindmost >= first.hindmost + distance_along(trial->heading, trial->ends.front_shift);
}

// Whether the front comes back so many times in the period, at every look.
static bool front_repeats(trail_trial *trial, int64_t laps) {
    point shift = trial->ends.front_shift;
    bool repeats = trial->period % (laps * trial->context->background_period) == 0 &&
                   point_x(shift) % laps == 0 && point_y(shift) % laps == 0;
    if (repeats) {
        start_copies(trial, trial->period / laps);
    }
    for (size_t i = 0; i < trial->cuts.count && repeats; i++) {
        look(trial, min_i64((int64_t)i * trial->interval, trial->period));
        repeats = differences(points_in(&trial->cells[0]), shift / laps, points_in(&trial->cells[1]),
                              trial->heading)
                      .foremost < ((const int64_t *)trial->cuts.items)[i];
    }
    return repeats;
}

bool trail_prove(analysis_context *context, points start, points later, int64_t period, int64_t generations,
                 trail_ends *out) {
    list none = list_of(context->allocator, sizeof(point));
    trail_trial trial = {context,
                         start,
                         period,
                         min_i64(generations, period),
                         .cuts = list_of(context->allocator, sizeof(int64_t)),
                         .cells = {none, none}};
    bool has_grown = context_count(context, later) > context_count(context, start) && start.count > 0;
    bool is_proved = false;
    for (int place = 0; place < 9 && has_grown && !is_proved; place++) {
        trial.heading = point_at(place % 3 - 1, place / 3 - 1);
        is_proved = trial.heading != 0 && may_stretch(&trial, later) && stretches(&trial);
    }
    *out = trial.ends;
    for (int64_t laps = period; is_proved && out->tail_shift == 0 && laps > 1 && out->front_period == period;
         laps--) {
        out->front_period = front_repeats(&trial, laps) ? period / laps : period;
    }
    list_free(&trial.cuts);
    for (int copy = 0; copy < 2; copy++) {
        life_free(trial.universes[copy]);
        list_free(&trial.cells[copy]);
    }
    return is_proved && context_ok(context);
}
