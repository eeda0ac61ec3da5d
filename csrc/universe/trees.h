// A universe's cells as a quadtree.
#ifndef CSRC_UNIVERSE_TREES_H_
#define CSRC_UNIVERSE_TREES_H_

#include "cells/quadtree.h"

// False on a field, and when the tiles engine was asked for.
bool universe_may_keep_tree(const life_universe *universe);
// Adds a tree's cells, moved by (dx, dy), to a universe that may keep a tree.
life_status universe_add_tree(life_universe *universe, const quadtree *cells, life_int dx, life_int dy,
                              life_report *report);

// Fills an empty tree with the cells of a universe whose engine keeps a tree. No two nodes are equal, none is
// empty, and the root has a level of at least 4.
life_status universe_export(life_universe *universe, quadtree *cells, life_report *report);
// The same for any universe, with the cells moved by (dx, dy). It works on a copy, outside the cap.
life_status universe_export_aside(life_universe *universe, life_int dx, life_int dy, quadtree *cells,
                                  life_report *report);

// An empty plane on HashLife that only holds cells of so many states.
life_status universe_create_carrier(int states, life_options options, life_universe **out,
                                    life_report *report);
// The view is good until the universe is next used, and its engine must keep a tree.
life_status universe_view_tree(life_universe *universe, int least_level, tree_view *out, life_report *report);
// Replaces the cells of such a universe. The views are of others with as many states, and have one level.
life_status universe_combine_trees(life_universe *universe, const tree_view *first, const tree_view *second,
                                   venn_regions kept, life_report *report);

#endif  // CSRC_UNIVERSE_TREES_H_
