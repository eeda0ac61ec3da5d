// Finds the generation at which a pattern settled into ash.
//
// Most patterns only burn out. To count the cells of every generation costs many times more than to step
// them, since then no blinker sleeps. So the population is first taken only after each long stride.
#ifndef CSRC_ANALYSIS_SETTLING_H_
#define CSRC_ANALYSIS_SETTLING_H_

#include "analysis/ash.h"

enum { QUICK_MAX_PERIOD = 64 };

// The separator holds the pattern as it is at `age`, and it has been those objects since `settled`.
typedef struct {
    bool is_proved;
    int64_t age;
    int64_t settled;
} settlement;

typedef struct {
    life_universe *cells;
    int64_t generation;
} snapshot;

// Set the first three members, and leave the rest zeroed.
typedef struct {
    ash_separator *ash;
    life_universe *seed;
    const life_identify_request *limits;
    life_universe *runner;
    list populations;  // of int32_t: the seed's, and that after each stride
    list cells;        // of point
    // Two recent ones save running from the seed again. The newer may turn out to be too late.
    snapshot older;
    snapshot newer;
    int64_t next_proof;  // these two are counted in strides
    int64_t next_hint;
    int64_t work;           // as if it had run a generation at a time
    bool awaits_collision;  // the latest proof failed only because objects will collide
    bool seems_regular;     // the population has a period, so other proofs take over
} strided_run;

// Proves only ash of short periods. It pauses once its work is `most_work`, unless the pattern has shrunk.
settlement settle_in_strides(strided_run *run, int64_t most_work);
void strided_run_free(strided_run *run);

// For ash that has been proved some other way. `populations` has an int32_t for each generation up to then.
settlement settlement_of(ash_separator *ash, life_universe *seed, const list *populations);

#endif  // CSRC_ANALYSIS_SETTLING_H_
