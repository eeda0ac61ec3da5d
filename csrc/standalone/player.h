// The full-screen player: keys in, generations at the chosen speed, pictures out.
#ifndef CSRC_STANDALONE_PLAYER_H_
#define CSRC_STANDALONE_PLAYER_H_

#include "messages.h"
#include "options.h"

// Plays copies of the seed, which stays as it is.
int player_run(life_universe *seed, const options *chosen, messenger *messages);

#endif  // CSRC_STANDALONE_PLAYER_H_
