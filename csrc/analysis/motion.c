#include "analysis/motion.h"

#include <float.h>

// How far apart two cells that share a neighbour can be, and a little more than any rounding error.
static const double REACH[AXES] = {2.0013, 2.0013, 4.0013, 4.0013};
static const double SLACK = 0.0013;

static double lesser(double a, double b) { return a < b ? a : b; }
static double greater(double a, double b) { return a > b ? a : b; }

static void project(point cell, double along[AXES]) {
    along[AXIS_X] = (double)point_x(cell);
    along[AXIS_Y] = (double)point_y(cell);
    along[AXIS_SUM] = along[AXIS_X] + along[AXIS_Y];
    along[AXIS_DIFFERENCE] = along[AXIS_X] - along[AXIS_Y];
}

swept_bounds swept_empty(point shift, int64_t period) {
    swept_bounds bounds;
    project(shift, bounds.speed);
    for (int axis = 0; axis < AXES; axis++) {
        bounds.low[axis] = DBL_MAX;
        bounds.high[axis] = -DBL_MAX;
        bounds.speed[axis] /= (double)period;
    }
    return bounds;
}

swept_bounds swept_around(points cells) {
    swept_bounds bounds = swept_empty(0, 1);
    for (size_t i = 0; i < cells.count; i++) {
        double along[AXES];
        project(cells.items[i], along);
        for (int axis = 0; axis < AXES; axis++) {
            bounds.low[axis] = lesser(bounds.low[axis], along[axis]);
            bounds.high[axis] = greater(bounds.high[axis], along[axis]);
        }
    }
    return bounds;
}

void swept_add_cell(swept_bounds *bounds, point cell, int64_t generation) {
    swept_bounds spot = {.speed = {0}};
    project(cell, spot.low);
    project(cell, spot.high);
    swept_add(bounds, &spot, generation);
}

void swept_add(swept_bounds *bounds, const swept_bounds *other, int64_t generation) {
    for (int axis = 0; axis < AXES; axis++) {
        double drift = (other->speed[axis] - bounds->speed[axis]) * (double)generation;
        bounds->low[axis] = lesser(bounds->low[axis], other->low[axis] + drift);
        bounds->high[axis] = greater(bounds->high[axis], other->high[axis] + drift);
    }
}

swept_bounds swept_widened(const swept_bounds *bounds, int64_t cells) {
    swept_bounds wide = *bounds;
    for (int axis = 0; axis < AXES; axis++) {
        double margin = (double)(axis < AXIS_SUM ? cells : 2 * cells);
        wide.low[axis] -= margin;
        wide.high[axis] += margin;
    }
    return wide;
}

swept_bounds swept_moved(const swept_bounds *bounds, point shift, int64_t delay) {
    swept_bounds moved = *bounds;
    double along[AXES];
    project(shift, along);
    for (int axis = 0; axis < AXES; axis++) {
        double offset = along[axis] - bounds->speed[axis] * (double)delay;
        moved.low[axis] += offset;
        moved.high[axis] += offset;
    }
    return moved;
}

rectangle swept_box(const swept_bounds *bounds, int64_t generation) {
    double dx = bounds->speed[AXIS_X] * (double)generation;
    double dy = bounds->speed[AXIS_Y] * (double)generation;
    // Cells lie on whole numbers, so rounding either way loses none, once it is clear of any error.
    rectangle box = {(int64_t)(bounds->low[AXIS_X] + dx - SLACK), (int64_t)(bounds->low[AXIS_Y] + dy - SLACK),
                     (int64_t)(bounds->high[AXIS_X] + dx + SLACK) + 1,
                     (int64_t)(bounds->high[AXIS_Y] + dy + SLACK) + 1};
    return box;
}

bool swept_same_velocity(const swept_bounds *a, const swept_bounds *b) {
    return a->speed[AXIS_X] == b->speed[AXIS_X] && a->speed[AXIS_Y] == b->speed[AXIS_Y];
}

// How far `ahead` is out of the reach of `behind` along an axis. Above 0, they are apart.
static double lead(const swept_bounds *ahead, const swept_bounds *behind, int axis, int64_t generation) {
    double drift = (ahead->speed[axis] - behind->speed[axis]) * (double)generation;
    return ahead->low[axis] - behind->high[axis] - REACH[axis] + drift;
}

encounter swept_encounter(const swept_bounds *a, const swept_bounds *b, int64_t since) {
    double first = (double)since;
    double last = DBL_MAX;
    for (int axis = 0; axis < AXES && first <= last; axis++) {
        const swept_bounds *fast = a->speed[axis] > b->speed[axis] ? a : b;
        const swept_bounds *slow = fast == a ? b : a;
        double closing = fast->speed[axis] - slow->speed[axis];
        if (closing > 0) {
            first = greater(first, lead(slow, fast, axis, 0) / closing);
            last = lesser(last, -lead(fast, slow, axis, 0) / closing);
        } else if (lead(a, b, axis, 0) > 0 || lead(b, a, axis, 0) > 0) {
            last = -DBL_MAX;
        }
    }
    encounter times = {first, last};
    return times;
}

// Most pairs are apart along some axis, and not closing. That takes no division to see, nor any branch.
static bool are_parting(const swept_bounds *a, const swept_bounds *b, int64_t since) {
    bool parting = false;
    for (int axis = 0; axis < AXES; axis++) {
        parting |= (a->speed[axis] >= b->speed[axis]) & (lead(a, b, axis, since) > 0);
        parting |= (b->speed[axis] >= a->speed[axis]) & (lead(b, a, axis, since) > 0);
    }
    return parting;
}

bool swept_may_meet(const swept_bounds *a, const swept_bounds *b, int64_t since) {
    if (are_parting(a, b, since)) {
        return false;
    }
    encounter times = swept_encounter(a, b, since);
    return times.first <= times.last;
}

bool stream_misses(stream copies, const swept_bounds *other) {
    bool misses = false;
    for (int axis = 0; axis < AXES && !misses; axis++) {
        double fastest = greater(copies.first->speed[axis], copies.source->speed[axis]);
        double slowest = lesser(copies.first->speed[axis], copies.source->speed[axis]);
        misses = (other->speed[axis] >= fastest && lead(other, copies.first, axis, copies.start) > 0) ||
                 (other->speed[axis] <= slowest && lead(copies.first, other, axis, copies.start) > 0);
    }
    return misses;
}

// A stream lies between its first copy and its source. So along each axis, its rear moves as the slower of
// those two, and its front as the faster.
static swept_bounds stream_edge(stream copies, double (*choose)(double, double)) {
    swept_bounds edge = {.speed = {0}};
    for (int axis = 0; axis < AXES; axis++) {
        edge.speed[axis] = choose(copies.first->speed[axis], copies.source->speed[axis]);
        edge.low[axis] = DBL_MAX;
        edge.high[axis] = -DBL_MAX;
    }
    swept_add(&edge, copies.first, copies.start);
    return edge;
}

static bool stays_ahead(stream ahead, stream behind) {
    swept_bounds rear = stream_edge(ahead, lesser);
    swept_bounds front = stream_edge(behind, greater);
    int64_t since = max_i64(ahead.start, behind.start);
    bool stays = false;
    for (int axis = 0; axis < AXES; axis++) {
        stays = stays || (rear.speed[axis] >= front.speed[axis] && lead(&rear, &front, axis, since) > 0);
    }
    return stays;
}

bool streams_diverge(stream a, stream b) { return stays_ahead(a, b) || stays_ahead(b, a); }
