// The HashLife engine's table. hashlife.h explains the engine.
#include "engines/hashlife/hashlife.h"

static engine_answer hashlife_accepts(const life_rule *rule, const life_grid *space) {
    engine_answer answer = engine_answer_for(grid_is_plane(space), rule->definition.form != FORM_RANGE);
    bool fills_space = rule->background != BACKGROUND_STAYS_DEAD && rule->states > LIFE_STATES;
    return answer == ENGINE_ACCEPTS && fills_space ? ENGINE_REFUSES_BACKGROUND : answer;
}

static void hashlife_destroy(void *state) {
    hashlife *plane = state;
    store_close(&plane->store);
    memory_release(&plane->store.context->allocator, plane, 1, sizeof *plane);
}

// The ramp starts at the smallest nodes' own step, since any shorter one costs as much.
static void forget_pace(hashlife *plane) {
    plane->ramp = plane->store.leaf_level;
    plane->detector = (traffic_detector){0};
    plane->scaling = (thread_scaling){0};
}

static hashlife *create_with_room(const engine_context *context, uint32_t nodes, uint32_t leaves) {
    const leaf_kind *kind = rule_needs_bytes(&context->rule->definition) ? &byte_leaves : &bit_leaves;
    hashlife *plane = memory_allocate(&context->allocator, 1, sizeof *plane);
    if (plane != NULL) {
        plane->cells.level = LEAST_ROOT_LEVEL;
        if (store_open(&plane->store, context, kind, nodes, leaves)) {
            forget_pace(plane);
        } else {
            hashlife_destroy(plane);
            plane = NULL;
        }
    }
    return plane;
}

static void *hashlife_create(const engine_context *context) { return create_with_room(context, 0, 0); }

// Marks the cells, and none of the garbage or the results. Returns them as they will then be numbered.
static tree mark_cells(hashlife *plane) {
    store_abandon_marking(&plane->store);
    store_begin_marking(&plane->store, MARKING_CELLS);
    store_mark(&plane->store, plane->cells.root, plane->cells.level, NULL);
    store_end_marking(&plane->store);
    plane->store.marking = MARKING_NONE;  // so that a collection starts its own
    tree kept = {store_new_number(&plane->store, plane->cells.root), plane->cells.level};
    return kept;
}

// Gives back the memory of everything but the cells, as far as it can.
static void hashlife_drop_cache(void *state) {
    hashlife *plane = state;
    plane->cells = mark_cells(plane);
    store_keep_marked(&plane->store, &plane->store);
    store_shrink(&plane->store);
}

static void *hashlife_copy(void *state, const engine_context *context) {
    hashlife *original = state;
    const node_store *source = &original->store;
    tree cells = mark_cells(original);
    hashlife *plane = create_with_room(context, pool_marked(&source->nodes), pool_marked(&source->leaves));
    if (plane != NULL) {
        store_keep_marked(&plane->store, source);
        plane->cells = cells;
    }
    return plane;
}

static void hashlife_clear(void *state) {
    hashlife *plane = state;
    store_empty(&plane->store);
    plane->cells = (tree){0, LEAST_ROOT_LEVEL};
    forget_pace(plane);
}

static void hashlife_rule_changed(void *state) {
    hashlife *plane = state;
    for (uint32_t number = 1; number < plane->store.nodes.count; number++) {
        node_set_result(node_at(&plane->store, number), 0, 0);
        node_at(&plane->store, number)->population = 0;  // and so its traffic
    }
    forget_pace(plane);
}

const engine_table hashlife_engine = {
    .kind = LIFE_ENGINE_HASHLIFE,
    .name = "hashlife",
    .coordinate_bits = LIFE_MAX_COORDINATE_BITS,
    .accepts = hashlife_accepts,
    .create = hashlife_create,
    .copy = hashlife_copy,
    .destroy = hashlife_destroy,
    .clear = hashlife_clear,
    .rule_changed = hashlife_rule_changed,
    .write = hashlife_write,
    .erase = hashlife_erase,
    .read = hashlife_read,
    .visit = hashlife_visit,
    .count_densities = hashlife_count_densities,
    .population = hashlife_population,
    .count_odd = hashlife_count_odd,
    .bounds = hashlife_bounds,
    .advance = hashlife_advance,
    .import_tree = hashlife_import,
    .export_tree = hashlife_export,
    .view_tree = hashlife_view,
    .combine_trees = hashlife_combine,
    .drop_cache = hashlife_drop_cache,
};
