// Watches one soup's population, a stride at a time. It only suggests which proofs to try.
#ifndef CSRC_CENSUS_VIGIL_H_
#define CSRC_CENSUS_VIGIL_H_

#include "game_of_life.h"

enum {
    STRIDE = 120,  // a multiple of the tiles' step, and of the period of all common ash
    STRIDES_REMEMBERED = 256,
};

typedef struct {
    uint64_t soup;
    int64_t generation;
    int64_t limit;
    int64_t strides;
    int64_t calm;  // strides with one population
    bool was_asleep;
    int64_t level_due;   // the first generation at which a level population prompts a proof
    int64_t growth_due;  // and a growing one
    int32_t populations[STRIDES_REMEMBERED];  // a ring
} vigil;

typedef struct {
    bool may_have_settled;
    bool is_thorough;  // that proof is worth more time
    int64_t rhythm;    // if it is not 0, the population gains the same in each so many generations
    bool is_last;
} agenda;

void vigil_begin(vigil *watch, uint64_t soup, int64_t limit);
int64_t vigil_stride(const vigil *watch);  // the next; only the last may be shorter than STRIDE
// That stride is over. `is_asleep` says that nothing in its bowl has just changed.
agenda vigil_note(vigil *watch, size_t population, bool is_asleep);

// Strides count from 1.
static inline bool vigil_remembers(const vigil *watch, int64_t stride) {
    return stride > 0 && stride > watch->strides - STRIDES_REMEMBERED;
}

static inline int64_t vigil_population(const vigil *watch, int64_t stride) {
    return watch->populations[stride % STRIDES_REMEMBERED];
}

static inline bool agenda_needs_cells(agenda due) { return due.may_have_settled || due.rhythm > 0; }

#endif  // CSRC_CENSUS_VIGIL_H_
