#include "base/key_map.h"

#include <string.h>

enum { LEAST_CAPACITY = 64 };

static key_entry *entry_for(const key_map *map, key_entry key) {
    uint64_t mixed = (key.first ^ key.first >> 31) * 0x9e3779b97f4a7c15 + key.second * 0xc2b2ae3d27d4eb4f;
    mixed = ((mixed ^ mixed >> 32) + key.kind) * 0xd6e8feb86659fd93;
    size_t at = (size_t)(mixed >> 32) & (map->capacity - 1);
    const key_entry *entries = map->entries;
    while (entries[at].value != 0 && (entries[at].first != key.first || entries[at].second != key.second ||
                                      entries[at].kind != key.kind)) {
        at = (at + 1) & (map->capacity - 1);
    }
    return &map->entries[at];
}

uint32_t key_map_get(const key_map *map, key_entry key) {
    return map->capacity > 0 ? entry_for(map, key)->value : 0;
}

void key_map_empty(key_map *map) {
    if (map->capacity > 0) {
        memset(map->entries, 0, map->capacity * sizeof *map->entries);
    }
    map->count = 0;
    map->failed = false;
}

void key_map_free(key_map *map) {
    memory_release(map->allocator, map->entries, map->capacity, sizeof *map->entries);
    *map = (key_map){.allocator = map->allocator};
}

static void grow(key_map *map) {
    key_map larger = *map;
    larger.capacity = map->capacity > 0 ? 2 * map->capacity : LEAST_CAPACITY;
    larger.entries = memory_allocate(map->allocator, larger.capacity, sizeof *larger.entries);
    map->failed = larger.entries == NULL;
    if (!map->failed) {
        for (size_t n = 0; n < map->capacity; n++) {
            if (map->entries[n].value != 0) {
                *entry_for(&larger, map->entries[n]) = map->entries[n];
            }
        }
        key_map_free(map);
        *map = larger;
    }
}

void key_map_put(key_map *map, key_entry key, uint32_t value) {
    if (!map->failed && 4 * map->count >= 3 * map->capacity) {
        grow(map);
    }
    if (!map->failed) {
        key.value = value;
        *entry_for(map, key) = key;
        map->count++;
    }
}

keyed_list keyed_list_of(const life_allocator *allocator, size_t item_size) {
    keyed_list empty = {{.allocator = allocator}, list_of(allocator, item_size)};
    return empty;
}

uint32_t keyed_list_add(keyed_list *table, key_entry key, const void *item) {
    size_t count = table->items.count;
    table->numbers.failed |= !list_append(&table->items, item, 1);
    key_map_put(&table->numbers, key, (uint32_t)count + 1);
    table->items.count = table->numbers.failed ? count : count + 1;
    return table->numbers.failed ? 0 : (uint32_t)count + 1;
}

void keyed_list_free(keyed_list *table) {
    key_map_free(&table->numbers);
    list_free(&table->items);
}
