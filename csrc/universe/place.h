// Adding cells to a universe from another, or from a tree. Most go patch by patch. A tree can hold more than
// could ever be visited, so it goes whole wherever it can.
#ifndef CSRC_UNIVERSE_PLACE_H_
#define CSRC_UNIVERSE_PLACE_H_

#include "cells/quadtree.h"

// Puts a tree's cells into an empty universe, moved by (dx, dy). On the plane it is not expanded, unless the
// tiles engine was asked for. Cells off a field are LIFE_BAD_ARGUMENT.
life_status universe_import(life_universe *universe, const quadtree *cells, life_int dx, life_int dy,
                            life_report *report);

#endif  // CSRC_UNIVERSE_PLACE_H_
