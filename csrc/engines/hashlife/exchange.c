// Whole trees entering and leaving HashLife, never expanded into cells: as copies, which may be moved by any
// distance, and as views.
#include "engines/hashlife/hashlife.h"
#include "rules/marks.h"

// ---- Moving: a moved tree is a square cut from a wider one ----

typedef struct {
    node_store *store;
    key_map known;  // answers, plus one
    life_int x;     // where the cut starts, of which each level uses only the bits below its own
    life_int y;
} tree_work;

static uint32_t cut_leaf(const tree_work *work, const uint32_t numbers[4]) {
    node_store *store = work->store;
    const leaf *four[4];
    store_four_leaves(store, numbers, four);
    uint64_t within = low_bits(store->leaf_level);
    leaf cells = {0};
    store->kind->cut(four, (int)(work->x.words[0] & within), (int)(work->y.words[0] & within), &cells);
    return store_leaf(store, &cells);
}

static uint32_t cut(tree_work *work, const uint32_t four[4], int level);

static uint32_t cut_node(tree_work *work, const uint32_t four[4], int level) {
    uint32_t sixteen[4][4];
    uint32_t quarters[4] = {0};
    int x = int_bit(work->x, level - 2);
    int y = int_bit(work->y, level - 2);
    tree_children_of_four(work->store, four, sixteen);
    for (int n = 0; n < 4; n++) {
        uint32_t children[4];
        four_of_sixteen(sixteen, x + n % 2, y + n / 2, children);
        quarters[n] = cut(work, children, level - 1);
    }
    return store_join(work->store, level - 1, quarters);
}

// The square of half the side that starts at the work's offset within one of a level. That one is given by
// its quarters, since it need never be stored.
static uint32_t cut(tree_work *work, const uint32_t four[4], int level) {
    if ((four[0] | four[1] | four[2] | four[3]) == 0 || work->store->halt != HALT_NONE) {
        return 0;
    }
    key_entry key = {four[0] | (uint64_t)four[1] << 32, four[2] | (uint64_t)four[3] << 32, (uint32_t)level,
                     0};
    uint32_t known = key_map_get(&work->known, key);
    return known != 0 ? known - 1
                      : tree_memoize(work->store, &work->known, key,
                                     level == work->store->leaf_level + 1 ? cut_leaf(work, four)
                                                                          : cut_node(work, four, level));
}

static tree move_tree(node_store *store, tree cells, life_int dx, life_int dy) {
    if (int_is_zero(dx) && int_is_zero(dy)) {
        return cells;
    }
    int level = (int)max_i64(cells.level + 1, max_i64(int_bit_length(dx), int_bit_length(dy)) + 2);
    life_int half = int_power_of_two(level - 1);
    tree_work work = {
        store, {.allocator = &store->context->allocator}, int_subtract(half, dx), int_subtract(half, dy)};
    uint32_t wider = tree_widen_to(store, cells, level + 1).root;
    tree moved = {cut(&work, node_at(store, wider)->children, level + 1), level};
    key_map_free(&work.known);
    return moved;
}

// ---- Importing ----

typedef struct {
    const quadtree *source;
    const quad_node *quads;
    size_t count;
    uint32_t *numbers;  // in the store, by the quadtree's own numbers
    life_int dx;
    life_int dy;
} exchange;

static void draw_quad(const node_store *store, const quadtree *source, uint32_t number, int x, int y,
                      leaf *cells) {
    if (number == 0) {
        return;
    }
    const quad_node *quad = (const quad_node *)source->nodes.items + number - 1;
    if (quad->level == QUAD_LEAF_LEVEL) {
        store->kind->draw_quad(cells, source, quad, x, y);
    } else {
        int half = 1 << (quad->level - 1);
        for (int n = 0; n < 4; n++) {
            draw_quad(store, source, quad->children[n], x + n % 2 * half, y + n / 2 * half, cells);
        }
    }
}

// A square smaller than a leaf goes in a leaf's corner.
static uint32_t store_quad(node_store *store, const exchange *plan, uint32_t number) {
    const quad_node *quad = &plan->quads[number - 1];
    leaf cells = {0};
    uint32_t children[4] = {0};
    if (quad->level <= store->leaf_level) {
        draw_quad(store, plan->source, number, 0, 0, &cells);
    } else {
        for (int n = 0; n < 4; n++) {
            children[n] = plan->numbers[quad->children[n]];
        }
    }
    return quad->level <= store->leaf_level ? store_leaf(store, &cells)
                                            : store_join(store, quad->level, children);
}

static tree build_imported(hashlife *plane, const void *context) {
    const exchange *plan = context;
    node_store *store = &plane->store;
    for (uint32_t number = 1; number <= plan->count && store->halt == HALT_NONE; number++) {
        bool needed = plan->quads[number - 1].level >= store->leaf_level || number == plan->count;
        plan->numbers[number] = needed ? store_quad(store, plan, number) : 0;
    }
    int given_level = plan->quads[plan->count - 1].level;
    tree cells = {store->halt == HALT_NONE ? plan->numbers[plan->count] : 0,
                  (int)max_i64(given_level, store->leaf_level)};
    while (cells.level < LEAST_ROOT_LEVEL) {
        cells =
            (tree){store_join(store, cells.level + 1, (uint32_t[4]){cells.root, 0, 0, 0}), cells.level + 1};
    }
    life_int to_middle = int_subtract(int_power_of_two(cells.level - 1), int_power_of_two(given_level - 1));
    cells = move_tree(store, cells, int_add(plan->dx, to_middle), int_add(plan->dy, to_middle));
    return tree_merge(store, plane->cells, cells);
}

life_status hashlife_import(void *state, const quadtree *source, life_int dx, life_int dy) {
    if (source->nodes.count == 0) {
        return LIFE_OK;
    }
    hashlife *plane = state;
    const life_allocator *allocator = &plane->store.context->allocator;
    exchange plan = {source, source->nodes.items, source->nodes.count, NULL, dx, dy};
    plan.numbers = memory_allocate(allocator, plan.count + 1, sizeof *plan.numbers);
    life_status status = plan.numbers != NULL ? tree_replace(plane, build_imported, &plan) : LIFE_NO_MEMORY;
    memory_release(allocator, plan.numbers, plan.count + 1, sizeof *plan.numbers);
    return status;
}

// ---- Exporting ----

typedef struct {
    const node_store *store;
    key_map known;
    quadtree *target;
} exporter;

// Keys below a leaf's level are a square's contents, and from there up its number in the store.
static uint32_t add_quad(exporter *out, key_entry key, quad_node quad) {
    if ((key.first | key.second) == 0) {
        return 0;
    }
    uint32_t number = key_map_get(&out->known, key);
    if (number == 0 && list_append(&out->target->nodes, &quad, 1)) {
        number = (uint32_t)out->target->nodes.count;
        key_map_put(&out->known, key, number);
    }
    out->known.failed |= number == 0;
    return number;
}

// A part of a leaf that is shown, from the size of a quadtree's leaf up.
static uint32_t export_part(exporter *out, const bitmap *bits, int level, int left, int top) {
    quad_node quad = {.level = level};
    int half = 1 << (level - 1);
    for (int row = 0; level == QUAD_LEAF_LEVEL && row < QUAD_SIDE; row++) {
        quad.cells |= (bits->words[top + row] >> left & 0xff) << QUAD_SIDE * row;
    }
    for (int n = 0; level > QUAD_LEAF_LEVEL && n < 4; n++) {
        quad.children[n] = export_part(out, bits, level - 1, left + n % 2 * half, top + n / 2 * half);
    }
    key_entry key = {quad.cells | quad.children[0] | (uint64_t)quad.children[1] << 32,
                     quad.children[2] | (uint64_t)quad.children[3] << 32, (uint32_t)level, 0};
    return add_quad(out, key, quad);
}

static quad_node export_leaf(exporter *out, const leaf *cells) {
    leaf_view view;
    patch shown = out->store->kind->show(cells, &view);
    quad_node quad = {.level = out->store->leaf_level};
    if (shown.states != NULL) {
        quad.cells = pack_few(shown.states, QUAD_SIDE * QUAD_SIDE);
        quad.children[0] = (uint32_t)out->target->squares.count;
        out->known.failed |= !list_append(&out->target->squares, &view.square, 1);
    }
    for (int n = 0; shown.states == NULL && n < 4; n++) {
        quad.children[n] =
            export_part(out, &shown.bits, quad.level - 1, n % 2 * LEAF_SIDE / 2, n / 2 * LEAF_SIDE / 2);
    }
    return quad;
}

static uint32_t export_square(exporter *out, uint32_t number, int level) {
    if (number == 0 || out->known.failed) {
        return 0;
    }
    key_entry key = {number, 0, (uint32_t)level, 0};
    bool is_new = key_map_get(&out->known, key) == 0;
    bool is_leaf = level == out->store->leaf_level;
    quad_node quad = {.level = level};
    if (is_new && is_leaf) {
        quad = export_leaf(out, leaf_at(out->store, number));
    }
    for (int n = 0; n < 4 && is_new && !is_leaf; n++) {
        quad.children[n] = export_square(out, node_at(out->store, number)->children[n], level - 1);
    }
    return add_quad(out, key, quad);
}

static tree build_moved(hashlife *plane, const void *context) {
    const exchange *plan = context;
    return tree_trim(&plane->store, move_tree(&plane->store, plane->cells, plan->dx, plan->dy));
}

life_status hashlife_export(void *state, life_int dx, life_int dy, quadtree *target) {
    hashlife *plane = state;
    exporter out = {&plane->store, {.allocator = &plane->store.context->allocator}, target};
    tree cells = {0};
    life_status status = tree_build(plane, build_moved, &(exchange){.dx = dx, .dy = dy}, &cells);
    if (status == LIFE_OK) {
        export_square(&out, cells.root, cells.level);
        status = out.known.failed ? LIFE_NO_MEMORY : LIFE_OK;
    }
    key_map_free(&out.known);
    return status;
}

// ---- Viewing ----

static const uint32_t *viewed_children(const void *store, uint32_t number) {
    return node_at(store, number)->children;
}

static patch viewed_leaf(const void *viewed, uint32_t number, leaf_view *room) {
    const node_store *store = viewed;
    return store->kind->show(leaf_at(store, number), room);
}

static tree build_widened(hashlife *plane, const void *level) {
    return tree_widen_to(&plane->store, plane->cells, *(const int *)level);
}

life_status hashlife_view(void *state, int least_level, tree_view *out) {
    hashlife *plane = state;
    tree cells = plane->cells;
    life_status status =
        cells.level < least_level ? tree_build(plane, build_widened, &least_level, &cells) : LIFE_OK;
    *out = (tree_view){&plane->store,           cells.root,      cells.level,
                       plane->store.leaf_level, viewed_children, viewed_leaf};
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
        ready = store_index_some(store, NULL);
    }
    return store->halt == HALT_NONE;
}

static leaf combine_leaves(const combination *job, uint32_t a, uint32_t b) {
    leaf_view rooms[2];
    patch first = job->first->show(job->first->store, a, &rooms[0]);
    patch second = job->second->show(job->second->store, b, &rooms[1]);
    for (int64_t y = 0; y < first.bits.height; y++) {
        first.bits.words[y] = venn_word(job->kept, first.bits.words[y], second.bits.words[y]);
    }
    states_combine(job->kept, first.states, second.states, first.states,
                   first.states != NULL ? sizeof(quad_square) : 0);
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
                      : tree_memoize(job->store, &job->known, key, combine_anew(job, a, b, level));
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
    return tree_replace(state, build_combined,
                        &(combination){.first = first, .second = second, .kept = kept});
}
