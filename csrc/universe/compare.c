// Whether two universes have the same cells.
#include <string.h>

#include "universe/engine_change.h"
#include "universe/patches.h"
#include "universe/trees.h"
#include "universe/universe.h"

static life_status stop_at_difference(void *context, const patch *cells) {
    uint64_t words[PATCH_SIDE] = {0};
    universe_read(context, &(patch){cells->x, cells->y, {cells->bits.width, cells->bits.height, 1, words}});
    bool same = true;
    for (int64_t y = 0; y < cells->bits.height; y++) {
        same &= words[y] == cells->bits.words[y * cells->bits.stride];
    }
    return same ? LIFE_OK : LIFE_STOPPED;
}

static bool same_quad(const quad_node *a, const quad_node *b) {
    return a->level == b->level && a->cells == b->cells &&
           memcmp(a->children, b->children, sizeof a->children) == 0;
}

// Equal cells are exported as equal lists.
static life_status compare_trees(life_universe *a, life_universe *b, bool *same, life_report *report) {
    universe_make_room(a);
    universe_make_room(b);
    quadtree first = {list_of(universe_allocator(a), sizeof(quad_node))};
    quadtree second = {list_of(universe_allocator(b), sizeof(quad_node))};
    life_status status = universe_export(a, &first, report);
    status = status == LIFE_OK ? universe_export(b, &second, report) : status;
    *same = status == LIFE_OK && first.nodes.count == second.nodes.count;
    for (size_t n = 0; *same && n < first.nodes.count; n++) {
        *same =
            same_quad((const quad_node *)first.nodes.items + n, (const quad_node *)second.nodes.items + n);
    }
    list_free(&first.nodes);
    list_free(&second.nodes);
    return status;
}

life_status life_same_cells(life_universe *a, life_universe *b, bool *out, life_report *report) {
    life_int counts[2] = {0};
    life_status status = life_population(a, &counts[0], report);
    status = status == LIFE_OK ? life_population(b, &counts[1], report) : status;
    *out = status == LIFE_OK && int_compare(counts[0], counts[1]) == 0;
    if (*out && engine_keeps_tree(a->engine) && engine_keeps_tree(b->engine)) {
        status = compare_trees(a, b, out, report);
    } else if (*out) {
        *out = universe_visit(a, &(patch_visitor){stop_at_difference, b}) == LIFE_OK;
    }
    return status;
}
