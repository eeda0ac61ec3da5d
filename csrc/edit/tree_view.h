// Any universe's cells as a tree to read: its own if it keeps one, and else a temporary copy.
#ifndef CSRC_EDIT_TREE_VIEW_H_
#define CSRC_EDIT_TREE_VIEW_H_

#include "cells/quadtree.h"

// Start it zeroed.
typedef struct {
    tree_view cells;
    life_universe *owner;  // of the tree
    life_universe *copy;   // the owner, if it was made for this
} open_view;

life_status tree_view_open(life_universe *universe, int least_level, open_view *view, life_report *report);
void tree_view_close(open_view *view);  // accepts one that failed to open

#endif  // CSRC_EDIT_TREE_VIEW_H_
