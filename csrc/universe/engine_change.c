// Moving a universe's cells to another engine, which a new rule may call for too. The old engine keeps them
// until the new one has them all, so a move can fail, or be stopped and taken up again, with the universe
// whole throughout.
#include "cells/rectangle.h"
#include "universe/state.h"
#include "universe/universe.h"

enum { SKIPPED_FOR_ONE_MOVED = 16 };

typedef struct {
    engine_move *move;
    run *progress;
    size_t seen;           // patches, in this turn
    size_t may_stop_from;  // a count of those
} mover;

static life_status move_patch(void *context, const patch *cells) {
    mover *job = context;
    life_status status = LIFE_OK;
    if (++job->seen > job->move->patches) {
        status = job->move->engine->write(job->move->state, cells, WRITE_ADD);
        job->move->patches += status == LIFE_OK;
    }
    bool may_stop = status == LIFE_OK && job->progress != NULL && job->seen > job->may_stop_from;
    return may_stop && !run_goes_on(job->progress, NANOSECONDS_PER_PATCH) ? LIFE_STOPPED : status;
}

// A visit cannot be resumed, so each turn starts again and skips the patches that have been moved. Lest it be
// all skipping, it may not stop until it has moved some more.
static life_status fill(life_universe *universe, const engine_context *context, engine_move *move,
                        run *progress) {
    mover job = {move, progress, 0, move->patches + move->patches / SKIPPED_FOR_ONE_MOVED};
    move->state = move->state != NULL ? move->state : move->engine->create(context);
    return move->state != NULL ? universe->engine->visit(universe->state, &(patch_visitor){move_patch, &job})
                               : LIFE_NO_MEMORY;
}

void *universe_copy_to_hashlife(life_universe *universe, const engine_context *context) {
    engine_move move = {.engine = &hashlife_engine};
    if (universe->engine == move.engine) {
        move.state = move.engine->copy(universe->state, context);
    } else if (fill(universe, context, &move, NULL) != LIFE_OK && move.state != NULL) {
        move.engine->destroy(move.state);
        move.state = NULL;
    }
    return move.state;
}

bool universe_tiles_might_fit(const life_universe *universe, life_int population) {
    return int_to_double(population) <= (double)universe->context.budget.limit;
}

// A tree may hold more than could ever be visited, so a hopeless move from one is refused at once.
static life_status check_could_hold(life_universe *universe, const engine_table *engine) {
    life_box box = {0};
    life_int population = {{0}};
    life_status status = universe->engine->bounds(universe->state, &box);
    status = status == LIFE_OK ? universe->engine->population(universe->state, &population) : status;
    if (status == LIFE_OK && !box.empty && box_bit_length(&box) > engine->coordinate_bits) {
        status = LIFE_TOO_BIG;
    } else if (status == LIFE_OK && !universe_tiles_might_fit(universe, population)) {
        status = LIFE_NO_MEMORY;
    }
    return status;
}

life_status universe_begin_move(life_universe *universe, const engine_table *engine) {
    life_status status = engine_keeps_tree(universe->engine) ? check_could_hold(universe, engine) : LIFE_OK;
    universe_edit(universe);
    if (status == LIFE_OK) {
        universe_make_room(universe);
        universe->move.engine = engine;
    }
    return status;
}

// A move that was only stopped is kept, to go on later.
static life_status end_move(life_universe *universe, life_status status) {
    engine_move *move = &universe->move;
    if (status == LIFE_OK) {
        engine_move left_behind = {universe->engine, universe->state, 0};
        universe->engine = move->engine;
        universe->state = move->state;
        *move = left_behind;
    }
    if (status != LIFE_STOPPED) {
        universe_edit(universe);  // frees whichever state is not kept
    }
    return status;
}

life_status universe_go_on_moving(life_universe *universe, run *progress) {
    return end_move(universe, fill(universe, &universe->context, &universe->move, progress));
}

// From one tree to another, the work follows the nodes, however many cells they stand for.
static life_status move_as_tree(life_universe *universe, const engine_table *engine) {
    const life_int zero = life_int_of(0);
    quadtree cells = quadtree_of(&universe->context.allocator);
    universe_make_room(universe);
    life_status status = universe->engine->export_tree(universe_edit(universe), zero, zero, &cells);
    engine_move *move = &universe->move;
    *move = (engine_move){engine, status == LIFE_OK ? engine->create(&universe->context) : NULL, 0};
    if (status == LIFE_OK) {
        status = move->state != NULL ? engine->import_tree(move->state, &cells, zero, zero) : LIFE_NO_MEMORY;
    }
    quadtree_free(&cells);
    return end_move(universe, status);
}

// Even to the engine that has the cells now.
static life_status move_to(life_universe *universe, const engine_table *engine) {
    if (engine_keeps_tree(universe->engine) && engine_keeps_tree(engine)) {
        return move_as_tree(universe, engine);
    }
    life_status status = universe_begin_move(universe, engine);
    return status == LIFE_OK ? universe_go_on_moving(universe, NULL) : status;
}

life_status universe_change_engine(life_universe *universe, const engine_table *engine) {
    return engine != universe->engine ? move_to(universe, engine) : LIFE_OK;
}

life_status universe_engine_for_box(life_universe *universe, const life_box *box) {
    bool too_far =
        grid_is_plane(&universe->context.grid) && box_bit_length(box) > universe->engine->coordinate_bits;
    return too_far ? universe_change_engine(universe, &hashlife_engine) : LIFE_OK;
}

life_status life_set_engine(life_universe *universe, life_engine engine, life_report *report) {
    const engine_table *chosen = NULL;
    life_status status =
        engine_choose(engine, universe_rule(universe), universe_grid(universe), &chosen, report);
    if (status == LIFE_OK && engine != LIFE_ENGINE_AUTO) {
        status = universe_explain(universe, universe_change_engine(universe, chosen), report);
    }
    if (status == LIFE_OK) {
        universe_edit(universe);
        universe->options.engine = engine;
        universe->pilot = (autopilot){0};
    }
    return status;
}

// ---- Another rule ----

// The kind of engine that has the cells, unless it cannot run the rule and the universe is free to change.
static life_status engine_for(const life_universe *universe, const life_rule *rule, const engine_table **out,
                              life_report *report) {
    const life_grid *grid = &universe->context.grid;
    return engine_choose(universe->engine->kind, rule, grid, out, NULL) == LIFE_OK
               ? LIFE_OK
               : engine_choose(universe->options.engine, rule, grid, out, report);
}

// Bits and bytes are stored differently, and the byte engine's tiles are sized for their rule.
static bool keeps_its_cells(const life_universe *universe, const engine_table *engine,
                            const life_rule *rule) {
    bool needs_bytes = rule_needs_bytes(&rule->definition);
    return engine == universe->engine &&
           needs_bytes == rule_needs_bytes(&universe->context.rule->definition) &&
           (!needs_bytes || engine_keeps_tree(engine));
}

// A background that begins to blink does so by the generation's parity, as it would in a file.
static life_status adopt(life_universe *universe, const engine_table *engine, const life_rule *rule) {
    const life_rule *old = universe->context.rule;
    bool keeps = keeps_its_cells(universe, engine, rule);
    universe->context.rule = rule;
    life_status status = keeps ? LIFE_OK : move_to(universe, engine);
    universe->context.rule = status == LIFE_OK ? life_rule_hold(rule) : old;
    if (status == LIFE_OK) {
        bool blinked = rule_blinks(old, &universe->context.grid) && rule->odd == NULL;
        universe->phase = blinked ? universe->phase : int_bit(universe->generation, 0);
        universe->engine->rule_changed(universe_edit(universe));
        universe->pilot = (autopilot){0};
        life_rule_free((life_rule *)old);
    }
    return status;
}

// The universe takes the rule and the cells of another, on its own memory.
static life_status take_over(life_universe *universe, const life_universe *other) {
    const life_rule *old = universe->context.rule;
    universe_make_room(universe);
    universe_edit(universe);
    universe->context.rule = other->context.rule;
    void *state = other->engine->copy(other->state, &universe->context);
    universe->context.rule = state != NULL ? life_rule_hold(other->context.rule) : old;
    if (state != NULL) {
        universe->move = (engine_move){other->engine, state, 0};
        end_move(universe, LIFE_OK);
        universe->phase = other->phase;
        universe->pilot = (autopilot){0};
        life_rule_free((life_rule *)old);
    }
    return state != NULL ? LIFE_OK : LIFE_NO_MEMORY;
}

life_status life_set_rule(life_universe *universe, const life_rule *rule, life_report *report) {
    const engine_table *engine = NULL;
    life_universe *fitted = NULL;
    life_status status = engine_for(universe, rule, &engine, report);
    status = status == LIFE_OK ? universe_fit_to_rule(universe, rule, &fitted, report) : status;
    if (status == LIFE_OK) {
        life_universe *changed = fitted != NULL ? fitted : universe;
        status = universe_explain(changed, adopt(changed, engine, rule), report);
    }
    if (status == LIFE_OK && fitted != NULL) {
        status = universe_explain(universe, take_over(universe, fitted), report);
    }
    life_free(fitted);
    return status;
}
