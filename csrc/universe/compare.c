// Whether two universes have the same cells.
#include <string.h>

#include "base/integer.h"
#include "cells/byte_map.h"
#include "universe/state.h"
#include "universe/universe.h"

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

static bool same_quad(const quadtree *first, const quadtree *second, size_t index) {
    const quad_node *a = (const quad_node *)first->nodes.items + index;
    const quad_node *b = (const quad_node *)second->nodes.items + index;
    return a->level == b->level && a->cells == b->cells &&
           (a->level == QUAD_LEAF_LEVEL
                ? same_states(quad_states(first, a), quad_states(second, b), sizeof(quad_square))
                : memcmp(a->children, b->children, sizeof a->children) == 0);
}

// A run may have filled the cap. The cells are then copied out from under it, as for a save.
static life_status export_whole(life_universe *universe, quadtree *cells, life_report *report) {
    universe_make_room(universe);
    life_status status = universe_export_own_tree(universe, cells, report);
    if (status == LIFE_NO_MEMORY) {
        const life_allocator *allocator = cells->nodes.allocator;
        quadtree_free(cells);
        *cells = quadtree_of(allocator);
        status = universe_export(universe, life_int_of(0), life_int_of(0), cells, report);
    }
    return status;
}

// Equal cells are exported as equal lists.
static life_status compare_trees(life_universe *a, life_universe *b, bool *same, life_report *report) {
    life_allocator uncapped = allocator_of(&a->options);
    quadtree first = quadtree_of(&uncapped);
    quadtree second = quadtree_of(&uncapped);
    life_status status = export_whole(a, &first, report);
    status = status == LIFE_OK ? export_whole(b, &second, report) : status;
    *same = status == LIFE_OK && first.nodes.count == second.nodes.count;
    for (size_t n = 0; *same && n < first.nodes.count; n++) {
        *same = same_quad(&first, &second, n);
    }
    quadtree_free(&first);
    quadtree_free(&second);
    return status;
}

life_status life_same_cells(life_universe *a, life_universe *b, bool *out, life_report *report) {
    life_int counts[2] = {0};
    life_status status = life_occupied(a, &counts[0], report);
    status = status == LIFE_OK ? life_occupied(b, &counts[1], report) : status;
    *out = status == LIFE_OK && int_compare(counts[0], counts[1]) == 0;
    if (*out && engine_keeps_tree(a->engine) && engine_keeps_tree(b->engine)) {
        status = compare_trees(a, b, out, report);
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
