// Patterns that are proved to come back on their own, and whether two of them ever meet.
//
// The proof is to run the cells alone until they recur. Ash is the same few patterns over and over, so each
// proof is memoized by its cells, with all of their phases. From those, the cells at any generation are known
// without stepping.
#ifndef CSRC_ANALYSIS_PERIODIC_H_
#define CSRC_ANALYSIS_PERIODIC_H_

#include "analysis/context.h"
#include "analysis/motion.h"

enum {
    PERIODIC_MAX_CELLS = 1 << 24,        // in all of its phases together
    MAX_GENERATIONS_COMPARED = 1 << 16,  // two things that stay close for longer are taken to touch
};

// A still life, an oscillator or a spaceship, in one orientation and starting from one phase. It may be
// several that lie close together. Its first cell in phase 0 is at (0, 0).
typedef struct {
    int64_t period;
    point shift;  // in one period
    swept_bounds bounds;
    list cells;        // of point: phase after phase
    list ends;         // of size_t: where each phase ends
    list populations;  // of size_t: that of each phase
    size_t peak;       // the most cells in a phase
    uint64_t hash;
    list parts;  // of periodic_object *; empty until objects.h splits it
    // The rest is naming.h's.
    list code;           // of char; empty until it is named
    int64_t code_phase;  // the one that the code spells, or -1 if it spells none
    uint64_t count;
    size_t sample_count;
    uint64_t samples[LIFE_CENSUS_SAMPLES];  // the first soups that it was counted in
} periodic_object;

// NULL unless the cells recur within `max_period` generations. The memo never changes the answer, and owns
// it.
periodic_object *periodic_prove(analysis_context *context, points cells, int64_t max_period);
periodic_object *periodic_find(const periodic_memo *memo, points cells);  // NULL if they are not memoized
void periodic_forget_all(periodic_memo *memo);

static inline points periodic_phase(const periodic_object *kind, int64_t phase) {
    const size_t *ends = kind->ends.items;
    size_t start = phase > 0 ? ends[phase - 1] : 0;
    points cells = {(const point *)kind->cells.items + start, ends[phase] - start};
    return cells;
}

// The least common multiple. 0 if it would be over 2^62, or if either is 0.
int64_t common_period(int64_t a, int64_t b);

// A periodic object at a place and a time. That fixes its cells at every generation, earlier ones too.
typedef struct {
    periodic_object *kind;
    point anchor;  // its first cell at generation `start`, when it is in phase 0
    int64_t start;
    swept_bounds bounds;
    uint32_t root;  // of its cluster, in the union-find of the pattern that it was found in
} placed_object;

placed_object placed_at(periodic_object *kind, point anchor, int64_t start);
// The cells at a generation are those returned, each plus `*offset`.
points placed_cells(const placed_object *object, int64_t generation, point *offset);
// Whether all of its cells at a generation are among `cells`, in the same states. If `flags` is not NULL, it
// has one for each of `cells`, and those are set that the object has, up to the first cell that is missing.
bool placed_flag_cells(const placed_object *object, int64_t generation, points cells, bool *flags);

// These two take a list of placed_object. The second replaces the points of `cells`, and sorts them.
size_t placed_population(const list *objects, int64_t generation);
points placed_list_cells(analysis_context *context, const list *objects, int64_t generation, list *cells);

// The generations in which an object's cells have to be compared with those of something else, to know
// whether the two ever share a neighbour from `since` on. The other has these bounds and this period.
encounter placed_encounter(const placed_object *object, const swept_bounds *bounds, int64_t period,
                           int64_t since);
// Both are false only if the two never share a neighbour from `since` on. The first compares the cells
// whenever the bounds come close, and is quickest if `a` is the smaller. The second does so only at equal
// velocities.
bool placed_may_touch(const placed_object *a, const placed_object *b, int64_t since);
bool placed_may_meet(const placed_object *a, const placed_object *b, int64_t since);
// The first generation from `since` on, after which the two share no neighbour until generation 0.
int64_t placed_parting_time(const placed_object *a, const placed_object *b, int64_t since);

#endif  // CSRC_ANALYSIS_PERIODIC_H_
