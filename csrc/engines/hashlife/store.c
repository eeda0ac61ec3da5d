#include "engines/hashlife/store.h"

#include <stddef.h>
#include <string.h>

#include "cells/byte_map.h"

enum {
    LEAST_CAPACITY = 256,
    MOST_CAPACITY = 1 << 30,
    QUICK_GROWTH_BELOW = 1 << 16,
    INDEX_BYTES_PER_ITEM = 8,
    INDEXED_AT_ONCE = 32,
    CLEARED_AT_ONCE = 128,
    NODE_KEY_SIZE = offsetof(node, result_key),  // its children and its level
};

// ---- Buckets ----

// A bucket of the hash table has the numbers of a few squares, and ten bits of each one's hash. All
// those tags are compared at once, without a branch, so a search nearly always goes straight to the right
// square.
enum { BUCKET_SLOTS = 6, TAG_BITS = 10, ALL_TAG_BITS = BUCKET_SLOTS * TAG_BITS };

struct bucket {
    uint64_t tags;  // and above them, how many slots are filled
    uint32_t numbers[BUCKET_SLOTS];
};

static inline uint64_t tag_of(uint64_t hash) { return hash >> (32 - TAG_BITS) & ((1 << TAG_BITS) - 1); }
static inline int bucket_count(const bucket *slots) { return (int)(slots->tags >> ALL_TAG_BITS); }

// Has the top bit of each tag that is the hash's, and perhaps of others after the first.
static inline uint64_t bucket_matches(const bucket *slots, uint64_t hash) {
    const uint64_t ones = ((UINT64_C(1) << ALL_TAG_BITS) - 1) / ((1 << TAG_BITS) - 1);
    uint64_t differences = slots->tags ^ tag_of(hash) * ones;
    return (differences - ones) & ~differences & ones << (TAG_BITS - 1);
}

// The number in the first slot that matches; 0 if there is none.
static inline uint32_t bucket_first(const bucket *slots, uint64_t matches) {
    unsigned bit = (unsigned)__builtin_ctzll(matches | UINT64_C(1) << (ALL_TAG_BITS - 1));
    return slots->numbers[bit / TAG_BITS] & -(uint32_t)(matches != 0);
}

static inline void bucket_add(bucket *slots, uint64_t hash, uint32_t number) {
    int slot = bucket_count(slots);
    slots->numbers[slot] = number;
    slots->tags += tag_of(hash) << slot * TAG_BITS | UINT64_C(1) << ALL_TAG_BITS;
}

// ---- Hash-consing ----

static uint64_t mix(uint64_t value) {
    uint64_t product = value * 0xd6e8feb86659fd93;
    return product ^ product >> 32;
}

static uint64_t hash_node(const uint32_t children[4]) {
    uint64_t north = children[0] | (uint64_t)children[1] << 32;
    uint64_t south = children[2] | (uint64_t)children[3] << 32;
    return mix(north * 0x9e3779b97f4a7c15 + mix(south));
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

static bucket *first_bucket(const pool *items, uint64_t hash) {
    return &items->buckets[(hash >> 32) * items->bucket_count >> 32];
}

static bucket *next_bucket(const pool *items, bucket *slots) {
    return slots + 1 < items->buckets + items->bucket_count ? slots + 1 : items->buckets;
}

static void index_next(pool *items, uint64_t hash) {
    bucket *slots = first_bucket(items, hash);
    while (bucket_count(slots) == BUCKET_SLOTS) {
        slots = next_bucket(items, slots);
    }
    bucket_add(slots, hash, items->indexed++);
}

// The item that starts with the same `key_size` bytes. If there is none, this one is added, or the store
// halts.
static inline uint32_t find_or_add(node_store *store, pool *items, uint64_t hash, const void *item,
                                   size_t item_size, size_t key_size) {
    char *all = items->items;
    uint32_t number = 0;
    bool spills = true;
    for (bucket *slots = first_bucket(items, hash); number == 0 && spills;
         slots = next_bucket(items, slots)) {
        for (uint64_t matches = bucket_matches(slots, hash); number == 0 && matches != 0;
             matches &= matches - 1) {
            uint32_t candidate = bucket_first(slots, matches);
            number = memcmp(all + candidate * item_size, item, key_size) == 0 ? candidate : 0;
        }
        spills = bucket_count(slots) == BUCKET_SLOTS;
    }
    if (number == 0 && items->count < items->capacity) {
        number = items->count++;
        memcpy(all + number * item_size, item, item_size);
        index_next(items, hash);
    } else if (number == 0 && store->halt == HALT_NONE) {
        store->halt = HALT_FULL;
    }
    return number;
}

uint32_t store_leaf(node_store *store, const leaf *cells) {
    return leaf_is_empty(cells)
               ? 0
               : find_or_add(store, &store->leaves, hash_leaf(cells), cells, sizeof *cells, sizeof *cells);
}

static uint32_t join_hashed(node_store *store, int level, const uint32_t children[4], uint64_t hash) {
    node wanted = {.children = {children[0], children[1], children[2], children[3]},
                   .level = (uint16_t)level};
    bool is_empty = (children[0] | children[1] | children[2] | children[3]) == 0;
    return is_empty ? 0 : find_or_add(store, &store->nodes, hash, &wanted, sizeof wanted, NODE_KEY_SIZE);
}

// The first node whose tag matches, or 0, which is nearly always what an empty square gets.
static uint32_t guess_node(const node_store *store, uint64_t hash) {
    const bucket *slots = first_bucket(&store->nodes, hash);
    return bucket_first(slots, bucket_matches(slots, hash));
}

static inline bool is_right(const node_store *store, uint32_t guess, int level, const uint32_t children[4]) {
    const node *candidate = node_at(store, guess);
    uint64_t ours[2];
    uint64_t theirs[2];
    memcpy(ours, children, sizeof ours);
    memcpy(theirs, candidate->children, sizeof theirs);
    uint32_t other_level = (uint32_t)(candidate->level ^ level) & -(uint32_t)(guess != 0);
    return ((ours[0] ^ theirs[0]) | (ours[1] ^ theirs[1]) | other_level) == 0;
}

uint32_t store_join(node_store *store, int level, const uint32_t children[4]) {
    return join_hashed(store, level, children, hash_node(children));
}

// The loops over all the squares have no branch to mispredict, and only a wrong guess is searched for.
void store_join_all(node_store *store, int level, uint32_t children[][4], int count, uint32_t *numbers) {
    const node_store pools = *store;  // which the compiler can keep in registers
    uint64_t hashes[MOST_JOINED];
    int wrong[MOST_JOINED];
    int wrong_count = 0;
    for (int n = 0; n < count; n++) {
        hashes[n] = hash_node(children[n]);
        __builtin_prefetch(first_bucket(&pools.nodes, hashes[n]));
    }
    for (int n = 0; n < count; n++) {
        numbers[n] = guess_node(&pools, hashes[n]);
        __builtin_prefetch(node_at(&pools, numbers[n]));
    }
    for (int n = 0; n < count; n++) {
        wrong[wrong_count] = n;
        wrong_count += !is_right(&pools, numbers[n], level, children[n]);
    }
    for (int n = 0; n < wrong_count; n++) {
        numbers[wrong[n]] = join_hashed(store, level, children[wrong[n]], hashes[wrong[n]]);
    }
}

double store_population(node_store *store, uint32_t number, int level) {
    if (level == store->leaf_level) {
        const leaf *cells = leaf_at(store, number);
        int64_t odd =
            rule_has_marks(store->context->rule) ? count_odd_bytes(cells->states, sizeof cells->states) : 0;
        return (double)store->kind->population(store->context->kernel, cells) + (double)odd * ODD_CELL_SHARE;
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

// A full pool fills three quarters of its slots.
static uint32_t buckets_for(size_t capacity) { return (uint32_t)(capacity * 4 / 3 / BUCKET_SLOTS + 1); }

// The buckets, then the mark bits, then their running counts.
static size_t index_bytes(size_t capacity) {
    return buckets_for(capacity) * sizeof(bucket) + (3 * mark_words(capacity) + 1) * sizeof(uint32_t);
}

static bool resize_pool(node_store *store, pool *items, uint32_t capacity) {
    const life_allocator *allocator = &store->context->allocator;
    bucket *index = memory_allocate(allocator, index_bytes(capacity), 1);
    void *resized = index != NULL
                        ? memory_resize(allocator, items->items, items->capacity, capacity, items->item_size)
                        : NULL;
    if (resized != NULL) {
        memory_release(allocator, items->buckets, index_bytes(items->capacity), 1);
        store->marking = MARKING_NONE;
        items->items = resized;
        items->capacity = capacity;
        items->cleared = 0;
        items->indexed = 1;
        items->buckets = index;
        items->bucket_count = buckets_for(capacity);
        items->mark_bits = (void *)(index + items->bucket_count);
        items->marked_before = (void *)(items->mark_bits + mark_words(capacity));
    } else {
        memory_release(allocator, index, index_bytes(capacity), 1);
    }
    return resized != NULL;
}

bool store_open(node_store *store, const engine_context *context, const leaf_kind *kind, uint32_t nodes,
                uint32_t leaves) {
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
    memory_release(allocator, items->buckets, index_bytes(items->capacity), 1);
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
        hashes[n] = items == &store->leaves ? hash_leaf(leaf_at(store, first + n))
                                            : hash_node(node_at(store, first + n)->children);
        __builtin_prefetch(first_bucket(items, hashes[n]), 1);
    }
    for (uint32_t n = 0; n < count; n++) {
        index_next(items, hashes[n]);
    }
}

// New buckets are empty already, but this brings in their pages one by one, where indexing would want all at
// once.
static void clear_some(pool *items) {
    size_t count = (size_t)min_i64(items->bucket_count - items->cleared, CLEARED_AT_ONCE);
    memset(items->buckets + items->cleared, 0, count * sizeof *items->buckets);
    items->cleared += (uint32_t)count;
}

static bool prepare_some(const node_store *store, pool *items) {
    bool ready = false;
    if (items->cleared < items->bucket_count) {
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
