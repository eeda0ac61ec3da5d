// Proves that a pattern has settled into ash: into objects which each recur alone, and never meet.
//
// Cells that share a neighbour start as one cluster. Clusters that may meet later are joined and tried again.
#ifndef CSRC_ANALYSIS_ASH_H_
#define CSRC_ANALYSIS_ASH_H_

#include "analysis/periodic.h"
#include "analysis/union_find.h"

typedef enum {
    ASH_QUICK,     // gives up at a cluster that does not recur, or a spaceship that may hit something
    ASH_THOROUGH,  // joins those with their neighbours too, since they may be parts of a large oscillator
    ASH_PARTIAL,   // proves nothing: it finds what objects it can, and lists the other cells as unresolved
} ash_effort;

// The last pattern that was separated, as of generation 0. One serves for many, to keep its memory.
typedef struct {
    analysis_context *context;
    list objects;     // of placed_object
    list ships;       // of uint32_t: the indices of the objects that move
    list unresolved;  // of point: the cells of the clusters that do not recur
    list parents;     // of uint32_t: the clusters, as a union-find of the cells
    list links;
    grouping clusters;
} ash_separator;

ash_separator ash_of(analysis_context *context);
void ash_free(ash_separator *ash);
// Whether the cells have settled into objects with periods up to `max_period`. With ASH_PARTIAL, it is false
// only after a failure.
bool ash_separate(ash_separator *ash, points cells, ash_effort effort, int64_t max_period);
// Runs settled ash backwards. This is the first generation from `since` on, after which no two objects touch.
int64_t ash_parting_time(const ash_separator *ash, int64_t since);

static inline const placed_object *ash_object(const ash_separator *ash, size_t index) {
    return (const placed_object *)ash->objects.items + index;
}

#endif  // CSRC_ANALYSIS_ASH_H_
