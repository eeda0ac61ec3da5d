#include "engines/hashlife/store.h"

#include <string.h>

#include "base/integer.h"

enum {
    LEAST_CAPACITY = 256,
    MOST_CAPACITY = 1 << 30,
    QUICK_GROWTH_BELOW = 1 << 16,
    INDEX_BYTES_PER_ITEM = 7,
    INDEXED_AT_ONCE = 32,
    CLEARED_AT_ONCE = 1024,
};

static uint64_t mix(uint64_t value) {
    uint64_t product = value * 0xd6e8feb86659fd93;
    return product ^ product >> 32;
}

static uint64_t hash_node(int level, const uint32_t children[4]) {
    uint64_t north = children[0] | (uint64_t)children[1] << 32;
    uint64_t south = children[2] | (uint64_t)children[3] << 32;
    return mix(mix(north + (uint64_t)level) * 0x9e3779b97f4a7c15 + mix(south));
}

static uint64_t hash_leaf(const leaf *cells) {
    uint64_t words[LEAF_SIDE / 2];
    uint64_t sums[4] = {0};
    memcpy(words, cells, sizeof words);
    for (int n = 0; n < LEAF_SIDE / 2; n++) {
        sums[n % 4] = mix(sums[n % 4] + (words[n] ^ words[n] >> 29));
    }
    return mix(mix(sums[0] + 3 * sums[1]) + 5 * sums[2] + 7 * sums[3]);
}

static size_t first_slot(const pool *items, uint64_t hash) {
    return (size_t)((hash >> 32) * pool_slot_count(items) >> 32);
}

static size_t next_slot(const pool *items, size_t at) { return at + 1 < pool_slot_count(items) ? at + 1 : 0; }

static uint32_t tag_of(const pool *items, uint64_t hash) { return (uint32_t)hash & ~items->number_mask; }

// From `at` on, the first slot that is empty or has the hash's tag.
static size_t likely_slot(const pool *items, uint64_t hash, size_t at) {
    while (items->slots[at] != 0 && (items->slots[at] & ~items->number_mask) != tag_of(items, hash)) {
        at = next_slot(items, at);
    }
    return at;
}

static uint32_t number_in(const pool *items, size_t at) { return items->slots[at] & items->number_mask; }

// Gives an empty slot the next number, or halts.
static uint32_t claim(node_store *store, pool *items, uint64_t hash, size_t at) {
    uint32_t number = 0;
    if (items->count < items->capacity) {
        number = items->count++;
        items->indexed++;
        items->slots[at] = number | tag_of(items, hash);
    } else if (store->halt == HALT_NONE) {
        store->halt = HALT_FULL;
    }
    return number;
}

uint32_t store_leaf(node_store *store, const leaf *cells) {
    if (leaf_is_empty(cells)) {
        return 0;
    }
    pool *leaves = &store->leaves;
    uint64_t hash = hash_leaf(cells);
    size_t at = likely_slot(leaves, hash, first_slot(leaves, hash));
    while (leaves->slots[at] != 0 &&
           memcmp(leaf_at(store, number_in(leaves, at)), cells, sizeof *cells) != 0) {
        at = likely_slot(leaves, hash, next_slot(leaves, at));
    }
    uint32_t number = number_in(leaves, at);
    if (number == 0) {
        number = claim(store, leaves, hash, at);
        if (number != 0) {
            *leaf_at(store, number) = *cells;
        }
    }
    return number;
}

static bool node_is(const node *candidate, int level, const uint32_t children[4]) {
    return memcmp(candidate->children, children, sizeof candidate->children) == 0 &&
           candidate->level == level;
}

static inline uint32_t join_hashed(node_store *store, int level, const uint32_t children[4], uint64_t hash) {
    if ((children[0] | children[1] | children[2] | children[3]) == 0) {
        return 0;
    }
    pool *nodes = &store->nodes;
    size_t at = likely_slot(nodes, hash, first_slot(nodes, hash));
    while (nodes->slots[at] != 0 && !node_is(node_at(store, number_in(nodes, at)), level, children)) {
        at = likely_slot(nodes, hash, next_slot(nodes, at));
    }
    uint32_t number = number_in(nodes, at);
    if (number == 0) {
        number = claim(store, nodes, hash, at);
        if (number != 0) {
            *node_at(store, number) = (node){.children = {children[0], children[1], children[2], children[3]},
                                             .level = (uint16_t)level};
        }
    }
    return number;
}

uint32_t store_join(node_store *store, int level, const uint32_t children[4]) {
    return join_hashed(store, level, children, hash_node(level, children));
}

void store_join_all(node_store *store, int level, uint32_t children[][4], int count, uint32_t *numbers) {
    const pool *nodes = &store->nodes;
    uint64_t hashes[MOST_JOINED] = {0};
    for (int n = 0; n < count; n++) {
        hashes[n] = hash_node(level, children[n]);
        __builtin_prefetch(node_at(store, number_in(nodes, first_slot(nodes, hashes[n]))));
    }
    for (int n = 0; n < count; n++) {
        numbers[n] = join_hashed(store, level, children[n], hashes[n]);
    }
}

double store_population(node_store *store, uint32_t number, int level) {
    if (level == store->leaf_level) {
        return (double)store->kind->population(store->context->kernel, leaf_at(store, number));
    }
    node *parent = node_at(store, number);
    if (number != 0 && parent->traffic <= 0) {
        parent->population = 0;
        for (int n = 0; n < 4; n++) {
            parent->population += store_population(store, parent->children[n], level - 1);
        }
    }
    return parent->population;
}

// ---- Room ----

// In 32-bit words: the slots, then the marks, then their running counts.
static size_t index_words(size_t capacity) { return slots_for(capacity) + 3 * mark_words(capacity) + 1; }

static bool resize_pool(node_store *store, pool *items, uint32_t capacity) {
    const life_allocator *allocator = &store->context->allocator;
    uint32_t *index = memory_allocate(allocator, index_words(capacity), sizeof *index);
    void *resized = index != NULL
                        ? memory_resize(allocator, items->items, items->capacity, capacity, items->item_size)
                        : NULL;
    if (resized != NULL) {
        memory_release(allocator, items->slots, index_words(items->capacity), sizeof *index);
        store->marking = MARKING_NONE;
        items->items = resized;
        items->capacity = capacity;
        items->cleared = 0;
        items->indexed = 1;
        items->slots = index;
        items->number_mask = UINT32_MAX >> __builtin_clz(capacity - 1);
        items->marks = (void *)(index + pool_slot_count(items));
        items->marks_before = (void *)(items->marks + mark_words(capacity));
    } else {
        memory_release(allocator, index, index_words(capacity), sizeof *index);
    }
    return resized != NULL;
}

bool store_open(node_store *store, const engine_context *context, uint32_t nodes, uint32_t leaves) {
    const leaf_kind *kind = rule_needs_bytes(&context->rule.definition) ? &byte_leaves : &bit_leaves;
    *store = (node_store){.context = context,
                          .kind = kind,
                          .leaf_level = kind->level,
                          .nodes = {.item_size = sizeof(node), .count = 1},
                          .leaves = {.item_size = sizeof(leaf), .count = 1}};
    return resize_pool(store, &store->nodes, nodes + 4 * LEAST_CAPACITY) &&
           resize_pool(store, &store->leaves, leaves + LEAST_CAPACITY);
}

static void free_pool(const pool *items, const life_allocator *allocator) {
    memory_release(allocator, items->items, items->capacity, items->item_size);
    memory_release(allocator, items->slots, index_words(items->capacity), sizeof *items->slots);
}

void store_close(node_store *store) {
    free_pool(&store->nodes, &store->context->allocator);
    free_pool(&store->leaves, &store->context->allocator);
}

// A pool takes only part of what is left, for the sake of the other, and an eighth of the cap is never taken:
// counting and saving need memory too.
static bool grow_pool(node_store *store, pool *items) {
    const engine_context *context = store->context;
    size_t usable = context->budget.limit - context->budget.limit / 8;
    size_t spare = usable > context->budget.used ? (usable - context->budget.used) / 3 * 2 : 0;
    int64_t affordable = (int64_t)(spare / (items->item_size + INDEX_BYTES_PER_ITEM));
    int64_t wanted = items->capacity < QUICK_GROWTH_BELOW ? 3 * items->capacity : items->capacity;
    int64_t added = min_i64(min_i64(wanted, affordable), MOST_CAPACITY - (int64_t)items->capacity);
    return added >= items->capacity / 8 && resize_pool(store, items, items->capacity + (uint32_t)added);
}

bool store_grow(node_store *store) {
    return (store->nodes.count < store->nodes.capacity || grow_pool(store, &store->nodes)) &&
           (store->leaves.count < store->leaves.capacity || grow_pool(store, &store->leaves));
}

static void shrink_pool(node_store *store, pool *items) {
    uint32_t enough = items->count + items->count / 4 + LEAST_CAPACITY;
    if (enough < items->capacity) {
        resize_pool(store, items, enough);
    }
}

void store_shrink(node_store *store) {
    shrink_pool(store, &store->nodes);
    shrink_pool(store, &store->leaves);
}

static void index_some(const node_store *store, pool *items) {
    uint64_t hashes[INDEXED_AT_ONCE] = {0};
    uint32_t first = items->indexed;
    uint32_t count = (uint32_t)min_i64(items->count - first, INDEXED_AT_ONCE);
    for (uint32_t n = 0; n < count; n++) {
        hashes[n] = items == &store->leaves
                        ? hash_leaf(leaf_at(store, first + n))
                        : hash_node(node_at(store, first + n)->level, node_at(store, first + n)->children);
        __builtin_prefetch(&items->slots[first_slot(items, hashes[n])], 1);
    }
    for (uint32_t n = 0; n < count; n++) {
        size_t at = first_slot(items, hashes[n]);
        while (items->slots[at] != 0) {
            at = next_slot(items, at);
        }
        items->slots[at] = (first + n) | tag_of(items, hashes[n]);
    }
    items->indexed += count;
}

// New slots are empty already, but this brings in their pages one by one, where indexing would want all at
// once.
static void clear_some(pool *items) {
    size_t count = (size_t)min_i64((int64_t)pool_slot_count(items) - items->cleared, CLEARED_AT_ONCE);
    memset(items->slots + items->cleared, 0, count * sizeof *items->slots);
    items->cleared += (uint32_t)count;
}

static bool prepare_some(const node_store *store, pool *items) {
    bool ready = false;
    if (items->cleared < pool_slot_count(items)) {
        clear_some(items);
    } else if (items->indexed < items->count) {
        index_some(store, items);
    } else {
        ready = true;
    }
    return ready;
}

bool store_index_some(node_store *store) {
    return prepare_some(store, &store->nodes) && prepare_some(store, &store->leaves);
}
