#include "engines/hashlife/combine.h"

#include "base/key_map.h"
#include "engines/hashlife/tree.h"

// ---- Lending ----

static const uint32_t *lent_children(const void *store, uint32_t number) {
    return node_at(store, number)->children;
}

static patch lent_leaf(const void *lent, uint32_t number, leaf_view *room) {
    const node_store *store = lent;
    return store->kind->show(leaf_at(store, number), room);
}

static tree build_widened(hashlife *plane, const void *level) {
    return tree_widen_to(&plane->store, plane->cells, *(const int *)level);
}

life_status hashlife_lend(void *state, int least_level, tree_view *out) {
    hashlife *plane = state;
    tree cells = plane->cells;
    life_status status = cells.level < least_level
                             ? tree_build_untrimmed(plane, build_widened, &least_level, &cells)
                             : LIFE_OK;
    *out = (tree_view){&plane->store,           cells.root,    cells.level,
                       plane->store.leaf_level, lent_children, lent_leaf};
    return status;
}

// ---- Combining ----

typedef struct {
    node_store *store;
    const tree_view *first;
    const tree_view *second;
    venn_regions kept;
    key_map known;  // from a pair of squares to their combination, plus one
} combination;

// Nothing here points into the store that is being filled, so it can grow without the work starting again.
static bool has_made_room(node_store *store) {
    if (store->halt != HALT_FULL) {
        return false;
    }
    store->halt = store_grow(store) ? HALT_NONE : HALT_NO_MEMORY;
    for (bool ready = store->halt != HALT_NONE; !ready;) {
        ready = store_index_some(store);
    }
    return store->halt == HALT_NONE;
}

static uint64_t all_if(bool condition) { return condition ? UINT64_MAX : 0; }

static leaf combine_leaves(const combination *job, uint32_t a, uint32_t b) {
    leaf_view rooms[2];
    patch first = job->first->show(job->first->store, a, &rooms[0]);
    patch second = job->second->show(job->second->store, b, &rooms[1]);
    for (int64_t y = 0; y < first.bits.height; y++) {
        uint64_t ours = first.bits.words[y];
        uint64_t theirs = second.bits.words[y];
        first.bits.words[y] = (ours & ~theirs & all_if(job->kept.first_only)) |
                              (~ours & theirs & all_if(job->kept.second_only)) |
                              (ours & theirs & all_if(job->kept.both));
    }
    for (int n = 0; first.states != NULL && n < QUAD_SIDE * QUAD_SIDE; n++) {
        bool is_kept = first.bits.words[n / QUAD_SIDE] >> n % QUAD_SIDE & 1;
        first.states[n] = !is_kept ? 0 : first.states[n] != 0 ? first.states[n] : second.states[n];
    }
    leaf cells = {0};
    job->store->kind->write(&cells, &first, 0, 0, WRITE_ADD);
    return cells;
}

static uint32_t combine_squares(combination *job, uint32_t a, uint32_t b, int level);

static uint32_t combine_anew(combination *job, uint32_t a, uint32_t b, int level) {
    uint32_t number = 0;
    if (level == job->store->leaf_level) {
        leaf cells = combine_leaves(job, a, b);
        do {
            number = store_leaf(job->store, &cells);
        } while (has_made_room(job->store));
    } else {
        const uint32_t *ours = job->first->children(job->first->store, a);
        const uint32_t *theirs = job->second->children(job->second->store, b);
        uint32_t children[4];
        for (int n = 0; n < 4; n++) {
            children[n] = combine_squares(job, ours[n], theirs[n], level - 1);
        }
        do {
            number = store_join(job->store, level, children);
        } while (has_made_room(job->store));
    }
    return number;
}

static bool may_keep_any(venn_regions kept, uint32_t a, uint32_t b) {
    return (a != 0 && b != 0) || (a != 0 && kept.first_only) || (b != 0 && kept.second_only);
}

static uint32_t combine_squares(combination *job, uint32_t a, uint32_t b, int level) {
    if (!may_keep_any(job->kept, a, b) || job->store->halt != HALT_NONE) {
        return 0;
    }
    key_entry key = {a, b, (uint32_t)level, 0};
    uint32_t known = key_map_get(&job->known, key);
    return known != 0 ? known - 1
                      : tree_remember(job->store, &job->known, key, combine_anew(job, a, b, level));
}

static tree build_combined(hashlife *plane, const void *plan) {
    combination job = *(const combination *)plan;
    job.store = &plane->store;
    job.known.allocator = &plane->store.context->allocator;
    tree cells = {combine_squares(&job, job.first->root, job.second->root, job.first->level),
                  job.first->level};
    key_map_free(&job.known);
    return cells;
}

life_status hashlife_combine(void *state, const tree_view *first, const tree_view *second,
                             venn_regions kept) {
    hashlife *plane = state;
    tree cells = {0};
    life_status status = tree_build(plane, build_combined,
                                    &(combination){.first = first, .second = second, .kept = kept}, &cells);
    plane->cells = status == LIFE_OK ? cells : plane->cells;
    return status;
}
