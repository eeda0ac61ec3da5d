// A universe being played: how far it has come, and what has become of it.
#ifndef CSRC_STANDALONE_GAME_H_
#define CSRC_STANDALONE_GAME_H_

#include "game_of_life.h"

typedef struct {
    life_universe *universe;
    life_report *report;
    uint64_t steps;     // generations since the seed
    life_watch *watch;  // NULL unless a cycle is being looked for
    life_cycle cycle;   // it may be found before the game reaches it
} game;

double seconds_now(void);

// Starts looking for a cycle. Call it before the first step.
life_status game_watch(game *self);
// Advances `count` generations, or as many as `seconds` allow. The watch then gets as long again to keep up.
life_status game_advance(game *self, uint64_t count, double seconds);
// Whether the field is known to equal an earlier one.
bool game_has_repeated(const game *self);

#endif  // CSRC_STANDALONE_GAME_H_
