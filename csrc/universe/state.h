// The inside of a universe, shared by the files that implement it and by no others.
#ifndef CSRC_UNIVERSE_STATE_H_
#define CSRC_UNIVERSE_STATE_H_

#include "engines/engine.h"
#include "rules/grid.h"

// What LIFE_ENGINE_AUTO has seen so far; autopilot.c explains it. Times are in seconds.
typedef struct {
    double total_time;
    double lost_time;          // in moves, and in HashLife's failed trials
    double allowance;          // the time that the present trial may lose
    double population;         // at the last review
    double time;               // of the present measurement...
    double generations;        // ...and what it has achieved
    double review_at;          // the `time` at which to think again; 0 before the first turn
    double tiles_rate;         // in generations a second; 0 if it is not known
    double move_time;          // of the latest move, so far
    double move_time_allowed;  // before it is given up
    double turn_after_move;    // how long the new engine then runs before a review
    size_t next_look_bytes;    // the memory in use at which written cells are next looked at
    bool is_promising;         // for HashLife, by that look, until it has lost a trial
    bool ran_out_of_memory;    // the last engine did, and no generation has been run since
} autopilot;

// Cells on their way to another engine.
typedef struct {
    const engine_table *engine;  // NULL if no move is under way
    void *state;
    size_t patches;  // those moved so far
} engine_move;

struct life_universe {
    engine_context context;
    life_options options;
    const engine_table *engine;
    void *state;
    life_int generation;
    int phase;  // see rules/rule.h
    char suffix[LIFE_GRID_TEXT_SIZE];
    char *name;
    char *comments;
    autopilot pilot;
    engine_move move;
};

// Whether `auto` has a choice: it moves the cells to HashLife and back.
static inline bool universe_may_change_engine(const life_universe *universe) {
    return universe->options.engine == LIFE_ENGINE_AUTO &&
           hashlife_engine.accepts(universe->context.rule, &universe->context.grid) == ENGINE_ACCEPTS;
}

// Whether their engine can combine and compare the two by itself.
static inline bool universes_are_laid_out_alike(const life_universe *a, const life_universe *b) {
    const engine_table *engine = a->engine;
    return engine == b->engine && engine->combine != NULL &&
           grids_are_same(&a->context.grid, &b->context.grid) &&
           (engine->is_laid_out_like == NULL || engine->is_laid_out_like(a->state, b->state));
}

// ---- universe.c ----

// The engine's state, for whoever is about to change it: a move that is under way is given up.
void *universe_edit(life_universe *universe);
// A copy without the name and the comments; and those, for a universe that has none yet.
life_status universe_copy_cells(life_universe *universe, life_universe **out, life_report *report);
life_status universe_copy_text(life_universe *fresh, const life_universe *source, life_report *report);
// Whether a box of cells may be written: on the field, or within the plane's limits.
life_status universe_check_box(const life_universe *universe, const life_box *box, life_report *report);
// Refuses a universe that has a cell in a state that the rule lacks.
life_status universe_check_fits_rule(life_universe *universe, const life_rule *rule, life_report *report);
// As universe_export, but in place and with no shift, so its engine must keep a tree.
life_status universe_export_own_tree(life_universe *universe, quadtree *cells, life_report *report);

// ---- marks.c ----

// Whether a universe's cells can go under a rule. Where their marks must be dropped or renumbered for that,
// `copy` gets a universe whose cells can. Otherwise it is NULL.
life_status universe_fit_to_rule(life_universe *universe, const life_rule *rule, life_universe **copy,
                                 life_report *report);

// ---- engine_choice.c ----

// Of a kind, or of all for LIFE_ENGINE_AUTO: the first that accepts the rule and the grid. If none does, the
// one with the most specific objection.
const engine_table *engine_best_suited(life_engine kind, const life_rule *rule, const life_grid *grid);
// Gives the engine that is asked for, or for LIFE_ENGINE_AUTO the one to start on. Else it says why not.
life_status engine_choose(life_engine asked, const life_rule *rule, const life_grid *grid,
                          const engine_table **out, life_report *report);

// ---- engine_change.c ----

// These three give LIFE_TOO_BIG if the cells are too far out for the engine. A move that is stopped stays
// under way, and one that fails changes nothing.
life_status universe_begin_move(life_universe *universe, const engine_table *engine);
life_status universe_go_on_moving(life_universe *universe, run *progress);
life_status universe_change_engine(life_universe *universe, const engine_table *engine);  // all at once
// Changes to HashLife if the box lies past the coordinates of the present engine.
life_status universe_engine_for_box(life_universe *universe, const life_box *box);
// False for more cells than the cap has bytes, which can be refused without first filling the memory.
bool universe_tiles_might_fit(const life_universe *universe, life_int population);
// A new state for HashLife, on the context's memory, with a copy of the cells. NULL without memory.
void *universe_copy_to_hashlife(life_universe *universe, const engine_context *context);

// ---- autopilot.c ----

life_status autopilot_advance(life_universe *universe, run *progress);  // reads no clock but the run's
// For after cells are written. It only chooses an engine, so a failure just leaves them where they are.
void autopilot_look_at_cells(life_universe *universe);

// ---- cells.c ----

// For a caller that has made sure of the box and the engine, and will explain a failure.
life_status universe_write_unchecked(life_universe *universe, const patch *cells, write_mode mode);

#endif  // CSRC_UNIVERSE_STATE_H_
