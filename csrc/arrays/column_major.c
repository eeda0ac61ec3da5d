// In a column-major batch, the same cell of one field after another lies together. That is the order of a
// bit-sliced batch (cells/bitsliced.h), so its bytes go straight into lines, and straight out again.
#include "arrays/recorders.h"
#include "base/integer.h"
#include "base/memory.h"
#include "base/report.h"

static uint64_t *line_of(const bitsliced_batch *some, int64_t x, int64_t y) {
    return some->before + (y * some->width + x) * LINE_WORDS;
}

// Up to 512 fields from the `first` on.
static void step_some(const life_column_major *job, const kernel *loops, bitsliced_batch some,
                      int64_t first) {
    const int64_t count = min_i64(job->fields - first, BITSLICED_FIELDS);
    for (int64_t x = 0, at = first; x < some.width; x++) {
        for (int64_t y = 0; y < some.height; y++, at += job->fields) {
            loops->pack(job->before + at, count, line_of(&some, x, y));
        }
    }
    for (int64_t n = 0; n < job->generations; n++) {
        uint64_t *latest = some.after;
        loops->step_bitsliced(&job->rule->program, &some);
        some.after = some.before;
        some.before = latest;
    }
    for (int64_t x = 0, at = first; x < some.width; x++) {
        for (int64_t y = 0; y < some.height; y++, at += job->fields) {
            loops->unpack(line_of(&some, x, y), count, job->after + at);
        }
    }
}

bool life_suits_column_major(const life_column_major *job) {
    enum { MOST_GENERATIONS = 16, LEAST_FIELDS = 128 };  // beyond these, row order is worth the copy
    const life_grid *space = &job->grid;
    return stencil_suits(space) && grid_check_for_array(space, NULL) == LIFE_OK &&
           rule_is_one_table(&job->rule->definition) &&
           space->width * space->height <= BITSLICED_MOST_CELLS && job->generations <= MOST_GENERATIONS &&
           job->fields >= LEAST_FIELDS;
}

life_status life_step_column_major(const life_column_major *job, const life_options *options,
                                   const life_monitor *monitor, life_report *report) {
    if (!life_suits_column_major(job)) {
        return report_error(report, LIFE_BAD_ARGUMENT, 0, "such a batch must be in row order");
    }
    const life_grid *space = &job->grid;
    const life_allocator allocator = allocator_of(options);
    const kernel *loops = kernel_choose(report);
    // Each of the two generations lies between empty rows.
    const int64_t row = space->width * LINE_WORDS;
    const size_t size = (size_t)((2 * space->height + 3) * row);
    uint64_t *words = loops != NULL ? memory_allocate(&allocator, size, sizeof *words) : NULL;
    life_status status = loops == NULL   ? LIFE_BAD_ARGUMENT
                         : words != NULL ? LIFE_OK
                                         : explain_no_system_memory(report);
    run progress = run_of(monitor, &system_clock);
    for (int64_t first = 0; words != NULL && status == LIFE_OK && first < job->fields;
         first += BITSLICED_FIELDS) {
        bitsliced_batch some = {words + row,       words + (space->height + 2) * row,
                                space->width,      space->height,
                                grid_wraps(space), NULL};
        step_some(job, loops, some, first);
        status = run_status_after(&progress, (int64_t)size * job->rule->cost);
    }
    memory_release(&allocator, words, size, sizeof *words);
    return status;
}
