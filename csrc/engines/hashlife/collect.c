// Garbage collection for the node store: mark, then slide the marked squares down. A square's new number is
// the count of marked squares below its old one, so no forwarding addresses are needed.
#include <string.h>

#include "engines/hashlife/store.h"

static size_t words_in_use(const pool *items) { return items->count / 64 + 1; }

static bool is_marked(const pool *items, uint32_t number) {
    return items->mark_bits[number / 64] >> number % 64 & 1;
}

static void unmark_pool(pool *items) {
    memset(items->mark_bits, 0, mark_words(items->capacity) * sizeof *items->mark_bits);
    items->mark_bits[0] = 1;
}

void store_abandon_marking(node_store *store) {
    store->marking_was_lost |= store->marking != MARKING_NONE;
    store->marking = MARKING_NONE;
}

void store_begin_marking(node_store *store, marking_kind kind) {
    unmark_pool(&store->nodes);
    unmark_pool(&store->leaves);
    store->marking = kind;
}

static bool mark_below(node_store *store, const node *parent, run *progress) {
    bool goes_on = true;
    for (int n = 0; goes_on && n < 4; n++) {
        goes_on = store_mark(store, parent->children[n], node_level(parent) - 1, progress);
    }
    uint32_t result = store->marking == MARKING_RESULTS_TOO ? parent->result : 0;
    return goes_on && store_mark(store, result, node_level(parent) - 1, progress);
}

// A square is marked only after all below it, so marking it again after a stop skips just what was finished.
bool store_mark(node_store *store, uint32_t number, int level, run *progress) {
    pool *items = level == store->leaf_level ? &store->leaves : &store->nodes;
    bool goes_on = true;
    if (!is_marked(items, number)) {
        goes_on = level == store->leaf_level || mark_below(store, node_at(store, number), progress);
        items->mark_bits[number / 64] |= (uint64_t)goes_on << number % 64;
        goes_on = goes_on && (progress == NULL || run_goes_on(progress, NANOSECONDS_PER_MARK));
    }
    return goes_on;
}

static void count_marked(pool *items) {
    items->marked_before[0] = 0;
    for (size_t n = 0; n < words_in_use(items); n++) {
        items->marked_before[n + 1] =
            items->marked_before[n] + (uint32_t)__builtin_popcountll(items->mark_bits[n]);
    }
}

void store_end_marking(node_store *store) {
    count_marked(&store->nodes);
    count_marked(&store->leaves);
}

uint32_t pool_marked(const pool *items) { return items->marked_before[words_in_use(items)]; }

static uint32_t rank_of(const pool *items, uint32_t number) {
    return items->marked_before[number / 64] +
           (uint32_t)__builtin_popcountll(items->mark_bits[number / 64] & low_bits(number % 64));
}

uint32_t store_new_number(const node_store *store, uint32_t number) { return rank_of(&store->nodes, number); }

static void move_node(node_store *target, const node_store *source, uint32_t from, uint32_t to) {
    node moved = *node_at(source, from);
    const pool *below = node_level(&moved) == source->leaf_level + 1 ? &source->leaves : &source->nodes;
    for (int n = 0; n < 4; n++) {
        moved.children[n] = rank_of(below, moved.children[n]);
    }
    bool result_kept = is_marked(below, moved.result);
    node_set_result(&moved, result_kept ? rank_of(below, moved.result) : 0,
                    result_kept ? node_key(&moved) : 0);
    *node_at(target, to) = moved;
}

static void move_leaf(node_store *target, const node_store *source, uint32_t from, uint32_t to) {
    *leaf_at(target, to) = *leaf_at(source, from);
}

static uint32_t move_marked(node_store *target, const node_store *source, const pool *items,
                            void (*move_one)(node_store *, const node_store *, uint32_t, uint32_t)) {
    uint32_t count = 0;
    for (size_t n = 0; n < words_in_use(items); n++) {
        for (uint64_t rest = items->mark_bits[n]; rest != 0; rest &= rest - 1) {
            move_one(target, source, (uint32_t)(64 * n) + (uint32_t)__builtin_ctzll(rest), count++);
        }
    }
    return count;
}

static void restart_index(pool *items, uint32_t count) {
    items->count = count;
    items->cleared = 0;
    items->indexed = 1;
}

void store_keep_marked(node_store *target, const node_store *source) {
    uint32_t nodes = move_marked(target, source, &source->nodes, move_node);
    uint32_t leaves = move_marked(target, source, &source->leaves, move_leaf);
    restart_index(&target->nodes, nodes);
    restart_index(&target->leaves, leaves);
    target->marking = MARKING_NONE;
    target->marking_was_lost = false;
}

void store_empty(node_store *store) {
    store_begin_marking(store, MARKING_CELLS);
    store_end_marking(store);
    store_keep_marked(store, store);
}
