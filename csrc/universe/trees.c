#include "universe/trees.h"

#include "universe/engine_change.h"
#include "universe/refusals.h"

bool universe_may_keep_tree(const life_universe *universe) {
    bool is_free_to_move = universe->options.engine == LIFE_ENGINE_AUTO;
    return engine_keeps_tree(universe->engine) ||
           (is_free_to_move &&
            hashlife_engine.accepts(&universe->context.rule, &universe->context.grid) == ENGINE_ACCEPTS);
}

life_status universe_add_tree(life_universe *universe, const quadtree *cells, life_int dx, life_int dy,
                              life_report *report) {
    bool too_far = max_i64(int_bit_length(dx), int_bit_length(dy)) > QUAD_MAX_LEVEL;
    life_status status = too_far ? LIFE_TOO_BIG : universe_change_engine(universe, &hashlife_engine);
    status =
        status == LIFE_OK ? universe->engine->import_tree(universe_edit(universe), cells, dx, dy) : status;
    return universe_explain(universe, status, report);
}

life_status universe_export(life_universe *universe, life_int dx, life_int dy, quadtree *cells,
                            life_report *report) {
    const engine_table *engine = engine_keeps_tree(universe->engine) ? universe->engine : &hashlife_engine;
    void *state = universe->state;
    life_status status = engine == universe->engine ? LIFE_OK : universe_convert(universe, engine, &state);
    if (status == LIFE_OK) {
        status = engine->export_tree(state, dx, dy, cells);
        if (engine != universe->engine) {
            engine->destroy(state);
        }
    }
    return universe_explain(universe, status, report);
}
