#include "engines/hashlife/collect.h"

#include <string.h>

#include "base/run.h"

static size_t words_in_use(const pool *items) { return items->count / 64 + 1; }

static bool is_marked(const pool *items, uint32_t number) {
    return items->marks[number / 64] >> number % 64 & 1;
}

static void unmark_pool(pool *items) {
    memset(items->marks, 0, mark_words(items->capacity) * sizeof *items->marks);
    items->marks[0] = 1;
}

void store_forget_marks(node_store *store) {
    store->marks_were_lost |= store->marking != MARKING_NONE;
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
        goes_on = store_mark(store, parent->children[n], parent->level - 1, progress);
    }
    uint32_t result = store->marking == MARKING_RESULTS_TOO ? parent->result : 0;
    return goes_on && store_mark(store, result, parent->level - 1, progress);
}

// A square is marked only after all below it, so marking it again after a stop skips just what was finished.
bool store_mark(node_store *store, uint32_t number, int level, run *progress) {
    pool *items = level == store->leaf_level ? &store->leaves : &store->nodes;
    bool goes_on = true;
    if (!is_marked(items, number)) {
        goes_on = level == store->leaf_level || mark_below(store, node_at(store, number), progress);
        items->marks[number / 64] |= (uint64_t)goes_on << number % 64;
        goes_on = goes_on && (progress == NULL || run_goes_on(progress, NANOSECONDS_PER_MARK));
    }
    return goes_on;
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
    const pool *below = moved.level == source->leaf_level + 1 ? &source->leaves : &source->nodes;
    for (int n = 0; n < 4; n++) {
        moved.children[n] = rank_of(below, moved.children[n]);
    }
    bool result_kept = is_marked(below, moved.result);
    moved.result = result_kept ? rank_of(below, moved.result) : 0;
    moved.result_key = result_kept ? moved.result_key : 0;
    *node_at(target, to) = moved;
}

static void move_leaf(node_store *target, const node_store *source, uint32_t from, uint32_t to) {
    *leaf_at(target, to) = *leaf_at(source, from);
}

static uint32_t move_marked(node_store *target, const node_store *source, const pool *items,
                            void (*move_one)(node_store *, const node_store *, uint32_t, uint32_t)) {
    uint32_t count = 0;
    for (size_t n = 0; n < words_in_use(items); n++) {
        for (uint64_t marks = items->marks[n]; marks != 0; marks &= marks - 1) {
            move_one(target, source, (uint32_t)(64 * n) + (uint32_t)__builtin_ctzll(marks), count++);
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
    target->marks_were_lost = false;
}

void store_empty(node_store *store) {
    store_begin_marking(store, MARKING_CELLS);
    store_count_marks(store);
    store_keep_marked(store, store);
}
