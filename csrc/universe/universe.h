// What the rest of the library (formats and analysis) may ask of a universe, beyond the public header.
#ifndef CSRC_UNIVERSE_UNIVERSE_H_
#define CSRC_UNIVERSE_UNIVERSE_H_

#include "base/allocator.h"
#include "cells/bitmap.h"
#include "cells/quadtree.h"
#include "game_of_life.h"

// For scratch memory, which counts against the universe's cap.
const life_allocator *universe_allocator(const life_universe *universe);
// Drops HashLife's cache if it fills over half the cap. Call it before a job that needs much scratch memory.
void universe_make_room(life_universe *universe);
// The options that it was made with, to make another like it.
life_options universe_options(const life_universe *universe);

// Adds a patch's live cells. On a field the whole patch must lie on it.
life_status universe_add(life_universe *universe, const patch *cells, life_report *report);
// Fills a patch's zeroed words with the cells that it covers.
void universe_read(life_universe *universe, const patch *cells);
// Shows every live cell once, in patches of at most 64x64 that do not overlap, in no set order. Its time
// follows the pattern's size, so look at the population first: HashLife holds more than can be visited.
life_status universe_visit(life_universe *universe, const patch_visitor *visitor);

// Puts a tree's cells into an empty universe, moved by (dx, dy). On the plane it is not expanded, unless the
// tiles engine was asked for. Cells off a field are LIFE_BAD_ARGUMENT.
life_status universe_import(life_universe *universe, const quadtree *cells, life_int dx, life_int dy,
                            life_report *report);
// Fills an empty tree with the cells, moved by (dx, dy). No two nodes are equal, none is empty, and the root
// has a level of at least 4.
life_status universe_export(life_universe *universe, life_int dx, life_int dy, quadtree *cells,
                            life_report *report);

#endif  // CSRC_UNIVERSE_UNIVERSE_H_
