#include "rules/state_tree.h"

#include <string.h>

#include "base/integer.h"

enum { RECENT_BITS = 6 };

// Both maps give one more than where a node starts.
typedef struct {
    const tree_logic *logic;
    state_tree *tree;
    key_map by_seen;     // memoizes node_for
    key_map by_entries;  // for intern_row
} builder;

static bool has_failed(const builder *work) { return work->by_seen.failed || work->by_entries.failed; }

uint32_t intern_row(list *rows, key_map *known, const uint32_t *row, int width, key_entry key) {
    uint32_t found = key_map_get(known, key);
    while (found != 0 && memcmp((uint32_t *)rows->items + found - 1, row, (size_t)width * sizeof *row) != 0) {
        key.second++;  // another row has the same hash
        found = key_map_get(known, key);
    }
    if (found == 0) {
        found = (uint32_t)rows->count + 1;
        known->failed |= !list_append(rows, row, (size_t)width);
        key_map_put(known, key, found);
    }
    return found - 1;
}

// The hash is a sum, so that the processor can mix several entries at once.
static key_entry key_of(const uint32_t *entries, int states, int depth) {
    key_entry key = {.kind = (uint32_t)depth};
    for (int n = 0; n < states; n += 2) {
        key.first += split_mix(entries[n] | (uint64_t)entries[n + 1 < states ? n + 1 : n] << 32, (uint64_t)n);
    }
    return key;
}

static uint32_t node_for(builder *work, uint64_t seen, int depth);

// Most states lead where some other does, and a few recent answers are quicker to search than the map.
static void find_children(builder *work, uint64_t seen, int depth, uint32_t *entries) {
    const tree_logic *logic = work->logic;
    uint64_t recent_seen[1 << RECENT_BITS];
    uint32_t recent_node[1 << RECENT_BITS];
    uint64_t filled = 0;
    for (int state = 0; state < logic->states && !has_failed(work); state++) {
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
        int states = logic->states;
        if (depth < MOST_NEIGHBOURS) {
            find_children(work, seen, depth, entries);
        } else {
            for (int state = 0; state < states; state++) {
                entries[state] = (uint32_t)logic->decide(logic->context, seen, state);
            }
        }
        known = 1;
        if (!has_failed(work)) {
            known += intern_row(&work->tree->entries, &work->by_entries, entries, states,
                                key_of(entries, states, depth));
        }
        key_map_put(&work->by_seen, key, known);
    }
    return known - 1;
}

// Fills a small_level from its nodes, and lists those of the next. False if they are too many.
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

bool state_tree_build(const tree_logic *logic, const life_allocator *allocator, state_tree *out) {
    *out = (state_tree){.states = logic->states,
                        .neighbours = logic->neighbours,
                        .entries = list_of(allocator, sizeof(uint32_t))};
    builder work = {logic, out, {.allocator = allocator}, {.allocator = allocator}};
    out->root = node_for(&work, logic->start, MOST_NEIGHBOURS - logic->neighbours);
    bool fits = !has_failed(&work);
    if (fits) {
        shrink(out);
    }
    key_map_free(&work.by_seen);
    key_map_free(&work.by_entries);
    return fits;
}
