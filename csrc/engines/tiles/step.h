// The tiles engine's state, and its steps through time.
#ifndef CSRC_ENGINES_TILES_STEP_H_
#define CSRC_ENGINES_TILES_STEP_H_

#include "base/worker_pool.h"
#include "engines/tiles/tile_map.h"

typedef struct {
    const engine_context *context;
    tile_map map;
    int stride;  // the generations of a step for which sleepers are known to be unchanged; 0 if none is
    int phase;   // that such a step starts in
    size_t work_since_rebuild;
    size_t work_since_sort;
    worker_pool *hands;  // during a run
} tiles;

life_status tiles_advance(void *state, run *progress);

#endif  // CSRC_ENGINES_TILES_STEP_H_
