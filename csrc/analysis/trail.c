// Compare the pattern with itself some time later. If the back has stayed and the front has moved on, and
// the two overlap by more than light can cross in that time, then no cell can tell the later pattern from
// the earlier one or its shifted copy. So it does the same again, for ever.
#include "analysis/trail.h"

#include "analysis/motion.h"
#include "base/integer.h"

// Distances are measured along a heading, whose x and y are each -1, 0 or 1.
typedef struct {
    int64_t hindmost;
    int64_t foremost;
} stretch;

static int64_t sign_of(int64_t value) { return (value > 0) - (value < 0); }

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

// The back of the bounds stays where it is, so the front's shift is the sum of the two sides' moves.
static point shift_of_bounds(points before, points after) {
    track first = track_round(before);
    track second = track_round(after);
    double dx = second.low[AXIS_X] + second.high[AXIS_X] - first.low[AXIS_X] - first.high[AXIS_X];
    double dy = second.low[AXIS_Y] + second.high[AXIS_Y] - first.low[AXIS_Y] - first.high[AXIS_Y];
    return point_at((int64_t)dx, (int64_t)dy);
}

static points cells_after(lab *work, points cells, int64_t generations, list *later) {
    lab_load(work, work->dish, cells);
    lab_advance(work, work->dish, generations);
    return lab_read(work, work->dish, later);
}

// The cells that do not last are those of the engine.
static track zone_of(points before, points after, point shift, int64_t generations) {
    track zone = track_empty(shift, generations);
    for (size_t i = 0; i < before.count; i++) {
        if (!points_hold(after, before.items[i])) {
            track_add_cell(&zone, before.items[i], 0);
        }
    }
    return zone;
}

growth trail_prove(lab *work, points cells, int64_t multiple) {
    list later = list_of(work->allocator, sizeof(point));
    points after = cells_after(work, cells, multiple, &later);
    point shift = after.count > cells.count ? shift_of_bounds(cells, after) : 0;
    point heading = point_at(sign_of(point_x(shift)), sign_of(point_y(shift)));
    int64_t reach = multiple * distance_along(heading, heading) + distance_along(heading, shift);
    int64_t middle = differences(cells, 0, after, heading).hindmost - 2 * reach;
    bool proved = shift != 0 && differences(cells, shift, after, heading).foremost < middle - 2 * reach;
    growth least = {.zone = zone_of(cells, after, shift, multiple)};
    // The front may come back sooner than the back does.
    for (int64_t laps = multiple; proved && laps > 0 && least.period == 0; laps--) {
        if (multiple % (laps * work->beat) == 0 && point_x(shift) % laps == 0 && point_y(shift) % laps == 0) {
            after = cells_after(work, cells, multiple / laps, &later);
            if (differences(cells, shift / laps, after, heading).foremost < middle - reach) {
                least = (growth){multiple / laps, shift / laps, least.zone};
            }
        }
    }
    list_free(&later);
    return least;
}
