// Memoizes short lists of words. The lists go round a ring, so the oldest are forgotten first.
#ifndef CSRC_SEARCH_LIST_CACHE_H_
#define CSRC_SEARCH_LIST_CACHE_H_

#include "base/memory.h"

enum {
    LONGEST_CACHED_LIST = 512,
    // A list that has been found stays whole until so many more have been added.
    LISTS_IN_USE = 4,
    CACHE_MARGIN = 2 * (LISTS_IN_USE + 1) * LONGEST_CACHED_LIST,
    LEAST_CACHE_BITS = 12,
    WORDS_PER_SLOT = 8,
    COUNT_BITS = 10,
};

typedef struct {
    const uint32_t *words;  // NULL if the list is not known
    unsigned count;
} word_list;

typedef struct {
    uint64_t key;    // never 0
    uint64_t place;  // the words that were written before it, and then its count
} cache_slot;

typedef struct {
    int bits;  // of a slot's number
    cache_slot *slots;
    uint32_t *ring;
    uint64_t ring_size;
    uint64_t written;
} list_cache;

static inline size_t list_cache_bytes(int bits) {
    return (sizeof(cache_slot) + WORDS_PER_SLOT * sizeof(uint32_t)) << bits;
}

static inline void list_cache_free(list_cache *cache, const life_allocator *allocator) {
    memory_release(allocator, cache->slots, list_cache_bytes(cache->bits), 1);
    *cache = (list_cache){0};
}

// Forgets everything. Without memory it gives false, and stays as it was.
static inline bool list_cache_resize(list_cache *cache, int bits, const life_allocator *allocator) {
    cache_slot *slots = memory_allocate(allocator, list_cache_bytes(bits), 1);
    if (slots != NULL) {
        list_cache_free(cache, allocator);
        void *ring = slots + ((size_t)1 << bits);
        *cache = (list_cache){bits, slots, ring, .ring_size = (uint64_t)WORDS_PER_SLOT << bits};
    }
    return slots != NULL;
}

static inline cache_slot *slot_for(const list_cache *cache, uint64_t key) {
    return &cache->slots[key * UINT64_C(0x9E3779B97F4A7C15) >> (64 - cache->bits)];
}

static inline word_list list_cache_find(const list_cache *cache, uint64_t key) {
    const cache_slot *slot = slot_for(cache, key);
    uint64_t start = slot->place >> COUNT_BITS;
    bool is_known = slot->key == key && cache->written - start < cache->ring_size - CACHE_MARGIN;
    word_list found = {is_known ? cache->ring + (start & (cache->ring_size - 1)) : NULL,
                       (unsigned)slot->place & ((1u << COUNT_BITS) - 1)};
    return found;
}

// Where to write the next list, before list_cache_add.
static inline uint32_t *list_cache_room(list_cache *cache) {
    uint64_t left = cache->ring_size - (cache->written & (cache->ring_size - 1));
    cache->written += left < LONGEST_CACHED_LIST ? left : 0;
    return cache->ring + (cache->written & (cache->ring_size - 1));
}

static inline word_list list_cache_add(list_cache *cache, uint64_t key, unsigned count) {
    word_list added = {cache->ring + (cache->written & (cache->ring_size - 1)), count};
    *slot_for(cache, key) = (cache_slot){key, cache->written << COUNT_BITS | count};
    cache->written += count;
    return added;
}

#endif  // CSRC_SEARCH_LIST_CACHE_H_
