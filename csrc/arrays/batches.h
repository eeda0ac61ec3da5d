// Whole runs of many fields, or of one universe, as the Python package asks for them. It is no part of the
// public C API. cffi reads this file with its # lines dropped.
#ifndef CSRC_ARRAYS_BATCHES_H_
#define CSRC_ARRAYS_BATCHES_H_

#include "game_of_life.h"

// ---- The rules of a batch ----

// Rules that have been read, and the one grid that they share. It never changes, so threads may share it.
typedef struct rule_list rule_list;

// A rule is known by a code. That of a B/S rule is its two masks side by side, and the others count on.
enum { FIRST_OTHER_RULE = 262144 };

typedef struct {
    int states;         // the most that any of them has
    int marked_states;  // likewise, of History and Super rules that were read as two states; else 0
} rule_list_facts;

// Reads `count` texts, each with a NUL after it, and writes their codes. As for life_advance_batch_under, a
// suffix must agree with the shape.
life_status rule_list_create(const char *texts, size_t count, const life_rule_options *rules,
                             const life_shape *shape, int64_t *codes, rule_list **out, life_report *report);
rule_list_facts rule_list_describe(const rule_list *rules);
void rule_list_free(rule_list *rules);  // accepts NULL

// ---- What is kept of a run ----

// Every array has time for its first axis, and then the fields.

// Frames of a byte a cell.
typedef struct {
    int64_t frames;
    life_int first;  // the generation of the first frame, counted from the start
    life_int every;
    life_window window;
    uint8_t *cells;
} film;

// A cell is born when it leaves state 0, and dies when it comes back to it.
typedef struct {
    int64_t generations;
    int64_t *population;  // has one row more than that
    int64_t *births;
    int64_t *deaths;
    int64_t *settles_at;  // the first generation that comes again within the run, or -1
    int64_t *period;      // how soon it does, or 0
} measures;

// One of the two is NULL.
typedef struct {
    int64_t fields;
    const film *filmed;
    const measures *measured;
} record;

// ---- Running ----

typedef struct {
    int64_t source;  // which of the batch's fields it starts as
    int64_t target;  // which of the record's it fills
    int64_t rule;    // a code
} batch_entry;

typedef struct {
    const rule_list *rules;
    const uint8_t *cells;  // whole fields, a byte a cell
    // An entry for each field of the record. It is quickest with the B/S rules together, and each other
    // rule's fields too. NULL takes the fields as they come, under the first rule.
    const batch_entry *plan;
} batch;

life_status record_batch(const batch *fields, const record *kept, const life_options *options,
                         const life_monitor *monitor, life_report *report);
// Advances a universe, renumbered from 0, and fills one field of the record.
life_status record_universe(life_universe *universe, const record *kept, int64_t target,
                            const life_monitor *monitor, life_report *report);
// Advances a universe, and widens `box` to hold each frame. It ends early once that has over `most_cells`.
life_status record_bounds(life_universe *universe, const film *frames, double most_cells, life_box *box,
                          const life_monitor *monitor, life_report *report);

#endif  // CSRC_ARRAYS_BATCHES_H_
