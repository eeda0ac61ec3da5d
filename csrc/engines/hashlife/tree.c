// What every change to HashLife's tree needs.
#include "engines/hashlife/hashlife.h"
#include "rules/marks.h"

// ---- Squares within squares ----

// The same cells, one level up.
static tree widen(node_store *store, tree cells) {
    uint32_t quarters[4] = {0};
    for (int n = 0; n < 4; n++) {
        uint32_t children[4] = {0};
        children[3 - n] = node_at(store, cells.root)->children[n];
        quarters[n] = store_join(store, cells.level, children);
    }
    tree wide = {store_join(store, cells.level + 1, quarters), cells.level + 1};
    return wide;
}

tree tree_widen_to(node_store *store, tree cells, int level) {
    while (cells.level < level) {
        cells = widen(store, cells);
    }
    return cells;
}

static bool rim_is_empty(uint32_t sixteen[4][4]) {
    uint32_t any = 0;
    for (int n = 0; n < 4; n++) {
        any |= sixteen[0][n] | sixteen[3][n] | sixteen[n][0] | sixteen[n][3];
    }
    return any == 0;
}

tree tree_trim(node_store *store, tree cells) {
    uint32_t sixteen[4][4];
    tree_grandchildren(store, cells.root, sixteen);
    while (cells.level > LEAST_ROOT_LEVEL && rim_is_empty(sixteen)) {
        uint32_t middle[4];
        four_of_sixteen(sixteen, 1, 1, middle);
        cells = (tree){store_join(store, cells.level - 1, middle), cells.level - 1};
        tree_grandchildren(store, cells.root, sixteen);
    }
    return cells;
}

// ---- Merging ----

uint32_t tree_memoize(node_store *store, key_map *known, key_entry key, uint32_t answer) {
    key_map_put(known, key, answer + 1);
    if (known->failed) {
        store->halt = HALT_NO_MEMORY;
    }
    return answer;
}

static uint32_t merge_leaves(node_store *store, uint32_t a, uint32_t b) {
    if (a == 0 || b == 0) {
        return a | b;
    }
    leaf cells = *leaf_at(store, a);
    if (rule_has_marks(store->context->rule)) {
        marks_add(cells.states, leaf_at(store, b)->states, sizeof cells.states);
    } else {
        store->kind->add(&cells, leaf_at(store, b));
    }
    return store_leaf(store, &cells);
}

static uint32_t merge(node_store *store, key_map *known, uint32_t a, uint32_t b, int level) {
    if (a == 0 || b == 0 || a == b || store->halt != HALT_NONE) {
        return a != 0 ? a : b;
    }
    key_entry key = {a, b, (uint32_t)level, 0};
    uint32_t merged = level == store->leaf_level ? merge_leaves(store, a, b) + 1 : key_map_get(known, key);
    uint32_t children[4] = {0};
    for (int n = 0; n < 4 && merged == 0; n++) {
        children[n] =
            merge(store, known, node_at(store, a)->children[n], node_at(store, b)->children[n], level - 1);
    }
    return merged != 0 ? merged - 1 : tree_memoize(store, known, key, store_join(store, level, children));
}

tree tree_merge(node_store *store, tree a, tree b) {
    key_map known = {.allocator = &store->context->allocator};
    int level = a.level > b.level ? a.level : b.level;
    uint32_t first = tree_widen_to(store, a, level).root;
    tree merged = {merge(store, &known, first, tree_widen_to(store, b, level).root, level), level};
    key_map_free(&known);
    return merged;
}

uint32_t tree_merge_quarters(node_store *store, uint32_t a, uint32_t b) {
    uint32_t leaves[4] = {0};
    for (int n = 0; n < 4; n++) {
        leaves[n] = merge_leaves(store, node_at(store, a)->children[n], node_at(store, b)->children[n]);
    }
    return store_join(store, store->leaf_level + 1, leaves);
}

// ---- Room in the store ----

static bool mark_wanted(hashlife *plane, const uint32_t *kept, size_t count, run *progress) {
    node_store *store = &plane->store;
    bool goes_on = store_mark(store, plane->cells.root, plane->cells.level, progress);
    for (size_t n = 0; goes_on && n < count; n++) {
        const node *wanted = node_at(store, kept[n]);
        goes_on = store_mark(store, kept[n], node_level(wanted), progress) &&
                  store_mark(store, wanted->result, node_level(wanted) - 1, progress);
    }
    if (goes_on) {
        store_end_marking(store);
    }
    return goes_on;
}

// Whether either pool would keep more than so many eighths of its capacity.
static bool keeps_over(const node_store *store, uint32_t eighths) {
    return pool_marked(&store->nodes) > store->nodes.capacity / 8 * eighths ||
           pool_marked(&store->leaves) > store->leaves.capacity / 8 * eighths;
}

life_status tree_collect(hashlife *plane, const uint32_t *kept, size_t count, run *progress) {
    node_store *store = &plane->store;
    // Copying or editing loses the marking so far. After that it may not be stopped again, or a caller that
    // does so at every stop would never see it end.
    run *stoppable = store->marking_was_lost ? NULL : progress;
    if (store->marking == MARKING_NONE) {
        store_begin_marking(store, MARKING_RESULTS_TOO);
    }
    bool marked = mark_wanted(plane, kept, count, stoppable);
    if (marked && store->marking == MARKING_RESULTS_TOO && keeps_over(store, 5)) {
        store_begin_marking(store, MARKING_CELLS);
        marked = mark_wanted(plane, kept, count, stoppable);
    }
    life_status status = LIFE_STOPPED;
    if (marked) {
        status = keeps_over(store, 7) ? LIFE_NO_MEMORY : LIFE_OK;
        plane->cells.root = store_new_number(store, plane->cells.root);
        store_keep_marked(store, store);
    }
    return status;
}

life_status tree_build(hashlife *plane, tree_builder build, const void *plan, tree *out) {
    node_store *store = &plane->store;
    bool collected = false;
    bool again = true;
    store_abandon_marking(store);  // a stopped collection would keep the cells that this may replace
    while (again) {
        store->halt = HALT_NONE;
        if (store_index_some(store, NULL)) {
            *out = build(plane, plan);
            again = store->halt == HALT_FULL && store_grow(store);
        }
        if (store->halt == HALT_FULL && !again && !collected) {
            tree_collect(plane, NULL, 0, NULL);
            collected = again = true;
        }
    }
    return store->halt == HALT_NONE ? LIFE_OK : LIFE_NO_MEMORY;
}

typedef struct {
    tree_builder build;
    const void *plan;
} building;

static tree build_trimmed(hashlife *plane, const void *plan) {
    const building *inner = plan;
    return tree_trim(&plane->store, inner->build(plane, inner->plan));
}

life_status tree_replace(hashlife *plane, tree_builder build, const void *plan) {
    tree cells = {0};
    life_status status = tree_build(plane, build_trimmed, &(building){build, plan}, &cells);
    status = status == LIFE_OK && cells.level > MOST_ROOT_LEVEL ? LIFE_TOO_BIG : status;
    plane->cells = status == LIFE_OK ? cells : plane->cells;
    return status;
}
