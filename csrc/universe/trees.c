// A universe's cells as a quadtree.
#include "universe/state.h"
#include "universe/universe.h"

bool universe_keeps_tree(const life_universe *universe) { return engine_keeps_tree(universe->engine); }

bool universe_may_keep_tree(const life_universe *universe) {
    return engine_keeps_tree(universe->engine) || universe_may_change_engine(universe);
}

life_status universe_export(life_universe *universe, life_int dx, life_int dy, quadtree *cells,
                            life_report *report) {
    engine_context uncapped = universe->context;
    uncapped.budget = budget_for_reading(&universe->options);
    uncapped.allocator = budget_allocator(&uncapped.budget);
    void *copy = universe_copy_to_hashlife(universe, &uncapped);
    life_status status = LIFE_NO_MEMORY;
    if (copy != NULL) {
        status = hashlife_engine.export_tree(copy, dx, dy, cells);
        hashlife_engine.destroy(copy);
    }
    return status == LIFE_NO_MEMORY ? budget_explain(&uncapped.budget, report)
                                    : universe_explain(universe, status, report);
}

life_status universe_create_scratch(int states, life_options options, life_universe **out,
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
