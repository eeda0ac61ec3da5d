#include "universe/trees.h"

#include "universe/engine_change.h"
#include "universe/refusals.h"
#include "universe/universe.h"

bool universe_may_keep_tree(const life_universe *universe) {
    return engine_keeps_tree(universe->engine) || universe_may_change_engine(universe);
}

life_status universe_add_tree(life_universe *universe, const quadtree *cells, life_int dx, life_int dy,
                              life_report *report) {
    bool too_far = max_i64(int_bit_length(dx), int_bit_length(dy)) > QUAD_MAX_LEVEL;
    life_status status = too_far ? LIFE_TOO_BIG : universe_change_engine(universe, &hashlife_engine);
    status =
        status == LIFE_OK ? universe->engine->import_tree(universe_edit(universe), cells, dx, dy) : status;
    return universe_explain(universe, status, report);
}

// Exports from a new tree, which lives on the context's memory.
static life_status export_copy(life_universe *universe, const engine_context *context, life_int dx,
                               life_int dy, quadtree *cells) {
    const engine_table *engine = engine_keeps_tree(universe->engine) ? universe->engine : &hashlife_engine;
    void *state = engine == universe->engine ? engine->copy(universe->state, context) : NULL;
    life_status status = engine != universe->engine ? universe_convert(universe, engine, context, &state)
                         : state != NULL            ? LIFE_OK
                                                    : LIFE_NO_MEMORY;
    if (status == LIFE_OK) {
        status = engine->export_tree(state, dx, dy, cells);
        engine->destroy(state);
    }
    return status;
}

life_status universe_export_aside(life_universe *universe, life_int dx, life_int dy, quadtree *cells,
                                  life_report *report) {
    engine_context aside = universe->context;
    aside.budget = budget_for_files(&universe->options);
    aside.allocator = budget_allocator(&aside.budget);
    life_status status = export_copy(universe, &aside, dx, dy, cells);
    return status == LIFE_NO_MEMORY ? budget_explain(&aside.budget, report)
                                    : universe_explain(universe, status, report);
}

life_status universe_export(life_universe *universe, quadtree *cells, life_report *report) {
    life_status status =
        universe->engine->export_tree(universe->state, life_int_of(0), life_int_of(0), cells);
    return universe_explain(universe, status, report);
}

life_status universe_create_carrier(int states, life_options options, life_universe **out,
                                    life_report *report) {
    life_rule *blank = NULL;
    options.engine = LIFE_ENGINE_HASHLIFE;
    life_status status = rule_of_states(states, &options, &blank, report);
    *out = NULL;
    status = status == LIFE_OK
                 ? life_create(blank, &(life_grid){.edges = LIFE_EDGES_PLANE}, &options, out, report)
                 : status;
    life_rule_free(blank);
    return status;
}

life_status universe_view_tree(life_universe *universe, int least_level, tree_view *out,
                               life_report *report) {
    universe_make_room(universe);  // whoever walks a tree needs memory for each node
    return universe_explain(universe, universe->engine->view_tree(universe->state, least_level, out), report);
}

life_status universe_combine_trees(life_universe *universe, const tree_view *first, const tree_view *second,
                                   venn_regions kept, life_report *report) {
    life_status status = universe->engine->combine_trees(universe_edit(universe), first, second, kept);
    return universe_explain(universe, status, report);
}
