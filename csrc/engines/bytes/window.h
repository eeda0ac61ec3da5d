// Steps one square in a window, in whichever form the rule has.
#ifndef CSRC_ENGINES_BYTES_WINDOW_H_
#define CSRC_ENGINES_BYTES_WINDOW_H_

#include "engines/bytes/patchwork.h"

// The memory to work in. One serves for every square.
typedef struct {
    const patchwork *cells;
    uint8_t *memory;
    size_t size;
    byte_map before;
    byte_map after;
    void *scratch;
} window;

bool window_open(window *self, const patchwork *cells);  // false without memory
void window_close(window *self);

// The most generations that a window can run alone.
int window_most_generations(const engine_context *context);
// Fills the square's room for its next cells, and its `change`.
void window_step(const window *self, square *one, int generations, int phase);

#endif  // CSRC_ENGINES_BYTES_WINDOW_H_
