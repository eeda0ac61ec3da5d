// Finds the longest-lived soup, the longest diehard and the largest.
//
// A soup is stepped in strides, so its lifespan is known only to be at most the generation of its proof. To
// learn it takes a second run, and that is spent only on the few which that upper bound leaves a chance: the
// contenders.
#ifndef CSRC_CENSUS_RECORDS_H_
#define CSRC_CENSUS_RECORDS_H_

#include "census/escaping_ships.h"
#include "census/stabilization.h"

typedef struct {
    analysis_context *context;
    soup_slots *slots;  // for second runs
    const life_soup_batch *batch;
    life_census_record *records;  // one of each kind
    list contenders;
    list objects;  // of placed_object: the ash of one contender after another
    list cells;
    list expected;
} record_tracker;

record_tracker tracker_of(analysis_context *context, soup_slots *slots);
void tracker_free(record_tracker *tracker);
// The soup has just been proved to be these placed objects. The memo must keep them until the decision.
void tracker_enter(record_tracker *tracker, const stabilization_detector *detector, const list *objects);
// Brings the records up to date. No soup may be running in the slots.
void tracker_decide(record_tracker *tracker);

#endif  // CSRC_CENSUS_RECORDS_H_
