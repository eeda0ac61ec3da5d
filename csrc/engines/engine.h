// An engine holds a universe's cells and steps them. Cells cross this table as bitmaps, so that reading,
// writing, drawing and changing engine are each written once, above it.
//
// An engine that fails stays valid, and gives only a status. universe/ turns that into a message.
#ifndef CSRC_ENGINES_ENGINE_H_
#define CSRC_ENGINES_ENGINE_H_

#include "base/memory.h"
#include "base/run.h"
#include "cells/bitmap.h"
#include "cells/density.h"
#include "cells/quadtree.h"
#include "kernels/kernel.h"
#include "rules/rule.h"

// What a universe shares with its engine.
typedef struct {
    const life_rule *rule;  // which the universe holds
    life_grid grid;
    const kernel *kernel;
    int threads;  // as asked for: see engine_threads
    memory_budget budget;
    life_allocator allocator;  // draws on the budget
} engine_context;

// Whether an engine can run a rule on a grid, and if not, why. They are ordered from the broadest objection
// to none at all. When every engine refuses, the user is told the highest answer, which is the most specific.
typedef enum {
    ENGINE_REFUSES_GRID,
    ENGINE_REFUSES_RULE,
    ENGINE_REFUSES_SEAMS,       // a rule with a range, on a twisted grid
    ENGINE_REFUSES_ODD_SIDE,    // triangles, round a side that wraps
    ENGINE_REFUSES_BACKGROUND,  // a B0 rule with many states, on an endless grid
    ENGINE_ACCEPTS
} engine_answer;

typedef struct {
    life_engine kind;
    const char *name;
    int coordinate_bits;  // it takes cells from -2^n to 2^n - 1
    engine_answer (*accepts)(const life_rule *rule, const life_grid *space);
    void *(*create)(const engine_context *context);  // NULL without memory, as `copy` is
    void *(*copy)(void *state, const engine_context *context);
    void (*destroy)(void *state);
    void (*clear)(void *state);
    void (*rule_changed)(void *state);
    life_status (*write)(void *state, const patch *cells, write_mode mode);
    // Its time depends on the cells that there are, and not on the size of the box.
    life_status (*erase)(void *state, const life_box *box);
    void (*read)(void *state, const patch *cells);  // into zeroed words
    life_status (*visit)(void *state, const patch_visitor *visitor);
    void (*count_densities)(void *state, density_map *map);
    life_status (*population)(void *state, life_int *out);  // the cells that are not 0
    life_status (*count_odd)(void *state, life_int *out);   // only under a rule with marks
    life_status (*bounds)(void *state, life_box *out);
    life_status (*advance)(void *state, run *progress);
    // These two may be NULL. The first skips no generation, and fills in a count for each. The second warns
    // that live cells are about to be written all over the field.
    life_status (*advance_counting)(void *state, run *progress, step_count *counts);
    void (*expect_crowd)(void *state);
    // These three may be NULL. Each takes a second state on the same grid. The first two need it laid out
    // alike, as it always is if there is no `is_laid_out_like`. `equals` also needs equal populations.
    life_status (*combine)(void *state, const void *other, venn_regions kept);
    bool (*equals)(const void *state, const void *other);
    bool (*is_laid_out_like)(const void *state, const void *other);

    // NULL, unless it keeps its cells as a tree, which may hold more than could ever be visited. Both move
    // the cells by (dx, dy), and importing adds to what is there.
    life_status (*import_tree)(void *state, const quadtree *source, life_int dx, life_int dy);
    life_status (*export_tree)(void *state, life_int dx, life_int dy, quadtree *target);
    // These two are NULL likewise. A view is good until the engine is next called. Combining replaces the
    // cells with some of those of two other trees, which have one level and this one's kind of leaf.
    life_status (*view_tree)(void *state, int least_level, tree_view *out);
    life_status (*combine_trees)(void *state, const tree_view *first, const tree_view *second,
                                 venn_regions kept);
    void (*drop_cache)(void *state);  // NULL if it keeps none
} engine_table;

extern const engine_table field_engine;
extern const engine_table tiles_engine;
extern const engine_table hashlife_engine;
extern const engine_table byte_field_engine;
extern const engine_table byte_tiles_engine;

// How many threads to start for a job that could use so many. Counting the cores takes longer than a small
// job does, so only a large one counts them, once: the engine keeps the answer in `*cores`, which starts as
// 0.
static inline int64_t engine_threads(const engine_context *context, int *cores, int64_t useful) {
    if (useful > 1 && *cores == 0) {
        *cores = context->threads > 0 ? context->threads : life_core_count();
    }
    return useful <= 1 ? 1 : min_i64(useful, *cores);
}

static inline bool engine_keeps_tree(const engine_table *engine) { return engine->export_tree != NULL; }

static inline engine_answer engine_answer_for(bool suits_grid, bool suits_rule) {
    return !suits_grid ? ENGINE_REFUSES_GRID : suits_rule ? ENGINE_ACCEPTS : ENGINE_REFUSES_RULE;
}

// The phase that a run will be in, so many generations on. It is always 0 where it makes no difference.
static inline int engine_phase(const engine_context *context, const run *progress, int64_t ahead) {
    return rule_has_phases(context->rule, &context->grid) ? (int)((progress->phase + ahead) % 2) : 0;
}

static inline circuit_turns engine_turns(const engine_context *context, int phase) {
    return rule_turns(context->rule, &context->grid, phase);
}

#endif  // CSRC_ENGINES_ENGINE_H_
