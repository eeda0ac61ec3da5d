// Plain frames, one below another: for a pipe or a file, for --step and for --last.
#ifndef CSRC_STANDALONE_FRAMES_H_
#define CSRC_STANDALONE_FRAMES_H_

#include "messages.h"
#include "options.h"

int frames_print(life_universe *universe, const options *chosen, messenger *messages);

#endif  // CSRC_STANDALONE_FRAMES_H_
