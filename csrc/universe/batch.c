// Advancing a batch of fields: in stacks where that pays, and the rest one by one in a universe.
#include "base/integer.h"
#include "base/pacing.h"
#include "base/report.h"
#include "engines/field/stack.h"
#include "universe/advance.h"
#include "universe/refusals.h"

static life_status advance_one(life_universe *universe, const life_batch *batch, size_t index,
                               life_int generations, run *progress, life_report *report) {
    life_window whole = {.width = batch->shape.width, .height = batch->shape.height};
    int64_t cells = whole.width * whole.height;
    size_t first = index * (size_t)cells;
    universe->generation = life_int_of(0);
    life_status status = life_set_cells(universe, &whole, batch->before + first, report);
    status = status == LIFE_OK ? universe_run(universe, generations, progress, report) : status;
    status = status == LIFE_OK ? life_get_cells(universe, &whole, batch->after + first, report) : status;
    if (status == LIFE_OK && !run_goes_on(progress, NANOSECONDS_PER_CALL + cells / BYTES_PER_NANOSECOND)) {
        status = LIFE_STOPPED;
    }
    return status;
}

life_status life_advance_batch(const life_batch *batch, life_int generations, const life_options *options,
                               const life_monitor *monitor, life_report *report) {
    if (batch->shape.edges == LIFE_EDGES_PLANE) {
        return report_error(report, LIFE_BAD_ARGUMENT, 0, "an array is a field: its edges are torus or dead");
    }
    life_universe *universe = NULL;
    run progress = run_of(monitor, &system_clock);
    size_t done = 0;
    life_status status = universe_check_generation(generations, report);
    status = status == LIFE_OK ? life_create(&batch->shape, options, &universe, report) : status;
    if (status == LIFE_OK) {
        status =
            stacks_advance(&universe->context, batch, int_clamp(generations, INT32_MAX), &progress, &done);
    }
    for (; status == LIFE_OK && done < batch->count; done++) {
        status = advance_one(universe, batch, done, generations, &progress, report);
    }
    life_free(universe);
    return status;
}
