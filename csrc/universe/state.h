// The inside of a universe, shared by the files that implement it and by no others.
#ifndef CSRC_UNIVERSE_STATE_H_
#define CSRC_UNIVERSE_STATE_H_

#include "engines/engine.h"
#include "rules/grid.h"

// What LIFE_ENGINE_AUTO has seen so far; autopilot.h explains it. Times are in seconds.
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
    size_t next_look_bytes;  // these two are for first_look.h
    bool is_promising;       // for HashLife, until it has lost a trial
    bool fled;               // from an engine that ran out of memory, with no generation since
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
    int phase;  // of a blinking background; see rules/rule.h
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

#endif  // CSRC_UNIVERSE_STATE_H_
