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

// Tries only the quick proof, and gives up once it seems that the pattern needs another.
settlement settle_in_strides(ash_separator *ash, life_universe *seed, const life_identify_request *limits);
// For ash that has been proved some other way. `populations` has an int32_t for each generation up to then.
settlement settlement_of(ash_separator *ash, life_universe *seed, const list *populations);

#endif  // CSRC_ANALYSIS_SETTLING_H_
