// Whether two things in steady motion can ever meet.
//
// Cells affect each other only when they share a neighbour, so when they are within 2 columns and 2 rows. The
// swept bounds of a thing are an octagon that moves at a constant velocity, and holds all of its cells at
// every generation. If two such octagons never come that close, their contents never meet. A bounding box
// would not do: gliders on neighbouring lanes are kept apart only by a diagonal.
#ifndef CSRC_ANALYSIS_MOTION_H_
#define CSRC_ANALYSIS_MOTION_H_

#include "cells/points.h"

enum { AXIS_X, AXIS_Y, AXIS_SUM, AXIS_DIFFERENCE, AXES };  // x, y, x + y and x - y

// Along each axis it spans from `low + speed * t` to `high + speed * t` at generation t. Each speed is one
// rounded division, so equal fractions give equal speeds.
typedef struct {
    double low[AXES];
    double high[AXES];
    double speed[AXES];
} swept_bounds;

swept_bounds swept_empty(point shift, int64_t period);  // with that velocity
swept_bounds swept_around(points cells);                // standing still; the cells may be in any order
// These widen the bounds to hold something as it is at one generation.
void swept_add_cell(swept_bounds *bounds, point cell, int64_t generation);
void swept_add(swept_bounds *bounds, const swept_bounds *other, int64_t generation);
swept_bounds swept_widened(const swept_bounds *bounds,
                           int64_t cells);  // by so many columns and rows each way
swept_bounds swept_moved(const swept_bounds *bounds, point shift, int64_t delay);

rectangle swept_box(const swept_bounds *bounds, int64_t generation);  // the bounding box then
bool swept_same_velocity(const swept_bounds *a, const swept_bounds *b);

// The generations in which two things are close enough to meet. There are none if `first` is after `last`.
typedef struct {
    double first;
    double last;
} encounter;

encounter swept_encounter(const swept_bounds *a, const swept_bounds *b, int64_t since);
bool swept_may_meet(const swept_bounds *a, const swept_bounds *b, int64_t since);

// What a gun or a puffer sends out: something that appears at generation `start`, and all the later copies of
// it, each of which appears at the same place relative to the moving source.
typedef struct {
    const swept_bounds *first;
    const swept_bounds *source;
    int64_t start;
} stream;

// These are true only if one side stays wholly beyond the other along some axis, for ever.
bool stream_misses(stream copies, const swept_bounds *other);
bool streams_diverge(stream a, stream b);

#endif  // CSRC_ANALYSIS_MOTION_H_
