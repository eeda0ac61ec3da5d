// The command line.
#ifndef CSRC_STANDALONE_OPTIONS_H_
#define CSRC_STANDALONE_OPTIONS_H_

#include "game_of_life.h"

typedef struct {
    const char *file;  // NULL for stdin
    life_request request;
    life_options engine;
    bool marks;
    bool random;
    double density;
    bool has_rng;
    uint64_t rng;
    bool has_generations;
    uint64_t generations;
    double speed;  // generations a second; infinite for `max`
    bool step;
    bool last;
    bool help;
    bool version;
} options;

// Takes main's arguments, once. `out` points into them.
int options_parse(int count, char *const *words, options *out);
int options_print_help(void);

#endif  // CSRC_STANDALONE_OPTIONS_H_
