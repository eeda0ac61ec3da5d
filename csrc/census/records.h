// Finds the longest-lived soup, the longest diehard and the largest.
//
// A soup is stepped in strides, so its lifespan is known only to be at most the generation of its proof. To
// learn it takes a second run, and that is spent only on the few whose bounds still leave them a chance.
#ifndef CSRC_CENSUS_RECORDS_H_
#define CSRC_CENSUS_RECORDS_H_

#include "census/census.h"
#include "census/fleet.h"
#include "census/vigil.h"

typedef struct {
    lab *work;
    fleet *away;  // for second runs
    const census_batch *batch;
    census_record *records;  // one for each contest
    list contenders;
    list bodies;  // of body: the ash of one contender after another
    list cells;
    list expected;
} jury;

jury jury_of(lab *work, fleet *away);
void jury_free(jury *judges);
// The soup has just been proved to be these bodies. Their species must last until the decision.
void jury_enter(jury *judges, const vigil *watch, const list *bodies);
void jury_decide(jury *judges);  // brings the records up to date, and overwrites the fleet

#endif  // CSRC_CENSUS_RECORDS_H_
