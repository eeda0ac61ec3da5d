// A universe's cells as patches, which is how the rest of the library reads and writes them.
#ifndef CSRC_UNIVERSE_PATCHES_H_
#define CSRC_UNIVERSE_PATCHES_H_

#include "engines/engine.h"

// On a field the whole patch must lie on it.
life_status universe_write(life_universe *universe, const patch *cells, write_mode mode, life_report *report);
life_status universe_add(life_universe *universe, const patch *cells, life_report *report);
// For a caller that has made sure of the box and the engine, and will explain a failure.
life_status universe_write_unchecked(life_universe *universe, const patch *cells, write_mode mode);
// Fills a patch's zeroed words with the cells that it covers.
void universe_read(life_universe *universe, const patch *cells);
// Shows every live cell once, in patches of at most 64x64 that do not overlap, in no set order. Its time
// follows the pattern's size, so look at the population first: HashLife holds more than can be visited.
life_status universe_visit(life_universe *universe, const patch_visitor *visitor);

#endif  // CSRC_UNIVERSE_PATCHES_H_
