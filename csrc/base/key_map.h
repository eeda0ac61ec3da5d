// A growing table from small keys to numbers: the memory of one walk over a tree whose parts are shared.
#ifndef CSRC_BASE_KEY_MAP_H_
#define CSRC_BASE_KEY_MAP_H_

#include "base/memory.h"

typedef struct {
    uint64_t first;
    uint64_t second;
    uint32_t kind;
    uint32_t value;  // never 0
} key_entry;

// Start it zeroed, but for the allocator.
typedef struct {
    const life_allocator *allocator;
    key_entry *entries;
    size_t count;
    size_t capacity;
    bool failed;  // whether something was left out for want of memory
} key_map;

uint32_t key_map_get(const key_map *map, key_entry key);  // 0 if it is not there
void key_map_put(key_map *map, key_entry key, uint32_t value);
void key_map_empty(key_map *map);  // and keeps its memory
void key_map_free(key_map *map);

#endif  // CSRC_BASE_KEY_MAP_H_
