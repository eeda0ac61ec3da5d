// Proves that some cells are a source of growth: a gun, or the engine of a puffer.
//
// Run alone for a period, the cells must become a shifted copy of themselves and some periodic objects, the
// output. If neither the copy nor any later output ever touches those, then by induction every period does as
// the first did.
//
// A trail that is all of one piece, as a wickstretcher's is, never comes apart into objects, and nor does one
// that burns at its far end, as a growing spaceship's does. Those take the argument in trail.h.
#ifndef CSRC_ANALYSIS_GROWTH_SOURCE_H_
#define CSRC_ANALYSIS_GROWTH_SOURCE_H_

#include "analysis/ash.h"

enum { SHORT_OUTPUT_PERIOD = 64 };

// A large oscillator or spaceship is a source with no output.
typedef struct {
    list cells;  // of point: at generation 0
    int64_t period;
    point shift;          // in one period
    swept_bounds bounds;  // of those cells in all their phases, moving with them
    list output;          // of placed_object: that of the first period, which appears at its end
    // Not 0 if it leaves an unbroken trail instead. Then the cells include the trail so far, whose far end
    // may take longer to repeat than the front does.
    int64_t front_period;
    point tail_shift;    // of that far end, in one period
    swept_bounds trail;  // like `bounds`, but moving with that end; its copies cover all the trail to come
} growth_source;

typedef struct {
    int64_t multiple;  // the period is sought among its divisors
    int64_t max_period;
    size_t max_population;  // cells that come to more are given up
    ash_effort effort;  // for separating the output; a large spaceship that is in pieces needs ASH_THOROUGH
    bool takes_long_outputs;  // with periods up to `multiple`, and not only to SHORT_OUTPUT_PERIOD
    // Otherwise a trail must be longer than light can cross in a period. A row of objects would pass for a
    // short one, so this is for when those have been ruled out.
    bool takes_short_trails;
} source_limits;

// Finds the least period with which just these cells come back. Free `out` whatever the answer.
bool source_prove(analysis_context *context, points cells, source_limits limits, growth_source *out);
void source_free(growth_source *source);

static inline bool source_grows(const growth_source *source) {
    return source->output.count > 0 || source->front_period > 0;
}
// Adds to a list the copies of the output that are among some cells at generation 0. Those beyond the source
// were made earlier, and those within it will be handed over later. Each way, it goes on until one is
// missing.
void source_list_output(analysis_context *context, const growth_source *source, points cells, list *objects);
// Whether `later` holds all of `start`, shifted.
bool holds_copy(points later, points start, point shift);
// These are false only if nothing of the one, or of its output, ever touches anything of the other.
bool source_may_touch(analysis_context *context, const growth_source *source,
                      const list *objects);  // placed_object
bool sources_may_touch(const growth_source *a, const growth_source *b);

#endif  // CSRC_ANALYSIS_GROWTH_SOURCE_H_
