// The three ways to run fields and fill in their record: many small ones at once, bit-sliced; any one in a
// universe; or for frames a few generations apart, by a stencil on the array's own bytes.
//
// The first two find periods exactly, by comparing cells, with only a few frames in memory. The gap between
// two successive occurrences of a frame is the period, and a run has repeated if and only if its last frame
// is such a one. Two copies that run a period apart then first agree where the cycle starts.
#ifndef CSRC_ARRAYS_RECORDERS_H_
#define CSRC_ARRAYS_RECORDERS_H_

#include "arrays/by_stencil.h"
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

// ---- codes.c ----

const life_rule *listed_rule(const life_batch *fields, int64_t code);  // NULL for any other code
// These two are for a rule in the form of a table. The second is as table_pack.
rule_table table_of_code(const life_batch *fields, int64_t code);
void pack_table_of_code(const life_batch *fields, int64_t code, uint8_t packed[LIFE_TABLE_BYTES]);
life_status rule_of_code(const life_batch *fields, int64_t code, const life_options *options, life_rule **out,
                         life_report *report);

// ---- costs.c ----

typedef struct {
    enum { IN_UNIVERSE, BITSLICED, BY_STENCIL } way;
    double time;  // in nanoseconds, roughly
} recorder_choice;

// For up to 512 fields with this code, or with any B/S rules if it is one.
recorder_choice choose_recorder(const life_batch *fields, const life_record *kept, const kernel *loops,
                                int64_t code, int64_t count);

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

size_t bitsliced_words(const life_grid *space, const life_record *kept);
life_status record_bitsliced(const bitsliced_job *job, const life_record *kept);

// ---- settled.c ----

// A recorder may stop counting once a field has repeated, and put this for its last population.
enum { LEFT_TO_REPEAT = -1 };

// Fills in what was left so, in `count` fields of the record. Frames need nothing.
life_status repeat_settled(const life_record *kept, int64_t first, int64_t count, run *progress);

// ---- in_universe.c ----

// life_record_universe, as a part of a longer run, which ends in repeat_settled.
life_status record_in_universe(life_universe *universe, const life_record *kept, int64_t target,
                               run *progress, life_report *report);

#endif  // CSRC_ARRAYS_RECORDERS_H_
