// Advancing a batch of fields: in stacks where that pays, and the rest one by one in a universe.
#include "base/integer.h"
#include "base/pacing.h"
#include "base/report.h"
#include "engines/field/stack.h"
#include "rules/families/counts.h"
#include "rules/spelling.h"
#include "universe/advance.h"
#include "universe/refusals.h"
#include "universe/universe.h"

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

static life_status advance_all(const rule_definition *rule, const grid *space, const life_batch *batch,
                               life_int generations, const life_options *options, const life_monitor *monitor,
                               life_report *report) {
    if (!grid_is_field(space) || space->edges == LIFE_EDGES_PLANE || space->edges == LIFE_EDGES_TUBE) {
        return report_error(report, LIFE_BAD_ARGUMENT, 0,
                            "an array is a field: it is at least 1x1, and no side is open");
    }
    life_universe *universe = NULL;
    run progress = run_of(monitor, &system_clock);
    size_t done = 0;
    life_status status = universe_check_generation(generations, report);
    status = status == LIFE_OK ? universe_create(rule, space, options, &universe, report) : status;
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

life_status life_advance_batch(const life_batch *batch, life_int generations, const life_options *options,
                               const life_monitor *monitor, life_report *report) {
    rule_definition rule = {0};
    grid space = {0};
    life_status status = define_by_masks(batch->shape.rule, &rule, report);
    status = status == LIFE_OK ? grid_of_shape(&batch->shape, &space, report) : status;
    return status == LIFE_OK ? advance_all(&rule, &space, batch, generations, options, monitor, report)
                             : status;
}

life_status life_advance_batch_under(const char *rule, const life_rule_options *rules,
                                     const life_batch *batch, life_int generations,
                                     const life_options *options, const life_monitor *monitor,
                                     life_report *report) {
    const life_shape *shape = &batch->shape;
    rule_definition definition = {0};
    grid space = {.edges = LIFE_EDGES_TORUS};
    rule_sources sources = rule_sources_of(rules, options);
    life_status status = rule_parse(span_of(rule), &sources, &definition, &space, report);
    if (shape->edges != LIFE_EDGES_UNSET && !grid_has_edges(&space, shape->edges)) {
        space = (grid){.edges = shape->edges};
    }
    space.width = shape->width;
    space.height = shape->height;
    status = status == LIFE_OK ? suffix_check_names(rule_split(span_of(rule)).grid, &space, report) : status;
    status = status == LIFE_OK
                 ? advance_all(&definition, &space, batch, generations, options, monitor, report)
                 : status;
    rule_release(&definition);
    return status;
}
