// The two ways to run fields and fill in their record: many small ones at once, bit-sliced, or any one in a
// universe. batch.c chooses between them.
//
// Both find periods exactly, by comparing cells, with only a few frames in memory. A run has repeated if and
// only if its last frame occurred before, and the gap between two successive occurrences is the period. Two
// copies that run that far apart then first agree where the cycle starts.
#ifndef CSRC_ARRAYS_RECORDERS_H_
#define CSRC_ARRAYS_RECORDERS_H_

#include "base/run.h"
#include "kernels/kernel.h"
#include "life_arrays.h"
#include "rules/rule.h"

enum { COUNTS_CODE_BITS = MOST_NEIGHBOURS + 1 };

static inline bool code_is_counts(int64_t code) { return code < LIFE_FIRST_LISTED_RULE; }

static inline life_counts counts_of_code(int64_t code) {
    life_counts counts = {(uint16_t)(code % (1 << COUNTS_CODE_BITS)), (uint16_t)(code >> COUNTS_CODE_BITS)};
    return counts;
}

static inline life_batch_entry batch_entry_at(const life_batch *fields, int64_t n) {
    life_batch_entry in_order = {n, n, LIFE_FIRST_LISTED_RULE};
    return fields->plan != NULL ? fields->plan[n] : in_order;
}

// ---- bitsliced.c ----

// Up to 512 consecutive entries of a batch.
typedef struct {
    const life_batch *source;
    int64_t first;
    int64_t count;
    const kernel *kernel;
    const life_rule *rule;  // of the first entry; any that differ must all be B/S rules
    uint64_t *words;        // bitsliced_words of them, which were zeros before their first use
    run *progress;
} bitsliced_job;

// Whether so many fields of this size are quicker bit-sliced than one by one.
bool is_worth_bitslicing(int64_t count, int64_t cells);
size_t bitsliced_words(const life_grid *space, const life_record *kept);
life_status record_bitsliced(const bitsliced_job *job, const life_record *kept);

// ---- in_universe.c ----

// life_record_universe, as a part of a longer run.
life_status record_in_universe(life_universe *universe, const life_record *kept, int64_t target,
                               run *progress, life_report *report);

#endif  // CSRC_ARRAYS_RECORDERS_H_
