#include "universe/engine_change.h"

#include "base/run.h"
#include "cells/rectangle.h"

enum { SKIPPED_FOR_ONE_MOVED = 16 };

typedef struct {
    engine_move *move;
    run *progress;
    size_t seen;
    size_t may_stop_from;
} mover;

static life_status pass_on(void *context, const patch *cells) {
    mover *job = context;
    life_status status = LIFE_OK;
    if (++job->seen > job->move->patches) {
        status = job->move->engine->write(job->move->state, cells, WRITE_ADD);
        job->move->patches += status == LIFE_OK;
    }
    bool may_stop = status == LIFE_OK && job->progress != NULL && job->seen > job->may_stop_from;
    return may_stop && !run_goes_on(job->progress, NANOSECONDS_PER_PATCH) ? LIFE_STOPPED : status;
}

// Going on means visiting again the patches that have been moved, so each turn moves enough to be worth that.
static life_status fill(life_universe *universe, const engine_context *context, engine_move *move,
                        run *progress) {
    mover job = {move, progress, 0, move->patches + move->patches / SKIPPED_FOR_ONE_MOVED};
    move->state = move->state != NULL ? move->state : move->engine->create(context);
    return move->state != NULL ? universe->engine->visit(universe->state, &(patch_visitor){pass_on, &job})
                               : LIFE_NO_MEMORY;
}

static void abandon(engine_move *move) {
    if (move->state != NULL) {
        move->engine->destroy(move->state);
    }
    *move = (engine_move){0};
}

void *universe_edit(life_universe *universe) {
    abandon(&universe->move);
    return universe->state;
}

void universe_make_room(life_universe *universe) {
    const memory_budget *budget = &universe->context.budget;
    if (universe->engine->drop_cache != NULL && budget->used > budget->limit / 2) {
        universe->engine->drop_cache(universe_edit(universe));
    }
}

life_status universe_convert(life_universe *universe, const engine_table *engine,
                             const engine_context *context, void **state) {
    engine_move move = {.engine = engine};
    life_status status = fill(universe, context, &move, NULL);
    if (status != LIFE_OK) {
        abandon(&move);
    }
    *state = move.state;
    return status;
}

bool universe_tiles_might_fit(const life_universe *universe, life_int population) {
    return int_to_double(population) <= (double)universe->context.budget.limit;
}

// A tree may hold more than could ever be visited.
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
    abandon(&universe->move);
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
        abandon(move);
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

life_status universe_move_to(life_universe *universe, const engine_table *engine) {
    if (engine_keeps_tree(universe->engine) && engine_keeps_tree(engine)) {
        return move_as_tree(universe, engine);
    }
    life_status status = universe_begin_move(universe, engine);
    return status == LIFE_OK ? universe_go_on_moving(universe, NULL) : status;
}

life_status universe_change_engine(life_universe *universe, const engine_table *engine) {
    return engine != universe->engine ? universe_move_to(universe, engine) : LIFE_OK;
}

life_status universe_engine_for_box(life_universe *universe, const life_box *box) {
    bool too_far =
        grid_is_plane(&universe->context.grid) && box_bit_length(box) > universe->engine->coordinate_bits;
    return too_far ? universe_change_engine(universe, &hashlife_engine) : LIFE_OK;
}
