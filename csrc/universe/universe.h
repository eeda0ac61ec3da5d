// One universe over whichever engine: what the rest of the library may ask of it, beyond the public header.
#ifndef CSRC_UNIVERSE_UNIVERSE_H_
#define CSRC_UNIVERSE_UNIVERSE_H_

#include "base/memory.h"
#include "base/run.h"
#include "cells/quadtree.h"
#include "kernels/kernel.h"
#include "rules/rule.h"

const life_rule *universe_rule(const life_universe *universe);
const life_grid *universe_grid(const life_universe *universe);
const kernel *universe_kernel(const life_universe *universe);
int universe_phase(const life_universe *universe);       // see rules/rule.h; 0 where it makes no difference
void universe_count_from_zero(life_universe *universe);  // for a scratch copy: it keeps its phase, and future
// The options that it was made with, to make another like it.
life_options universe_options(const life_universe *universe);

// For the end of a call that makes a universe: a failure frees it. It returns the status.
life_status universe_unless_failed(life_universe **made, life_status status);

// ---- Time, for a caller that advances often in one call, and so shares one run and its monitor ----

life_status universe_run(life_universe *universe, life_int generations, run *progress, life_report *report);
// Some engines can count each generation on the way, for far less than stopping after each would cost.
bool universe_counts_as_it_runs(const life_universe *universe);
life_status universe_run_counting(life_universe *universe, int64_t generations, step_count *counts,
                                  run *progress, life_report *report);
// Asks the monitor first, since a short run of one generation never does.
life_status universe_step_once(life_universe *universe, run *progress, life_report *report);

// ---- Memory ----

// For scratch memory, which counts against the universe's cap.
const life_allocator *universe_allocator(const life_universe *universe);
// For what holds the caller's own data on its way in or out, and so does not.
const life_allocator *universe_uncapped_allocator(const life_universe *universe);
// Drops the engine's cache if it fills over half the cap. Call it before needing much scratch memory.
void universe_make_room(life_universe *universe);
life_status universe_copy_with_cap(life_universe *universe, size_t cap, life_universe **out,
                                   life_report *report);

// ---- Limits ----

// Writes the message for an engine's LIFE_NO_MEMORY or LIFE_TOO_BIG. It returns the status, whatever it is.
life_status universe_explain(const life_universe *universe, life_status status, life_report *report);
life_status universe_check_generation(life_int generation, life_report *report);
// Refuses a window that is past the limits, or not on the grid.
life_status universe_check_window(const life_universe *universe, const life_window *window,
                                  life_report *report);
// Refuses a state that the rule lacks.
life_status universe_check_state(const life_universe *universe, int state, life_report *report);

// ---- Cells, as patches ----

// Fills a patch's zeroed words with the cells that it covers.
void universe_read(life_universe *universe, const patch *cells);
// On a field the whole patch must lie on it.
life_status universe_add(life_universe *universe, const patch *cells, life_report *report);
// Shows every live cell once, in patches of at most 64x64 that do not overlap, in no set order. Its time
// follows the pattern's size, so look at the population first: HashLife holds more than can be visited.
life_status universe_visit(life_universe *universe, const patch_visitor *visitor);
// The highest state of any cell, or less than 2 if none is above 1.
life_status universe_highest_state(life_universe *universe, int *out, life_report *report);
int tree_highest_state(const quadtree *cells);  // likewise
// Whether two universes under one rule have the same cells, whatever their marks, and the same background
// for them to differ from.
life_status universes_agree(life_universe *a, life_universe *b, bool *out, life_report *report);
// The same, whatever their phases.
life_status universes_look_alike(life_universe *a, life_universe *b, bool *out, life_report *report);

// Makes a universe like the first, which keeps no tree, with some of the cells of the two. They have one rule
// and one grid.
life_status universe_combine(life_universe *first, life_universe *second, venn_regions kept,
                             life_universe **out, life_report *report);

// ---- Cells, as a quadtree ----

bool universe_keeps_tree(const life_universe *universe);
// False on a field, and when the tiles engine was asked for.
bool universe_may_keep_tree(const life_universe *universe);
// Puts a tree's cells into an empty universe, moved by (dx, dy). On the plane it is not expanded, unless the
// tiles engine was asked for. Cells off a field are LIFE_BAD_ARGUMENT.
life_status universe_import(life_universe *universe, const quadtree *cells, life_int dx, life_int dy,
                            life_report *report);
// Fills an empty tree with any universe's cells, moved by (dx, dy). No two nodes are equal, none is empty,
// and the root has a level of at least 4. It works on a copy, which does not count against the cap.
life_status universe_export(life_universe *universe, life_int dx, life_int dy, quadtree *cells,
                            life_report *report);
// An empty plane on HashLife, to hold cells of so many states as a tree. It is not for stepping.
life_status universe_create_scratch(int states, life_options options, life_universe **out,
                                    life_report *report);
// The view is good until the universe is next used, and its engine must keep a tree.
life_status universe_view_tree(life_universe *universe, int least_level, tree_view *out, life_report *report);
// Replaces the cells of such a universe. The views are of others with as many states, and have one level.
life_status universe_combine_trees(life_universe *universe, const tree_view *first, const tree_view *second,
                                   venn_regions kept, life_report *report);

#endif  // CSRC_UNIVERSE_UNIVERSE_H_
