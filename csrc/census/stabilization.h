// Watches one soup's population, which it is told after each stride of generations. It only suggests which
// proofs to try, and decides nothing.
#ifndef CSRC_CENSUS_STABILIZATION_H_
#define CSRC_CENSUS_STABILIZATION_H_

#include "analysis/context.h"

enum {
    STRIDE = 120,  // a multiple of the tiles' step, and of the period of all common ash
    STRIDES_REMEMBERED = 256,
};

typedef struct {
    uint64_t soup;
    int64_t generation;
    int64_t limit;           // on the generations
    int64_t area;            // the cells that it might have started with
    int64_t strides;         // so far
    int64_t steady_strides;  // for which the population has been the same
    bool was_asleep;
    int64_t level_due;   // the first generation at which a level population prompts a proof
    int64_t growth_due;  // and a growing one
    int32_t populations[STRIDES_REMEMBERED];  // a ring buffer
} stabilization_detector;

typedef struct {
    bool may_have_settled;
    bool is_thorough;           // that proof is worth more time
    int64_t population_period;  // if it is not 0, the population gains the same in each so many generations
    bool is_last;               // the soup is given up if nothing is proved now
} pending_checks;

void detector_begin(stabilization_detector *detector, uint64_t soup, int64_t limit, size_t area);
// The next stride. Only the last may be shorter than STRIDE.
int64_t detector_stride(const stabilization_detector *detector);
// That stride is over. `is_asleep` says that nothing in the soup but its lifted ships has just changed.
pending_checks detector_note(stabilization_detector *detector, size_t population, bool is_asleep);

// Runs the cells on, and gives the period that their population seems to have, or else 0.
int64_t find_long_period(analysis_context *context, points cells, int64_t longest);

// Strides count from 1.
static inline bool detector_remembers(const stabilization_detector *detector, int64_t stride) {
    return stride > 0 && stride > detector->strides - STRIDES_REMEMBERED;
}

static inline int64_t detector_population(const stabilization_detector *detector, int64_t stride) {
    return detector->populations[stride % STRIDES_REMEMBERED];
}

static inline bool checks_need_cells(pending_checks due) {
    return due.may_have_settled || due.population_period > 0;
}

#endif  // CSRC_CENSUS_STABILIZATION_H_
