// Proves that a pattern has settled: that it is bodies which each recur alone, and never meet.
//
// Cells that share a neighbour start as one cluster. Clusters that may meet later are joined and tried again.
#ifndef CSRC_ANALYSIS_ASH_H_
#define CSRC_ANALYSIS_ASH_H_

#include "analysis/bodies.h"
#include "analysis/sets.h"

typedef enum {
    ASH_QUICK,     // gives up at a cluster that does not recur, or a spaceship that may hit something
    ASH_THOROUGH,  // joins those with their neighbours too, since they may be parts of a large oscillator
    ASH_PARTIAL,   // lists the cells that do not recur, and lets spaceships be
} ash_effort;

// One serves for many patterns, to keep its memory. The pattern is at generation 0.
typedef struct {
    lab *work;
    list bodies;
    list ships;     // of uint32_t: the indices of the bodies that move
    list restless;  // of point: the cells in no body
    list parents;   // of uint32_t: the clusters, as sets of cells
    list links;
    grouping clusters;
} ash;

ash ash_of(lab *work);
void ash_free(ash *heap);
// Whether the cells have settled into bodies with periods up to `patience`. ASH_PARTIAL proves no such thing.
bool ash_separate(ash *heap, points cells, ash_effort effort, int64_t patience);

#endif  // CSRC_ANALYSIS_ASH_H_
