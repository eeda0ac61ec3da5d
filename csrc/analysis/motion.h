// Whether two things in steady motion can ever meet.
//
// Cells affect each other only when they share a neighbour, so when they are within 2 columns and 2 rows. A
// track is an octagon that moves at a constant velocity and holds every cell of something at every
// generation. Tracks that never come that close prove that their contents never meet.
#ifndef CSRC_ANALYSIS_MOTION_H_
#define CSRC_ANALYSIS_MOTION_H_

#include "analysis/points.h"

enum { AXIS_X, AXIS_Y, AXIS_SUM, AXIS_DIFFERENCE, AXES };

// Along each axis it spans from `low + speed * t` to `high + speed * t` at generation t. Each speed is one
// rounded division, so equal fractions give equal speeds.
typedef struct {
    double low[AXES];
    double high[AXES];
    double speed[AXES];
} track;

track track_empty(point shift, int64_t period);
track track_round(points cells);  // it stands still
void track_add_cell(track *path, point cell, int64_t generation);
void track_add_track(track *path, const track *other, int64_t generation);
track track_moved(const track *path, point shift, int64_t delay);

rectangle track_bounds(const track *path, int64_t generation);
bool track_is_still(const track *path);
bool tracks_keep_pace(const track *a, const track *b);
bool track_holds(const track *outer, const track *inner, int64_t generation);

// The times at which two tracks are that close. There are none if `first` is after `last`.
typedef struct {
    double first;
    double last;
} encounter;

encounter tracks_encounter(const track *a, const track *b, int64_t since);
bool tracks_may_meet(const track *a, const track *b, int64_t since);
// Whether `a` stays clear of `b`, and of all later copies of `b` that leave a source moving as `source` does.
bool track_escapes_stream(const track *a, const track *b, const track *source, int64_t since);

// Something that appears at generation `start`, and all later copies of it that leave a moving source.
typedef struct {
    const track *first;
    const track *source;
    int64_t start;
} stream;

// Whether one lies wholly to a side of the other, for ever.
bool streams_diverge(stream a, stream b);

#endif  // CSRC_ANALYSIS_MOTION_H_
