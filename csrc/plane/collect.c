// Garbage collection for the node store: mark, then slide the marked squares down. A square's new number is
// the count of marks below its old one, so no forwarding addresses are needed.
#include <string.h>

#include "store.h"

static size_t words_in_use(const pool *items) { return items->count / 64 + 1; }

static bool is_marked(const pool *items, uint32_t number) {
    return items->marks[number / 64] >> number % 64 & 1;
}

static void unmark_pool(pool *items) {
    memset(items->marks, 0, words_in_use(items) * sizeof *items->marks);
    items->marks[0] = 1;
}

void store_unmark_all(node_store *store) {
    unmark_pool(&store->nodes);
    unmark_pool(&store->leaves);
}

void store_mark(node_store *store, uint32_t number, int level, bool with_results) {
    pool *items = level == LEAF_LEVEL ? &store->leaves : &store->nodes;
    bool is_new = !is_marked(items, number);
    items->marks[number / 64] |= UINT64_C(1) << number % 64;
    if (is_new && level > LEAF_LEVEL) {
        const node *parent = node_at(store, number);
        for (int n = 0; n < 4; n++) {
            store_mark(store, parent->children[n], level - 1, with_results);
        }
        store_mark(store, with_results ? parent->result : 0, level - 1, with_results);
    }
}

static void count_pool_marks(pool *items) {
    items->marks_before[0] = 0;
    for (size_t n = 0; n < words_in_use(items); n++) {
        items->marks_before[n + 1] = items->marks_before[n] + (uint32_t)__builtin_popcountll(items->marks[n]);
    }
}

void store_count_marks(node_store *store) {
    count_pool_marks(&store->nodes);
    count_pool_marks(&store->leaves);
}

uint32_t pool_marked(const pool *items) { return items->marks_before[words_in_use(items)]; }

static uint32_t rank_of(const pool *items, uint32_t number) {
    return items->marks_before[number / 64] +
           (uint32_t)__builtin_popcountll(items->marks[number / 64] & low_bits(number % 64));
}

uint32_t store_new_number(const node_store *store, uint32_t number) { return rank_of(&store->nodes, number); }

static void move_node(node_store *target, const node_store *source, uint32_t from, uint32_t to) {
    node moved = *node_at(source, from);
    const pool *below = moved.level == LEAF_LEVEL + 1 ? &source->leaves : &source->nodes;
    for (int n = 0; n < 4; n++) {
        moved.children[n] = rank_of(below, moved.children[n]);
    }
    bool result_kept = is_marked(below, moved.result);
    moved.result = result_kept ? rank_of(below, moved.result) : 0;
    moved.result_step = result_kept ? moved.result_step : 0;
    *node_at(target, to) = moved;
}

static void move_leaf(node_store *target, const node_store *source, uint32_t from, uint32_t to) {
    *leaf_at(target, to) = *leaf_at(source, from);
}

static uint32_t move_marked(node_store *target, const node_store *source, const pool *items,
                            void (*move)(node_store *, const node_store *, uint32_t, uint32_t)) {
    uint32_t count = 0;
    for (size_t n = 0; n < words_in_use(items); n++) {
        for (uint64_t marks = items->marks[n]; marks != 0; marks &= marks - 1) {
            move(target, source, (uint32_t)(64 * n) + (uint32_t)__builtin_ctzll(marks), count++);
        }
    }
    return count;
}

static void restart_index(pool *items, uint32_t count) {
    if (items->indexed > 1) {
        memset(items->slots, 0, pool_slot_count(items) * sizeof *items->slots);
    }
    items->count = count;
    items->indexed = 1;
}

void store_keep_marked(node_store *target, const node_store *source) {
    uint32_t nodes = move_marked(target, source, &source->nodes, move_node);
    uint32_t leaves = move_marked(target, source, &source->leaves, move_leaf);
    restart_index(&target->nodes, nodes);
    restart_index(&target->leaves, leaves);
}
