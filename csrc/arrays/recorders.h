// The two ways to run fields and fill in their record: many small ones at once, bit-sliced, or any one in a
// universe. batch.c chooses between them.
//
// Both find periods exactly, by comparing cells, with only a few frames in memory. A run has repeated if and
// only if its last frame occurred before, and the gap between two successive occurrences is the period. Two
// copies that run that far apart then first agree where the cycle starts.
#ifndef CSRC_ARRAYS_RECORDERS_H_
#define CSRC_ARRAYS_RECORDERS_H_

#include "arrays/rule_list.h"
#include "base/run.h"
#include "kernels/kernel.h"
#include "rules/automaton.h"

// ---- bitsliced.c ----

// Up to 512 consecutive entries of a batch.
typedef struct {
    const batch *source;
    int64_t first;
    int64_t count;
    const kernel *kernel;
    const automaton *rule;  // of the first entry; any that differ must all be B/S rules
    uint64_t *words;        // bitsliced_words of them, which were zeros before their first use
    run *progress;
} bitsliced_job;

// Whether so many fields of this size are quicker bit-sliced than one by one.
bool is_worth_bitslicing(int64_t count, int64_t cells);
size_t bitsliced_words(const grid *space, const record *kept);
life_status record_bitsliced(const bitsliced_job *job, const record *kept);

// ---- in_universe.c ----

// record_universe, as a part of a longer run.
life_status record_in_universe(life_universe *universe, const record *kept, int64_t target, run *progress,
                               life_report *report);

#endif  // CSRC_ARRAYS_RECORDERS_H_
