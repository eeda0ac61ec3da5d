// Whole runs in one call: of many fields, a byte a cell, or of one universe. They are kept as frames, or as
// counts. game_of_life.h says what holds for every call.
#ifndef CSRC_LIFE_ARRAYS_H_
#define CSRC_LIFE_ARRAYS_H_

#include "game_of_life.h"

// ---- From an array's own numbers to a byte a cell, and back ----

typedef struct {
    void *values;  // aligned, and in this machine's byte order
    size_t count;
    int size;  // of each: 2, 4 or 8 bytes
    bool are_floats;
} life_numbers;

// False unless every number is a whole one from 0 to 255. It may be false for a negative zero too.
bool life_narrow(const life_numbers *from, uint8_t *cells);
void life_widen(const uint8_t *cells, const life_numbers *to);

typedef struct {
    const uint8_t *bytes;  // where every index is 0
    int axes;
    const int64_t *shape;
    const int64_t *strides;
} life_strided;

// Copies an array into row order. Its stride along `axis` is 1.
void life_gather(const life_strided *array, int axis, uint8_t *cells);

// ---- What is kept of a run ----

// Every array has time for its first axis, and then the fields.

// Frames of a byte a cell.
typedef struct {
    int64_t frames;
    life_int first;  // the generation of the first frame, counted from the start
    life_int every;
    life_window window;
    uint8_t *cells;  // one frame of whole fields may overwrite those of its batch
} life_film;

// A cell is born when it leaves state 0, and dies when it comes back to it. Under a rule with marks, all of
// these are of the live cells alone.
typedef struct {
    int64_t generations;
    int64_t *population;  // has one row more than that
    int64_t *births;
    int64_t *deaths;
    int64_t *settles_at;  // the first generation that comes again within the run, or -1
    int64_t *period;      // how soon it does, or 0
} life_measures;

// One of the two is NULL.
typedef struct {
    int64_t fields;
    const life_film *filmed;
    const life_measures *measured;
} life_record;

// ---- A batch ----

// An entry knows its rule by a code. That of a B/S rule is `birth + 512 * survival`, so that a sweep of them
// all needs no life_rule. The batch's own rules count on from LIFE_FIRST_LISTED_RULE, and its tables from
// LIFE_FIRST_TABLE. A table is any rule of two states and the eight nearest cells, as the bits of its MAP.
enum { LIFE_FIRST_LISTED_RULE = 262144, LIFE_FIRST_TABLE = 1073741824, LIFE_TABLE_BYTES = 64 };

// Takes `count` texts, each with a NUL after it, and zeroed room for as many tables. It writes the code of
// each that is plainly a B/S rule or a table, and -1 for each that needs life_rule_parse.
void life_read_codes(const char *texts, size_t count, int64_t *codes, uint8_t *tables);

typedef struct {
    int64_t source;  // which of the batch's fields it starts as
    int64_t target;  // which of the record's it fills
    int64_t rule;    // a code
} life_batch_entry;

typedef struct {
    life_grid grid;        // a field
    const uint8_t *cells;  // whole fields, one after another
    const life_rule *const *rules;
    // An entry for each field of the record. It is quickest with the B/S rules together, and each other
    // rule's fields too. NULL takes the fields as they come, under the first of the rules.
    const life_batch_entry *plan;
    const uint8_t *tables;  // may be NULL if no code asks for one
} life_batch;

// A large batch is shared among threads, unless the options bring an allocator. Only the calling thread asks
// the monitor.
life_status life_record_batch(const life_batch *fields, const life_record *kept, const life_options *options,
                              const life_monitor *monitor, life_report *report);

// In each generation a cell is updated with the chance `synchrony`, and is then flipped with the chance
// `noise`. Both are out of 2^63. kernels/chance.h defines the draws, in which a field is known by its target.
typedef struct {
    uint64_t synchrony;
    uint64_t noise;
    uint64_t seed;
} life_chance;

// As life_record_batch, for two-state rules of the eight nearest cells, on a plain torus or with dead edges.
// No field counts as having repeated.
life_status life_record_by_chance(const life_batch *fields, const life_chance *chance,
                                  const life_record *kept, const life_options *options,
                                  const life_monitor *monitor, life_report *report);

// ---- A column-major batch ----

// The cell (x, y) of field n is the byte n + fields * (y + height * x).
typedef struct {
    const life_rule *rule;
    life_grid grid;
    int64_t fields;
    int64_t generations;
    const uint8_t *before;
    uint8_t *after;
} life_column_major;

// It takes many small fields for a few generations, under a table of two states, on a plain torus or with
// dead edges. Put any other batch in row order, with life_gather.
bool life_suits_column_major(const life_column_major *job);
life_status life_step_column_major(const life_column_major *job, const life_options *options,
                                   const life_monitor *monitor, life_report *report);

// ---- A universe ----

// Fills one field of the record. It renumbers the universe from 0, and may advance it.
life_status life_record_universe(life_universe *universe, const life_record *kept, int64_t target,
                                 const life_monitor *monitor, life_report *report);
// Advances a universe, and widens `box` to hold each frame. It ends early once that has over `most_cells`.
life_status life_record_bounds(life_universe *universe, const life_film *frames, double most_cells,
                               life_box *box, const life_monitor *monitor, life_report *report);

#endif  // CSRC_LIFE_ARRAYS_H_
