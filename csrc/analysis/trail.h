// Proves that some cells stretch a trail for ever, as a wickstretcher or a growing spaceship does.
//
// Compare the cells with what they are a period later. Suppose that the front is a shifted copy of itself,
// that the tail is a copy with another shift, which may be none, and that those two parts overlap. Where they
// do, the trail repeats along its length. So the later cells are the earlier ones with one more piece of
// trail.
//
// Suppose that this stays so all through a period, and that by its end each part has taken in the new piece.
// Then all that any cell can see in the next period, some cell saw in this one, and so on for ever. It is
// enough to look now and then, if the overlap is wider than light can cross from both sides before the next
// look.
#ifndef CSRC_ANALYSIS_TRAIL_H_
#define CSRC_ANALYSIS_TRAIL_H_

#include "analysis/context.h"

typedef struct {
    point front_shift;  // the front is the faster end
    point tail_shift;
    int64_t
        front_period;  // if the tail stays where it is, the front alone may come back sooner than the whole
} trail_ends;

// `later` is `start` after the period. It looks once in so many `generations`, so with fewer of them it takes
// longer, and a shorter trail will do.
bool trail_prove(analysis_context *context, points start, points later, int64_t period, int64_t generations,
                 trail_ends *out);

#endif  // CSRC_ANALYSIS_TRAIL_H_
