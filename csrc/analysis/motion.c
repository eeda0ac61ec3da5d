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

track track_empty(point shift, int64_t period) {
    track path;
    project(shift, path.speed);
    for (int axis = 0; axis < AXES; axis++) {
        path.low[axis] = DBL_MAX;
        path.high[axis] = -DBL_MAX;
        path.speed[axis] /= (double)period;
    }
    return path;
}

track track_round(points cells) {
    track path = track_empty(0, 1);
    for (size_t i = 0; i < cells.count; i++) {
        track_add_cell(&path, cells.items[i], 0);
    }
    return path;
}

void track_add_cell(track *path, point cell, int64_t generation) {
    track spot = {.speed = {0}};
    project(cell, spot.low);
    project(cell, spot.high);
    track_add_track(path, &spot, generation);
}

void track_add_track(track *path, const track *other, int64_t generation) {
    for (int axis = 0; axis < AXES; axis++) {
        double drift = (other->speed[axis] - path->speed[axis]) * (double)generation;
        path->low[axis] = lesser(path->low[axis], other->low[axis] + drift);
        path->high[axis] = greater(path->high[axis], other->high[axis] + drift);
    }
}

track track_moved(const track *path, point shift, int64_t delay) {
    track moved = *path;
    double along[AXES];
    project(shift, along);
    for (int axis = 0; axis < AXES; axis++) {
        double offset = along[axis] - path->speed[axis] * (double)delay;
        moved.low[axis] += offset;
        moved.high[axis] += offset;
    }
    return moved;
}

rectangle track_bounds(const track *path, int64_t generation) {
    double dx = path->speed[AXIS_X] * (double)generation;
    double dy = path->speed[AXIS_Y] * (double)generation;
    // Cells lie on whole numbers, so rounding either way loses none, once it is clear of any error.
    rectangle box = {(int64_t)(path->low[AXIS_X] + dx - SLACK), (int64_t)(path->low[AXIS_Y] + dy - SLACK),
                     (int64_t)(path->high[AXIS_X] + dx + SLACK) + 1,
                     (int64_t)(path->high[AXIS_Y] + dy + SLACK) + 1};
    return box;
}

bool track_is_still(const track *path) { return path->speed[AXIS_X] == 0 && path->speed[AXIS_Y] == 0; }

bool tracks_keep_pace(const track *a, const track *b) {
    return a->speed[AXIS_X] == b->speed[AXIS_X] && a->speed[AXIS_Y] == b->speed[AXIS_Y];
}

bool track_holds(const track *outer, const track *inner, int64_t generation) {
    track both = *outer;
    track_add_track(&both, inner, generation);
    bool holds = true;
    for (int axis = 0; axis < AXES; axis++) {
        holds = holds && both.low[axis] == outer->low[axis] && both.high[axis] == outer->high[axis];
    }
    return holds;
}

// How far `ahead` is out of the reach of `behind` along an axis. Above 0, they are apart.
static double lead(const track *ahead, const track *behind, int axis, int64_t generation) {
    double drift = (ahead->speed[axis] - behind->speed[axis]) * (double)generation;
    return ahead->low[axis] - behind->high[axis] - REACH[axis] + drift;
}

encounter tracks_encounter(const track *a, const track *b, int64_t since) {
    double first = (double)since;
    double last = DBL_MAX;
    for (int axis = 0; axis < AXES && first <= last; axis++) {
        const track *fast = a->speed[axis] > b->speed[axis] ? a : b;
        const track *slow = fast == a ? b : a;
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
static bool are_parting(const track *a, const track *b, int64_t since) {
    bool parting = false;
    for (int axis = 0; axis < AXES; axis++) {
        parting |= (a->speed[axis] >= b->speed[axis]) & (lead(a, b, axis, since) > 0);
        parting |= (b->speed[axis] >= a->speed[axis]) & (lead(b, a, axis, since) > 0);
    }
    return parting;
}

bool tracks_may_meet(const track *a, const track *b, int64_t since) {
    if (are_parting(a, b, since)) {
        return false;
    }
    encounter times = tracks_encounter(a, b, since);
    return times.first <= times.last;
}

bool track_escapes_stream(const track *a, const track *b, const track *source, int64_t since) {
    bool escapes = false;
    for (int axis = 0; axis < AXES && !escapes; axis++) {
        double fastest = greater(b->speed[axis], source->speed[axis]);
        double slowest = lesser(b->speed[axis], source->speed[axis]);
        escapes = (a->speed[axis] >= fastest && lead(a, b, axis, since) > 0) ||
                  (a->speed[axis] <= slowest && lead(b, a, axis, since) > 0);
    }
    return escapes;
}

// The track that starts with a stream's first copy, and along each axis moves as the copy or as its source.
static track stream_edge(stream copies, double (*choose)(double, double)) {
    track edge = {.speed = {0}};
    for (int axis = 0; axis < AXES; axis++) {
        edge.speed[axis] = choose(copies.first->speed[axis], copies.source->speed[axis]);
        edge.low[axis] = DBL_MAX;
        edge.high[axis] = -DBL_MAX;
    }
    track_add_track(&edge, copies.first, copies.start);
    return edge;
}

static bool stays_ahead(stream ahead, stream behind) {
    track rear = stream_edge(ahead, lesser);
    track front = stream_edge(behind, greater);
    int64_t since = max_i64(ahead.start, behind.start);
    bool stays = false;
    for (int axis = 0; axis < AXES; axis++) {
        stays = stays || (rear.speed[axis] >= front.speed[axis] && lead(&rear, &front, axis, since) > 0);
    }
    return stays;
}

bool streams_diverge(stream a, stream b) { return stays_ahead(a, b) || stays_ahead(b, a); }
