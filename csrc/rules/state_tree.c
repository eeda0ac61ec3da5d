#include "rules/state_tree.h"

#include <string.h>

#include "base/integer.h"
#include "base/key_map.h"

enum { RECENT_BITS = 6 };

// Both maps give one more than where a node starts.
typedef struct {
    const tree_logic *logic;
    state_tree *tree;
    key_map by_seen;
    key_map by_entries;  // a hash of them, and which try it is: two nodes may have one hash
    int64_t steps_left;
    life_status status;
} builder;

static bool goes_on(builder *work) {
    work->status = work->by_seen.failed || work->by_entries.failed ? LIFE_NO_MEMORY : work->status;
    work->status = work->steps_left < 0 && work->status == LIFE_OK ? LIFE_TOO_BIG : work->status;
    return work->status == LIFE_OK;
}

// A sum, so that the processor can mix several entries at once.
static uint64_t hash_of(const uint32_t *entries, int states) {
    uint64_t hash = 0;
    for (int n = 0; n < states; n += 2) {
        hash += split_mix(entries[n] | (uint64_t)entries[n + 1 < states ? n + 1 : n] << 32, (uint64_t)n);
    }
    return hash;
}

static uint32_t node_with(builder *work, const uint32_t *entries, int depth) {
    list *all = &work->tree->entries;
    size_t size = (size_t)work->logic->states * sizeof *entries;
    key_entry key = {.first = hash_of(entries, work->logic->states), .kind = (uint32_t)depth};
    uint32_t known = key_map_get(&work->by_entries, key);
    while (known != 0 && memcmp((uint32_t *)all->items + known - 1, entries, size) != 0) {
        key.second++;
        known = key_map_get(&work->by_entries, key);
    }
    uint32_t *added = known == 0 ? list_extend(all, (size_t)work->logic->states) : NULL;
    if (added != NULL) {
        memcpy(added, entries, size);
        known = (uint32_t)(added - (uint32_t *)all->items) + 1;
        key_map_put(&work->by_entries, key, known);
    }
    work->status = known == 0 ? LIFE_NO_MEMORY : work->status;
    return known - 1;
}

static uint32_t node_for(builder *work, uint64_t seen, int depth);

// Most states lead where some other does, and a few recent answers are quicker to search than the map.
static void find_children(builder *work, uint64_t seen, int depth, uint32_t *entries) {
    const tree_logic *logic = work->logic;
    uint64_t recent_seen[1 << RECENT_BITS];
    uint32_t recent_node[1 << RECENT_BITS];
    uint64_t filled = 0;
    for (int state = 0; state < logic->states && work->status == LIFE_OK; state++) {
        uint64_t next = logic->see(logic->context, seen, TREE_PLACES[depth], state);
        uint64_t slot = next * 0x9e3779b97f4a7c15 >> (64 - RECENT_BITS);
        if ((filled >> slot & 1) == 0 || recent_seen[slot] != next) {
            filled |= UINT64_C(1) << slot;
            recent_seen[slot] = next;
            recent_node[slot] = node_for(work, next, depth + 1);
        }
        entries[state] = recent_node[slot];
    }
}

// The node that looks at TREE_PLACES[depth].
static uint32_t node_for(builder *work, uint64_t seen, int depth) {
    const tree_logic *logic = work->logic;
    key_entry key = {.first = seen, .kind = (uint32_t)depth};
    uint32_t known = key_map_get(&work->by_seen, key);
    if (known == 0) {
        uint32_t entries[LIFE_MAX_STATES];
        work->steps_left -= logic->states;
        if (goes_on(work) && depth < MOST_NEIGHBOURS) {
            find_children(work, seen, depth, entries);
        } else if (goes_on(work)) {
            for (int state = 0; state < logic->states; state++) {
                entries[state] = (uint32_t)logic->decide(logic->context, seen, state);
            }
        }
        known = goes_on(work) ? node_with(work, entries, depth) + 1 : 1;
        key_map_put(&work->by_seen, key, known);
    }
    return known - 1;
}

// Fills a level from its nodes, and lists those of the next. False if they are too many.
static bool shrink_level(state_tree *tree, int depth, const uint32_t *nodes, uint32_t *next_nodes) {
    const uint32_t *entries = tree->entries.items;
    small_level *level = &tree->small[depth];
    int found = 0;
    for (int n = 0; depth == MOST_NEIGHBOURS && n < level->count; n++) {
        level->entries[n] = (uint8_t)entries[nodes[n / tree->states] + (uint32_t)(n % tree->states)];
    }
    for (int n = 0; depth < MOST_NEIGHBOURS && n < level->count; n++) {
        int number = 0;
        next_nodes[found] = entries[nodes[n / tree->states] + (uint32_t)(n % tree->states)];
        while (next_nodes[number] != next_nodes[found]) {
            number++;
        }
        found += number == found;
        level->entries[n] = (uint8_t)(number * tree->states);
        tree->small[depth + 1].count = found * tree->states;
    }
    return found * tree->states <= UINT8_MAX + 1;
}

static void shrink(state_tree *tree) {
    uint32_t nodes[2][UINT8_MAX + 1] = {{tree->root}};
    int first = MOST_NEIGHBOURS - tree->neighbours;
    tree->small[first].count = tree->states;
    tree->is_small = true;
    for (int depth = first; tree->is_small && depth < PLACES; depth++) {
        tree->is_small = shrink_level(tree, depth, nodes[depth % 2], nodes[1 - depth % 2]);
    }
}

life_status state_tree_build(const tree_logic *logic, int64_t most_steps, const life_allocator *allocator,
                             state_tree *out) {
    *out = (state_tree){.states = logic->states,
                        .neighbours = logic->neighbours,
                        .entries = list_of(allocator, sizeof(uint32_t))};
    builder work = {logic, out, {.allocator = allocator}, {.allocator = allocator}, most_steps, LIFE_OK};
    out->root = node_for(&work, 0, MOST_NEIGHBOURS - logic->neighbours);
    if (goes_on(&work)) {
        shrink(out);
    }
    key_map_free(&work.by_seen);
    key_map_free(&work.by_entries);
    return work.status;
}
