#include "analysis/species.h"

enum { FIRST_TABLE_SIZE = 64 };

void species_free(const life_allocator *allocator, species *kind) {
    if (kind != NULL) {
        list_free(&kind->cells);
        list_free(&kind->ends);
        list_free(&kind->objects);
        list_free(&kind->code);
        memory_release(allocator, kind, 1, sizeof(species));
    }
}

species_table species_table_of(const life_allocator *allocator) {
    species_table empty = {.slots = list_of(allocator, sizeof(species *))};
    return empty;
}

void species_forget_all(species_table *table) {
    species **slots = table->slots.items;
    for (size_t i = 0; i < table->slots.count; i++) {
        species_free(table->slots.allocator, slots[i]);
    }
    list_free(&table->slots);
    *table = species_table_of(table->slots.allocator);
}

// The slot that holds these cells, or else the empty one where they belong.
static species **slot_for(const list *table, points cells, uint64_t hash) {
    species **slots = table->items;
    size_t mask = table->count - 1;
    size_t i = hash & mask;
    while (slots[i] != NULL && !(slots[i]->hash == hash && points_alike(species_phase(slots[i], 0), cells))) {
        i = (i + 1) & mask;
    }
    return &slots[i];
}

species *species_find(const species_table *table, points cells) {
    return table->count > 0 ? *slot_for(&table->slots, cells, points_hash(cells)) : NULL;
}

static bool make_room(species_table *table) {
    if (2 * table->count < table->slots.count) {
        return true;
    }
    list larger = list_of(table->slots.allocator, sizeof(species *));
    bool fits = list_extend(&larger, table->count > 0 ? 2 * table->slots.count : FIRST_TABLE_SIZE) != NULL;
    if (fits) {
        species **old = table->slots.items;
        for (size_t i = 0; i < table->slots.count; i++) {
            if (old[i] != NULL) {
                *slot_for(&larger, species_phase(old[i], 0), old[i]->hash) = old[i];
            }
        }
        list_free(&table->slots);
        table->slots = larger;
    }
    return fits;
}

species *species_remember(species_table *table, species *kind) {
    if (!make_room(table)) {
        species_free(table->slots.allocator, kind);
        return NULL;
    }
    kind->hash = points_hash(species_phase(kind, 0));
    *slot_for(&table->slots, species_phase(kind, 0), kind->hash) = kind;
    table->count++;
    table->bytes += 2 * sizeof(species) + kind->cells.capacity * sizeof(point);
    return kind;
}
