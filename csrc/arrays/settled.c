// Once a field has repeated, its measures do too, so they are copied rather than counted.
#include <string.h>

#include "arrays/recorders.h"
#include "base/integer.h"

enum { FIELDS_AT_ONCE = 512 };

// Some neighbouring fields of a record, which are filled together, since their numbers are neighbours too.
typedef struct {
    int64_t count;
    int64_t stride;                  // between rows
    int64_t from[FIELDS_AT_ONCE];    // the first row that repeats one before; INT64_MAX if none is wanted
    int64_t period[FIELDS_AT_ONCE];  // in numbers, not rows
    int64_t first_row;               // the least `from`
    int64_t common_row;              // from which whole rows repeat; past the last if they never do...
    int64_t common_period;           // ...and how many rows apart
} settled_fields;

static void find_repeating_rows(settled_fields *some, const life_measures *measured, int64_t first) {
    const int64_t never = measured->generations + 1;
    const int64_t *last_row = measured->population + measured->generations * some->stride + first;
    int64_t latest_start = 0;
    some->first_row = never;
    some->common_period = 1;
    for (int64_t n = 0; n < some->count; n++) {
        int64_t period = measured->period[first + n];
        int64_t start = period > 0 ? measured->settles_at[first + n] : never;
        int64_t factor = period > 0 ? period / gcd_i64(period, some->common_period) : 1;
        some->from[n] = last_row[n] == LEFT_TO_REPEAT ? start + period : INT64_MAX;
        some->period[n] = period * some->stride;
        some->first_row = min_i64(some->first_row, some->from[n]);
        some->common_period = factor > never / some->common_period ? never : factor * some->common_period;
        latest_start = max_i64(latest_start, start);
    }
    some->common_row = latest_start + some->common_period;
}

static bool fill_rows(const settled_fields *some, int64_t *numbers, int64_t rows, run *progress) {
    const int64_t count = some->count;
    bool goes_on = true;
    for (int64_t row = some->first_row; goes_on && row < rows; row++) {
        int64_t *out = numbers + row * some->stride;
        if (row >= some->common_row) {
            memcpy(out, out - some->common_period * some->stride, (size_t)count * sizeof *out);
        }
        for (int64_t n = 0; row < some->common_row && n < count; n++) {
            out[n] = out[n - (row >= some->from[n] ? some->period[n] : 0)];
        }
        goes_on = row % 64 != 0 || run_goes_on(progress, 64 * count);
    }
    return goes_on;
}

life_status repeat_settled(const life_record *kept, int64_t first, int64_t count, run *progress) {
    const life_measures *measured = kept->measured;
    bool goes_on = true;
    for (int64_t at = first; measured != NULL && goes_on && at < first + count; at += FIELDS_AT_ONCE) {
        settled_fields some = {.count = min_i64(first + count - at, FIELDS_AT_ONCE), .stride = kept->fields};
        find_repeating_rows(&some, measured, at);
        goes_on = fill_rows(&some, measured->population + at, measured->generations + 1, progress) &&
                  fill_rows(&some, measured->births + at, measured->generations, progress) &&
                  fill_rows(&some, measured->deaths + at, measured->generations, progress);
    }
    return goes_on ? LIFE_OK : LIFE_STOPPED;
}
