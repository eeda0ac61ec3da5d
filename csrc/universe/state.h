// The inside of a universe, shared by the files that implement it and by no others.
#ifndef CSRC_UNIVERSE_STATE_H_
#define CSRC_UNIVERSE_STATE_H_

#include "engines/engine.h"
#include "universe/universe.h"

// What LIFE_ENGINE_AUTO has seen so far; autopilot.c explains it. Times are in seconds.
typedef struct {
    double total_time;
    double lost_time;          // in moves, and in HashLife's failed trials
    double stake;              // of the present trial
    double population;         // at the last review
    double time;               // of the present measurement...
    double generations;        // ...and what it has achieved
    double review_at;          // the `time` at which to think again; 0 before the first turn
    double tiles_rate;         // in generations a second; 0 if it is not known
    double move_time;          // of the latest move, so far
    double move_time_allowed;  // before it is given up
    double turn_after_move;
    bool fled;  // from an engine that ran out of memory, with no generation since
} autopilot;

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
    char *name;
    char *comments;
    autopilot pilot;
    engine_move move;
};

// universe.c
// Puts words to an engine's status, and returns it.
life_status universe_explain(const life_universe *universe, life_status status, life_report *report);
life_status universe_check_generation(life_int generation, life_report *report);

// engine_change.c
// The engine's state, for whoever is about to change it: a move that is under way is given up.
void *universe_edit(life_universe *universe);
// These three give LIFE_TOO_BIG if the cells are too far out for the tiles engine. A move that is stopped
// stays under way, and one that fails changes nothing.
life_status universe_begin_move(life_universe *universe, const engine_table *engine);
life_status universe_go_on_moving(life_universe *universe, run *progress);
life_status universe_change_engine(life_universe *universe, const engine_table *engine);
// False for more cells than the cap has bytes, to say at once what filling the memory would show.
bool universe_tiles_might_fit(const life_universe *universe, life_int population);
// Changes to HashLife if the tiles engine has the cells and could not take more in the box.
life_status universe_engine_for_box(life_universe *universe, const life_box *box);
// Copies the universe's cells into a new state of an engine. On failure there is none.
life_status universe_convert(life_universe *universe, const engine_table *engine, void **state);
int box_bit_length(const life_box *box);

// universe_cells.c
life_status universe_write(life_universe *universe, const patch *cells, write_mode mode, life_report *report);
// Whether a box of cells may be written: on the field, or within the plane's limits.
life_status universe_check_box(const life_universe *universe, const life_box *box, life_report *report);

// autopilot.c
life_status autopilot_advance(life_universe *universe, run *progress);

#endif  // CSRC_UNIVERSE_STATE_H_
