// Whether two universes have the same cells.
#include <string.h>

#include "base/integer.h"
#include "base/key_map.h"
#include "cells/byte_map.h"
#include "universe/state.h"
#include "universe/universe.h"

// ---- Patch by patch ----

// Whether the live cells, which are known to be the same, are in the same states. NULL puts them all in 1.
static bool same_states(const uint8_t *a, const uint8_t *b, size_t count) {
    return a != NULL && b != NULL ? memcmp(a, b, count) == 0
                                  : (a == NULL && b == NULL) || highest_state(a != NULL ? a : b, count) <= 1;
}

static bool has_states_of(life_universe *other, const patch *cells) {
    uint8_t states[PATCH_SIDE * PATCH_SIDE];
    size_t count = (size_t)(cells->bits.width * cells->bits.height);
    patch theirs = *cells;
    theirs.states = life_get_states(other) > LIFE_STATES ? memset(states, 0, count) : NULL;
    if (theirs.states != NULL) {
        universe_read(other, &theirs);
    }
    return same_states(cells->states, theirs.states, count);
}

static life_status stop_at_difference(void *other, const patch *cells) {
    uint64_t words[PATCH_SIDE] = {0};
    patch theirs = {cells->x, cells->y, {cells->bits.width, cells->bits.height, 1, words}, NULL};
    universe_read(other, &theirs);
    bool same = true;
    for (int64_t y = 0; y < cells->bits.height; y++) {
        same &= words[y] == cells->bits.words[y * cells->bits.stride];
    }
    return same && has_states_of(other, cells) ? LIFE_OK : LIFE_STOPPED;
}

// ---- As trees ----

typedef struct {
    tree_view first;
    tree_view second;
    key_map twins;  // from a square of the first to the one of the second that it was found to equal
} tree_pair;

static bool same_squares(tree_pair *trees, uint32_t a, uint32_t b, int level);

static bool same_quarters(tree_pair *trees, const uint32_t a[4], const uint32_t b[4], int level) {
    bool same = true;
    for (int n = 0; same && n < 4; n++) {
        same = same_squares(trees, a[n], b[n], level - 1);
    }
    return same;
}

static bool same_leaves(const tree_pair *trees, uint32_t a, uint32_t b) {
    leaf_view rooms[2];
    patch ours = trees->first.show(trees->first.store, a, &rooms[0]);
    patch theirs = trees->second.show(trees->second.store, b, &rooms[1]);
    return memcmp(ours.bits.words, theirs.bits.words, (size_t)ours.bits.height * sizeof(uint64_t)) == 0 &&
           same_states(ours.states, theirs.states, (size_t)(ours.bits.width * ours.bits.height));
}

// No two squares of a tree are equal, so each has one twin at most.
static bool same_squares(tree_pair *trees, uint32_t a, uint32_t b, int level) {
    if (a == 0 || b == 0 || trees->twins.failed) {
        return a == 0 && b == 0;
    }
    key_entry key = {.first = a, .kind = (uint32_t)level};
    uint32_t twin = key_map_get(&trees->twins, key);
    bool same = twin == b;
    if (twin == 0) {
        same = level == trees->first.leaf_level
                   ? same_leaves(trees, a, b)
                   : same_quarters(trees, trees->first.children(trees->first.store, a),
                                   trees->second.children(trees->second.store, b), level);
        key_map_put(&trees->twins, key, b);
    }
    return same;
}

// The quarters of the square of a level that is centred on the origin.
static void find_middle(const tree_view *tree, int level, uint32_t quarters[4]) {
    for (int n = 0; n < 4; n++) {
        quarters[n] = tree->children(tree->store, tree->root)[n];
        for (int above = tree->level; above > level; above--) {
            quarters[n] = tree->children(tree->store, quarters[n])[3 - n];
        }
    }
}

// They have one kind of leaf. Their populations are equal, so it is enough to look as far as the smaller
// reaches. A run may have filled the cap, so nothing here is charged to it.
static life_status compare_trees(life_universe *a, life_universe *b, bool *same, life_report *report) {
    tree_pair trees = {.twins.allocator = universe_uncapped_allocator(a)};
    life_status status = a->engine->view_tree(a->state, 0, &trees.first);
    status = status == LIFE_OK ? b->engine->view_tree(b->state, 0, &trees.second) : status;
    if (status == LIFE_OK) {
        uint32_t middles[2][4];
        int level = (int)min_i64(trees.first.level, trees.second.level);
        find_middle(&trees.first, level, middles[0]);
        find_middle(&trees.second, level, middles[1]);
        *same = same_quarters(&trees, middles[0], middles[1], level);
    }
    status = status != LIFE_OK || trees.twins.failed ? explain_no_system_memory(report) : LIFE_OK;
    key_map_free(&trees.twins);
    return status;
}

// The tree whose leaves are bits is copied into one whose leaves are bytes.
static life_status compare_unlike_trees(life_universe *bits, life_universe *bytes, bool *same,
                                        life_report *report) {
    life_universe *copy = NULL;
    life_status status = life_create_like(bytes, NULL, NULL, &copy, report);
    status = status == LIFE_OK ? life_place(copy, bits, &(life_transform){0}, report) : status;
    status = status == LIFE_OK ? compare_trees(copy, bytes, same, report) : status;
    life_free(copy);
    return status;
}

// ---- Any two ----

static bool has_bytes(const life_universe *universe) {
    return rule_needs_bytes(&universe_rule(universe)->definition);
}

life_status life_same_cells(life_universe *a, life_universe *b, bool *out, life_report *report) {
    life_int counts[2] = {0};
    life_status status = life_occupied(a, &counts[0], report);
    status = status == LIFE_OK ? life_occupied(b, &counts[1], report) : status;
    *out = status == LIFE_OK && int_compare(counts[0], counts[1]) == 0;
    if (*out && engine_keeps_tree(a->engine) && engine_keeps_tree(b->engine)) {
        status = has_bytes(a) == has_bytes(b) ? compare_trees(a, b, out, report)
                 : has_bytes(a)               ? compare_unlike_trees(b, a, out, report)
                                              : compare_unlike_trees(a, b, out, report);
    } else if (*out && universes_are_laid_out_alike(a, b)) {
        *out = a->engine->equals(a->state, b->state);
    } else if (*out) {
        *out = universe_visit(a, &(patch_visitor){stop_at_difference, b}) == LIFE_OK;
    }
    return status;
}

// An empty universe has the same future in either phase.
static bool have_same_phase(life_universe *a, const life_universe *b) {
    life_int population = {{0}};
    return universe_phase(a) == universe_phase(b) ||
           (life_population(a, &population, NULL) == LIFE_OK && int_is_zero(population));
}

life_status life_equals(life_universe *a, life_universe *b, bool *out, life_report *report) {
    *out = life_rule_equals(universe_rule(a), universe_rule(b)) &&
           grids_are_same(universe_grid(a), universe_grid(b)) && have_same_phase(a, b);
    return *out ? life_same_cells(a, b, out, report) : LIFE_OK;
}

static life_status same_live_cells(life_universe *a, life_universe *b, bool *out, life_report *report) {
    life_universe *live[2] = {0};
    life_status status = life_copy_live(a, &live[0], report);
    status = status == LIFE_OK ? life_copy_live(b, &live[1], report) : status;
    status = status == LIFE_OK ? life_same_cells(live[0], live[1], out, report) : status;
    life_free(live[0]);
    life_free(live[1]);
    return status;
}

life_status universes_look_alike(life_universe *a, life_universe *b, bool *out, life_report *report) {
    *out = false;
    return (rule_has_marks(universe_rule(a)) ? same_live_cells : life_same_cells)(a, b, out, report);
}

life_status universes_agree(life_universe *a, life_universe *b, bool *out, life_report *report) {
    *out = false;
    return have_same_phase(a, b) ? universes_look_alike(a, b, out, report) : LIFE_OK;
}
