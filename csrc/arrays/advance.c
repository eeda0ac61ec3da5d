// Batches as the public header offers them: a film of the last frame alone, under one rule.
#include "arrays/rule_list.h"
#include "rules/families/counts.h"
#include "universe/refusals.h"

static life_status advance_all(const rule_list *rules, const life_batch *fields, life_int generations,
                               const life_options *options, const life_monitor *monitor,
                               life_report *report) {
    film last = {.frames = 1,
                 .first = generations,
                 .window = {.width = fields->shape.width, .height = fields->shape.height},
                 .cells = fields->after};
    record kept = {(int64_t)fields->count, &last, NULL};
    life_status status = universe_check_generation(generations, report);
    return status == LIFE_OK
               ? record_batch(&(batch){rules, fields->before, NULL}, &kept, options, monitor, report)
               : status;
}

life_status life_advance_batch(const life_batch *fields, life_int generations, const life_options *options,
                               const life_monitor *monitor, life_report *report) {
    rule_definition checked = {0};
    rule_list rules = {.first = code_of_counts(fields->shape.rule)};
    life_status status = define_by_masks(fields->shape.rule, &checked, report);
    status = status == LIFE_OK ? grid_of_shape(&fields->shape, &rules.space, report) : status;
    return status == LIFE_OK ? advance_all(&rules, fields, generations, options, monitor, report) : status;
}

life_status life_advance_batch_under(const char *rule, const life_rule_options *rules,
                                     const life_batch *fields, life_int generations,
                                     const life_options *options, const life_monitor *monitor,
                                     life_report *report) {
    rule_list one;
    rule_list_begin(&one, options);
    life_status status = rule_list_read(&one, rule, rules, &fields->shape, &one.first, report);
    status = status == LIFE_OK ? advance_all(&one, fields, generations, options, monitor, report) : status;
    rule_list_end(&one);
    return status;
}
