// What every part of one analysis shares: the rule, memory, a scratch universe, and a status.
//
// The status is sticky. After a failure these functions do nothing and give empty answers, so their callers
// need to look at it only to leave a loop, and whatever they conclude is thrown away.
#ifndef CSRC_ANALYSIS_CONTEXT_H_
#define CSRC_ANALYSIS_CONTEXT_H_

#include "cells/points.h"
#include "edit/shape.h"
#include "life_analysis.h"
#include "rules/rule.h"

enum { WORK_PER_GENERATION = 200 };  // of a pattern's own run, besides that of its cells

// A hash table of the patterns that have been proved periodic, which periodic.c fills and empties.
typedef struct {
    list slots;  // of periodic_object *, open-addressed
    size_t count;
    size_t bytes;  // roughly
} periodic_memo;

typedef struct {
    life_status status;
    life_report *report;
    const life_monitor *monitor;
    const life_object_sink *sink;
    int64_t progress;    // the generation that the monitor is told
    int64_t work;        // roughly, the cells handled so far
    int64_t work_limit;  // 0, or the work at which the status becomes a failure until the limit is lifted
    bool is_over_limit;
    int64_t next_poll;      // the work at which the monitor is asked again
    const life_rule *rule;  // which the scratch universe holds
    // 2 if empty space blinks, as under some B0 rules, and else 1. Cells are compared and loaded only after a
    // multiple of so many generations, when the background is in the seed's phase again.
    int background_period;
    int phase;             // the seed's
    rule_table tables[2];  // what the cells follow after an even number of generations, and an odd one
    bool has_decay;        // it is a Generations rule, so points are repeated: see points.h
    bool is_hexagonal;     // objects then have six neighbours to a cell, and twelve orientations
    life_options options;
    life_universe *scratch;  // where a piece of a pattern runs on its own; any call may overwrite it
    const life_allocator *allocator;
    periodic_memo memo;
    bool names_as_catagolue;  // see naming.h
} analysis_context;

void context_open(analysis_context *context, const life_rule *rule, int phase, const life_options *options,
                  life_report *report);
void context_close(analysis_context *context);  // after periodic_forget_all, if anything was proved

static inline bool context_ok(const analysis_context *context) { return context->status == LIFE_OK; }
// Counts work, and now and then asks the monitor whether to go on.
void context_spend(analysis_context *context, size_t cells);
// Between these two, about so much more work may be done, or any amount if it is 0. The second takes back the
// failure that the limit caused, and says whether there was one.
void context_limit_work(analysis_context *context, int64_t work);
bool context_lift_limit(analysis_context *context);
void context_give(analysis_context *context, const life_object *object);  // to the sink, if there is one

void *context_allocate(analysis_context *context, size_t size);
void *context_extend(analysis_context *context, list *array, size_t added);  // the first added item, or NULL
void *context_resize(analysis_context *context, list *array, size_t count);  // the first item, or NULL
void *context_zeros(analysis_context *context, list *array, size_t count);   // the same, with every item zero
void context_append(analysis_context *context, list *array, const void *item);

life_universe *context_universe(analysis_context *context);  // an empty plane on the tiles engine, or NULL
life_universe *context_copy(analysis_context *context, life_universe *universe);      // or NULL
void context_load(analysis_context *context, life_universe *universe, points cells);  // replaces its cells
void context_advance(analysis_context *context, life_universe *universe, int64_t generations);
// Takes one step of a run that has `so_far` behind it, and may go on as long again. Once that is much work,
// the universe goes on whichever engine is quickest.
void context_step_on(analysis_context *context, life_universe *universe, int64_t so_far);
// Advances, counts that as work, and gives the population then.
size_t context_run(analysis_context *context, life_universe *universe, int64_t generations);
// Replaces the list's points by what the cells become, on whichever engine is quickest.
points context_jump(analysis_context *context, points cells, int64_t generations, list *later);
size_t context_population(analysis_context *context, life_universe *universe);
// The same for some points, which under decay is less than their count.
static inline size_t context_count(const analysis_context *context, points cells) {
    return context->has_decay ? points_population(cells) : cells.count;
}
// These replace the list's points by the universe's cells.
points context_read(analysis_context *context, life_universe *universe, list *cells);
points context_read_unsorted(analysis_context *context, life_universe *universe, list *cells);
// As shape_read does. After a failure it has no cells, and else they are to be freed.
shape context_read_shape(analysis_context *context, life_universe *universe, const life_box *box);

#endif  // CSRC_ANALYSIS_CONTEXT_H_
