// HashLife for opposed streams of spaceships, after Adam P. Goucher's StreamLife.
//
// Two streams that pass each other look new at every offset, so plain HashLife never learns them. Here the
// cells lie in two layers, with whatever travels backwards in the second. Where the layers are known not to
// touch (see traffic.c), each steps alone, as the one stream that it is. Only elsewhere is the pair
// memoized. The layers part in a step's first generations, and are merged at its end.
//
// A pair of layers is kept as a flagged node that has them side by side in its northern half, and so is its
// result. Its job takes the stages of results.c in both layers.
#include "engines/hashlife/stepper.h"

uint32_t streams_pair(node_store *store, uint32_t first, uint32_t second, int level) {
    return store_join(store, (level + 1) | PAIR_FLAG, (uint32_t[4]){first, second, 0, 0});
}

static bool goes_back(node_store *store, uint32_t number, int level) {
    return (traffic_directions(store, number, level) & BACKWARDS) != 0;
}

uint32_t streams_result_of_leaves(node_store *store, uint32_t pair) {
    const uint32_t *both = node_at(store, pair)->children;
    uint32_t merged = tree_merge_quarters(store, both[0], both[1]);
    uint32_t results[LAYERS] = {0};
    results[goes_back(store, merged, store->leaf_level + 1)] = traffic_result(store, merged);
    return streams_pair(store, results[0], results[1], store->leaf_level);
}

static bool never_touch(node_store *store, uint32_t first, uint32_t second, int level) {
    unsigned axes = traffic_directions(store, second, level) >> AXES;
    axes &= axes != 0 ? traffic_directions(store, first, level) : 0;
    int axis = __builtin_ctz(axes | 1 << AXES);
    return axis < AXES &&
           (traffic_lanes(store, first, level, axis) & traffic_lanes(store, second, level, axis)) == 0;
}

// Squares that never touch stay as they are. One that travels alone moves to the layer of its direction. Any
// others become a pair, in the first layer.
join_request *streams_sort_parts(node_store *store, uint32_t *parts, int count, int level, bool *has_crossed,
                                 join_request *joins) {
    for (uint32_t *first = parts, *second = parts + count; first < parts + count; first++, second++) {
        uint32_t any = *first | *second;
        bool has_both = *first != 0 && *second != 0;
        if (has_both && never_touch(store, *first, *second, level)) {
            *has_crossed = true;
        } else if (!has_both &&
                   (level == store->leaf_level + 1 || traffic_directions(store, any, level) != 0)) {
            *second = goes_back(store, any, level) ? any : 0;
            *first = any - *second;
        } else {
            joins = ask_for_pair(joins, *first, *second, level, first);
            *second = 0;
        }
    }
    return joins;
}

void streams_read_results(const node_store *store, const uint32_t *parts, int count, uint32_t *results) {
    for (int n = 0; n < count; n++) {
        const node *first = node_at(store, parts[n]);
        const node *pair = first->level & PAIR_FLAG ? node_at(store, first->result) : NULL;
        results[n] = pair != NULL ? pair->children[0] : first->result;
        results[count + n] = pair != NULL ? pair->children[1] : node_at(store, parts[count + n])->result;
    }
}
