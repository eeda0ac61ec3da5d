// Hash tables with small keys. Most memoize one walk over a tree whose equal parts are shared.
#ifndef CSRC_BASE_KEY_MAP_H_
#define CSRC_BASE_KEY_MAP_H_

#include "base/list.h"

typedef struct {
    uint64_t first;
    uint64_t second;
    uint32_t kind;
    uint32_t value;  // never 0
} key_entry;

// From keys to numbers. Start it zeroed, but for the allocator.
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

// From keys to items of any size, which are numbered from 1 as they are added.
typedef struct {
    key_map numbers;
    list items;
} keyed_list;

keyed_list keyed_list_of(const life_allocator *allocator, size_t item_size);
// Copies the item, and gives its number. Without memory it gives 0, and sets `numbers.failed`.
uint32_t keyed_list_add(keyed_list *table, key_entry key, const void *item);
void keyed_list_free(keyed_list *table);

// NULL for the number 0. Adding may move the items.
static inline void *keyed_list_at(const keyed_list *table, uint32_t number) {
    return number != 0 ? (char *)table->items.items + (number - 1) * table->items.item_size : NULL;
}

static inline void *keyed_list_find(const keyed_list *table, key_entry key) {
    return keyed_list_at(table, key_map_get(&table->numbers, key));
}

#endif  // CSRC_BASE_KEY_MAP_H_
