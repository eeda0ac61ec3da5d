// Makes the first universe: from a file, from stdin, from pairs typed at a terminal, or at random.
#ifndef CSRC_STANDALONE_SEED_H_
#define CSRC_STANDALONE_SEED_H_

#include "messages.h"
#include "options.h"

// The caller frees `*out`, even after a failure. With --step, what follows `-1 -1` is left on stdin.
int seed_open(const options *chosen, messenger *messages, life_universe **out);

#endif  // CSRC_STANDALONE_SEED_H_
