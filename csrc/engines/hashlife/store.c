#include "engines/hashlife/store.h"

#include <string.h>

#include "cells/byte_map.h"
#include "kernels/prefetch.h"

enum {
    LEAST_CAPACITY = 256,
    MOST_CAPACITY = 1 << 30,
    QUICK_GROWTH_BELOW = 1 << 16,
    INDEX_BYTES_PER_ITEM = 9,
    NUMBERS_PER_RUN = 512,
    WRITTEN_AHEAD = 24,
    PAGES_AHEAD_WHEN_IDLE = 3,
    INDEXED_AT_ONCE = 32,
    CLEARED_AT_ONCE = 128,
    SHARED_PIECE = 512,  // times as much, for each thread
};

// ---- Buckets ----

// A bucket of the hash table has the numbers of a few squares, and ten bits of each one's hash. All
// those tags are compared at once, without a branch, so a search nearly always goes straight to the right
// square.
enum { BUCKET_SLOTS = 6, TAG_BITS = 10, ALL_TAG_BITS = BUCKET_SLOTS * TAG_BITS };

static const uint64_t BUCKET_LOCK = UINT64_C(1) << 63;

struct bucket {
    _Atomic uint64_t tags;  // and above them, how many slots are filled, and the lock
    _Atomic uint32_t numbers[BUCKET_SLOTS];
};

static inline uint64_t tag_of(uint64_t hash) { return (uint32_t)hash >> (32 - TAG_BITS); }
static inline int slots_filled(uint64_t tags) { return (int)((tags & ~BUCKET_LOCK) >> ALL_TAG_BITS); }

static inline uint64_t bucket_tags(const bucket *slots) {
    return atomic_load_explicit(&slots->tags, memory_order_acquire);
}

// Has the top bit of each tag that is the hash's, and perhaps of others after the first.
static inline uint64_t tags_matching(uint64_t tags, uint64_t hash) {
    const uint64_t ones = ((UINT64_C(1) << ALL_TAG_BITS) - 1) / ((1 << TAG_BITS) - 1);
    uint64_t differences = tags ^ tag_of(hash) * ones;
    return (differences - ones) & ~differences & ones << (TAG_BITS - 1);
}

// The number in the first slot that matches; 0 if there is none.
static inline uint32_t bucket_first(const bucket *slots, uint64_t matches) {
    unsigned bit = (unsigned)__builtin_ctzll(matches | UINT64_C(1) << (ALL_TAG_BITS - 1));
    unsigned slot = bit * 3 >> 5;  // for a tag's top bit, this is bit / TAG_BITS
    return atomic_load_explicit(&slots->numbers[slot], memory_order_acquire) & -(uint32_t)(matches != 0);
}

// False if another thread has changed the bucket since it had these tags, or is doing so.
static inline bool bucket_add(bucket *slots, uint64_t tags, uint64_t hash, uint32_t number, bool is_shared) {
    uint64_t unlocked = tags & ~BUCKET_LOCK;
    bool is_ours = !is_shared || atomic_compare_exchange_strong(&slots->tags, &unlocked, tags | BUCKET_LOCK);
    if (is_ours) {
        int slot = slots_filled(unlocked);
        uint64_t added = tag_of(hash) << slot * TAG_BITS | UINT64_C(1) << ALL_TAG_BITS;
        atomic_store_explicit(&slots->numbers[slot], number, memory_order_release);
        atomic_store_explicit(&slots->tags, unlocked + added, memory_order_release);
    } else if (unlocked & BUCKET_LOCK) {
        system_yield();
    }
    return is_ours;
}

// ---- Hash-consing ----

static uint64_t mix(uint64_t value) {
    uint64_t product = value * 0xd6e8feb86659fd93;
    return product ^ product >> 32;
}

static uint64_t hash_node(const uint32_t children[4]) {
    uint64_t north = children[0] | (uint64_t)children[1] << 32;
    uint64_t south = children[2] | (uint64_t)children[3] << 32;
    return mix(north * 0x9e3779b97f4a7c15 + (south ^ south >> 29));
}

// The NH hash of UMAC, which compilers turn into vector instructions. Any random keys will do.
static uint64_t hash_leaf(const leaf *cells) {
    static const uint32_t KEYS[LEAF_SIDE] = {
        0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
        0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
        0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
        0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967};
    uint64_t sum = 0;
    for (int n = 0, k = LEAF_SIDE / 2; k < LEAF_SIDE; n++, k++) {
        sum += (uint64_t)(cells->rows[n] + KEYS[n]) * (uint32_t)(cells->rows[k] + KEYS[k]);
    }
    return mix(sum ^ sum >> 32);
}

static bucket *first_bucket(const pool *items, uint64_t hash) {
    return &items->buckets[(hash >> 32) * items->bucket_count >> 32];
}

// The other in its cache line.
static inline const bucket *twin_of(const bucket *slots) {
    return (uintptr_t)slots & sizeof *slots ? slots - 1 : slots + 1;
}

// A bucket that is full spills into its twin, and the two into the next line's.
static inline bucket *next_bucket(const pool *items, const bucket *slots, int tried) {
    size_t twin = (size_t)(twin_of(slots) - items->buckets);
    size_t next = tried % 2 != 0 ? twin : twin + 2;
    return items->buckets + (next < items->bucket_count ? next : next % 2);
}

// Threads that met a fresh huge page together would each have the system clear one. So they are brought in
// one at a time, so many pages ahead of those in use.
static bool lacks_pages(const pool *items, int64_t ahead) {
    int64_t per_page = (int64_t)(HUGE_PAGE / items->item_size);
    int64_t wanted = items->count + min_i64(ahead * per_page, items->count / 2);
    return items->source != NULL && items->source->paged_in < min_i64(wanted, items->source->end);
}

static void bring_in_page(const pool *items) {
    uint32_t per_page = (uint32_t)(HUGE_PAGE / items->item_size);
    int64_t first = min_i64(atomic_fetch_add(&items->source->paged_in, per_page), items->source->end);
    size_t count = (size_t)min_i64(per_page, items->source->end - first);
    system_bring_in((char *)items->items + (size_t)first * items->item_size, count * items->item_size);
}

// Whether the pool has a number to spare, once a thread's copy has asked for a new run of them.
static bool has_room(pool *items) {
    if (items->count == items->capacity && items->source != NULL) {
        uint32_t end = items->source->end;
        items->count = (uint32_t)min_i64(atomic_fetch_add(&items->source->next, NUMBERS_PER_RUN), end);
        items->capacity = (uint32_t)min_i64(items->count + NUMBERS_PER_RUN, end);
        items->source = items->count < end ? items->source : NULL;
        if (items->source != NULL && lacks_pages(items, items->source->threads / 2)) {
            bring_in_page(items);
        }
    }
    return items->count < items->capacity;
}

typedef bool (*item_test)(const void *item, const void *wanted);

static inline bool same_leaf(const void *item, const void *wanted) {
    uint32_t differences = 0;
    for (int n = 0; n < LEAF_SIDE; n++) {
        differences |= ((const leaf *)item)->rows[n] ^ ((const leaf *)wanted)->rows[n];
    }
    return differences == 0;
}

static inline bool is_node_of(const node *candidate, int level, const uint32_t children[4]) {
    uint64_t ours[2];
    uint64_t theirs[2];
    memcpy(ours, children, sizeof ours);
    memcpy(theirs, candidate->children, sizeof theirs);
    return ((ours[0] ^ theirs[0]) | (ours[1] ^ theirs[1]) | (uint32_t)(candidate->level ^ level)) == 0;
}

static inline bool same_node(const void *item, const void *wanted) {
    return is_node_of(item, ((const node *)wanted)->level, ((const node *)wanted)->children);
}

// The number of the same item. If there is none, this one is added, or the store halts.
ALWAYS_INLINE uint32_t find_or_add(node_store *store, pool *items, uint64_t hash, const void *item,
                                   size_t item_size, item_test is_same) {
    char *all = items->items;
    bucket *slots = first_bucket(items, hash);
    uint32_t number = 0;
    bool fits = true;
    int tried = 0;
    while (number == 0 && fits) {
        uint64_t tags = bucket_tags(slots);
        for (uint64_t rest = tags_matching(tags, hash); number == 0 && rest != 0; rest &= rest - 1) {
            uint32_t candidate = bucket_first(slots, rest);
            number = is_same(all + candidate * item_size, item) ? candidate : 0;
        }
        if (number != 0 || slots_filled(tags) == BUCKET_SLOTS) {
            slots = next_bucket(items, slots, ++tried);
        } else if (items->count < items->capacity || has_room(items)) {
            memcpy(all + items->count * item_size, item, item_size);
            prefetch_to_write(all + min_i64(items->count + WRITTEN_AHEAD, items->capacity) * item_size);
            number = bucket_add(slots, tags, hash, items->count, store->is_shared) ? items->count++ : 0;
            items->indexed = items->count;
        } else {
            fits = false;
            store->halt = store->halt == HALT_NONE ? HALT_FULL : store->halt;
        }
    }
    return number;
}

static uint32_t leaf_hashed(node_store *store, const leaf *cells, uint64_t hash) {
    return find_or_add(store, &store->leaves, hash, cells, sizeof(leaf), same_leaf);
}

uint32_t store_leaf(node_store *store, const leaf *cells) {
    return leaf_is_empty(cells) ? 0 : leaf_hashed(store, cells, hash_leaf(cells));
}

ALWAYS_INLINE uint32_t join_hashed(node_store *store, int level, const uint32_t children[4], uint64_t hash) {
    node wanted = {.children = {children[0], children[1], children[2], children[3]},
                   .level = (uint16_t)level};
    return find_or_add(store, &store->nodes, hash, &wanted, sizeof(node), same_node);
}

uint32_t store_join(node_store *store, int level, const uint32_t children[4]) {
    bool is_empty = (children[0] | children[1] | children[2] | children[3]) == 0;
    return is_empty ? 0 : join_hashed(store, level, children, hash_node(children));
}

// The first item whose tag matches, or 0.
static inline uint32_t guess(const bucket *slots, uint64_t hash) {
    uint64_t tags = bucket_tags(slots);
    uint64_t matches = tags_matching(tags, hash);
    if (__builtin_expect((matches == 0) & (tags >> ALL_TAG_BITS == BUCKET_SLOTS), 0)) {
        slots = twin_of(slots);
        matches = tags_matching(bucket_tags(slots), hash);
    }
    return bucket_first(slots, matches);
}

void store_fetch_buckets(const node_store *store, join_request *joins, const join_request *end) {
    const pool nodes = store->nodes;  // which the compiler can keep in registers
    for (join_request *join = joins; join < end; join++) {
        join->hash = hash_node(join->children);
        join->slots = first_bucket(&nodes, join->hash);
        __builtin_prefetch(join->slots);
    }
}

void store_fetch_nodes(const node_store *store, const join_request *joins, const join_request *end) {
    const node *all = store->nodes.items;
    for (const join_request *join = joins; join < end; join++) {
        uint32_t number = guess(join->slots, join->hash);
        *join->number = number;
        __builtin_prefetch(all + number);
    }
}

// The loops over all the squares have no branch to mispredict, and only a wrong guess is searched for.
void store_join_fetched(node_store *store, const join_request *joins, const join_request *end) {
    const node *all = store->nodes.items;
    const join_request *wrong[MOST_JOINED];
    size_t count = 0;
    for (const join_request *join = joins; join < end; join++) {
        wrong[count] = join;
        count += !is_node_of(all + *join->number, join->level, join->children);
    }
    for (size_t n = 0; store->is_shared && n < count; n++) {
        prefetch_to_write(wrong[n]->slots);
    }
    for (size_t n = 0; n < count; n++) {
        *wrong[n]->number = join_hashed(store, wrong[n]->level, wrong[n]->children, wrong[n]->hash);
    }
}

void store_fetch_leaf_bucket(const node_store *store, leaf_request *wanted) {
    wanted->hash = hash_leaf(&wanted->cells);
    __builtin_prefetch(first_bucket(&store->leaves, wanted->hash));
}

void store_fetch_leaf(const node_store *store, const leaf_request *wanted) {
    leaf_prefetch(leaf_at(store, guess(first_bucket(&store->leaves, wanted->hash), wanted->hash)));
}

uint32_t store_fetched_leaf(node_store *store, const leaf_request *wanted) {
    return leaf_is_empty(&wanted->cells) ? 0 : leaf_hashed(store, &wanted->cells, wanted->hash);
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

// A full pool fills two thirds of its slots.
static uint32_t buckets_for(size_t capacity) { return 2 * (uint32_t)(capacity * 3 / 4 / BUCKET_SLOTS + 1); }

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
    size_t limit = budget_limit(&context->budget);
    size_t usable = limit - limit / 8;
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

// ---- Indexing ----

// Part of a pool's buckets to empty, or else of its items to list in them, in pieces of one size.
typedef struct {
    pool *items;
    bool is_clearing;
    bool is_shared;
    int64_t first;
    int64_t end;
    int64_t piece;
} indexing;

static void index_item(const indexing *work, uint64_t hash, uint32_t number) {
    bucket *slots = first_bucket(work->items, hash);
    int tried = 0;
    for (bool is_added = false; !is_added;) {
        uint64_t tags = bucket_tags(slots);
        if (slots_filled(tags) == BUCKET_SLOTS) {
            slots = next_bucket(work->items, slots, ++tried);
        } else {
            is_added = bucket_add(slots, tags, hash, number, work->is_shared);
        }
    }
}

// The numbers that a thread took and did not use are empty squares, and are left out.
static void index_few(const indexing *work, uint32_t first, int64_t count) {
    const pool *items = work->items;
    const leaf *leaves = items->items;
    const node *nodes = items->items;
    bool has_leaves = items->item_size == sizeof(leaf);
    uint64_t hashes[INDEXED_AT_ONCE] = {0};
    for (uint32_t n = 0; n < count; n++) {
        hashes[n] = has_leaves ? hash_leaf(&leaves[first + n]) : hash_node(nodes[first + n].children);
        prefetch_to_write(first_bucket(items, hashes[n]));
    }
    for (uint32_t n = 0; n < count; n++) {
        if (has_leaves ? !leaf_is_empty(&leaves[first + n]) : nodes[first + n].level != 0) {
            index_item(work, hashes[n], first + n);
        }
    }
}

// New buckets are empty already, but clearing brings in their pages one by one, where indexing would want all
// at once.
static void index_piece(void *context, int64_t index) {
    const indexing *work = context;
    int64_t first = min_i64(work->first + index * work->piece, work->end);
    int64_t end = min_i64(first + work->piece, work->end);
    if (work->is_clearing) {
        memset(work->items->buckets + first, 0, (size_t)(end - first) * sizeof(bucket));
    }
    for (; !work->is_clearing && first < end; first += INDEXED_AT_ONCE) {
        index_few(work, (uint32_t)first, min_i64(end - first, INDEXED_AT_ONCE));
    }
}

static bool index_some(pool *items, worker_pool *threads) {
    if (items->cleared == items->bucket_count && items->indexed == items->count) {
        return true;
    }
    bool is_clearing = items->cleared < items->bucket_count;
    uint32_t *done = is_clearing ? &items->cleared : &items->indexed;
    int64_t pieces = threads != NULL ? threads->helpers.count + 1 : 1;
    int64_t piece = (is_clearing ? CLEARED_AT_ONCE : INDEXED_AT_ONCE) * (pieces > 1 ? SHARED_PIECE : 1);
    int64_t end = min_i64(*done + pieces * piece, is_clearing ? items->bucket_count : items->count);
    indexing work = {items, is_clearing, pieces > 1, *done, end, piece};
    if (work.is_shared) {
        pool_for(threads, pieces, index_piece, &work);
    } else {
        index_piece(&work, 0);
    }
    *done = (uint32_t)end;
    return false;
}

bool store_index_some(node_store *store, worker_pool *threads) {
    return index_some(&store->nodes, threads) && index_some(&store->leaves, threads);
}

// ---- Threads' copies ----

static void share_numbers(const pool *items, int threads, shared_numbers *source) {
    uint32_t paged_in = (uint32_t)round_up_size(items->count, HUGE_PAGE / items->item_size);
    *source = (shared_numbers){items->count, paged_in, items->capacity, threads};
}

void store_share(const node_store *store, int threads, shared_numbers sources[2]) {
    share_numbers(&store->nodes, threads, &sources[0]);
    share_numbers(&store->leaves, threads, &sources[1]);
}

node_store store_copy_for_thread(const node_store *store, shared_numbers sources[2]) {
    node_store copy = *store;
    copy.is_shared = true;
    copy.nodes.capacity = copy.nodes.count;
    copy.nodes.source = &sources[0];
    copy.leaves.capacity = copy.leaves.count;
    copy.leaves.source = &sources[1];
    return copy;
}

// This looks further ahead than has_room does.
static const pool *pool_lacking_pages(const node_store *copy) {
    const pool *items = lacks_pages(&copy->nodes, PAGES_AHEAD_WHEN_IDLE) ? &copy->nodes : &copy->leaves;
    return lacks_pages(items, PAGES_AHEAD_WHEN_IDLE) ? items : NULL;
}

bool store_lacks_pages(const node_store *copy) { return pool_lacking_pages(copy) != NULL; }

void store_bring_in_page(const node_store *copy) {
    const pool *items = pool_lacking_pages(copy);
    if (items != NULL) {
        bring_in_page(items);
    }
}

static void take_back_numbers(pool *items, const pool *copy) {
    memset((char *)items->items + copy->count * items->item_size, 0,
           (copy->capacity - copy->count) * items->item_size);
    items->count = (uint32_t)max_i64(items->count, copy->capacity);
    items->indexed = items->count;
}

void store_take_back(node_store *store, const node_store *copy) {
    take_back_numbers(&store->nodes, &copy->nodes);
    take_back_numbers(&store->leaves, &copy->leaves);
}
