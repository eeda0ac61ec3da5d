#include "analysis/species.h"

enum { FIRST_TABLE_SIZE = 64 };

static void species_free(const lab *work, species *kind) {
    if (kind != NULL) {
        list_free(&kind->cells);
        list_free(&kind->ends);
        list_free(&kind->objects);
        list_free(&kind->code);
        memory_release(work->allocator, kind, 1, sizeof(species));
    }
}

void species_forget_all(lab *work) {
    species **table = work->species.items;
    for (size_t i = 0; i < work->species.count; i++) {
        species_free(work, table[i]);
    }
    list_free(&work->species);
    work->species_count = 0;
    work->species_bytes = 0;
}

// ---- The table ----

static uint64_t hash_of(points cells) {
    uint64_t hash = 0;
    for (size_t i = 0; i < cells.count; i++) {
        hash = (hash << 23 | hash >> 41) * UINT64_C(0x9e3779b97f4a7c15);
        hash += (uint64_t)(cells.items[i] - cells.items[0]);
    }
    return (hash ^ hash >> 32) * UINT64_C(0x9e3779b97f4a7c15) >> 24;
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

static bool make_room(lab *work) {
    if (2 * work->species_count < work->species.count) {
        return lab_ok(work);
    }
    list table = list_of(work->allocator, sizeof(species *));
    size_t size = work->species.count > 0 ? 2 * work->species.count : FIRST_TABLE_SIZE;
    if (lab_extend(work, &table, size) != NULL) {
        species **old = work->species.items;
        for (size_t i = 0; i < work->species.count; i++) {
            if (old[i] != NULL) {
                *slot_for(&table, species_phase(old[i], 0), old[i]->hash) = old[i];
            }
        }
        list_free(&work->species);
        work->species = table;
    }
    return lab_ok(work);
}

// ---- Finding a new one ----

// The period, or 0. `later` is left with the cells after one period.
static int64_t find_period(lab *work, points cells, int64_t patience, list *later) {
    lab_load(work, work->dish, cells);
    int64_t generation = 0;
    size_t population = cells.count;
    size_t total = 0;
    bool recurs = false;
    while (!recurs && generation < patience && population > 0 && total + population <= SPECIES_MAX_CELLS) {
        total += population;
        generation++;
        lab_advance(work, work->dish, 1);
        population = lab_population(work, work->dish);
        recurs = population == cells.count && points_alike(cells, lab_read(work, work->dish, later));
    }
    return recurs ? generation : 0;
}

static void add_phase(lab *work, species *kind, points cells, point anchor) {
    point *added = lab_extend(work, &kind->cells, cells.count);
    for (size_t i = 0; added != NULL && i < cells.count; i++) {
        added[i] = cells.items[i] - anchor;
        track_add_cell(&kind->path, added[i], (int64_t)kind->ends.count);
    }
    lab_append(work, &kind->ends, &kind->cells.count);
}

// The dish holds the cells after one period, ready to go through the same phases again.
static void record_phases(lab *work, species *kind, list *scratch) {
    point anchor = points_in(scratch).items[0];
    add_phase(work, kind, points_in(scratch), anchor);
    for (int64_t phase = 1; phase < kind->period && lab_ok(work); phase++) {
        lab_advance(work, work->dish, 1);
        add_phase(work, kind, lab_read(work, work->dish, scratch), anchor);
    }
}

static species *discover(lab *work, points cells, int64_t patience) {
    list later = list_of(work->allocator, sizeof(point));
    int64_t period = find_period(work, cells, patience, &later);
    species *kind = period > 0 ? lab_allocate(work, sizeof(species)) : NULL;
    if (kind != NULL) {
        kind->period = period;
        kind->shift = points_in(&later).items[0] - cells.items[0];
        kind->path = track_empty(kind->shift, period);
        kind->cells = list_of(work->allocator, sizeof(point));
        kind->ends = list_of(work->allocator, sizeof(size_t));
        kind->objects = list_of(work->allocator, sizeof(species *));
        kind->code = list_of(work->allocator, sizeof(char));
        record_phases(work, kind, &later);
    }
    list_free(&later);
    if (!lab_ok(work)) {
        species_free(work, kind);
        kind = NULL;
    }
    return kind;
}

species *species_of(lab *work, points cells, int64_t patience) {
    if (!make_room(work)) {
        return NULL;
    }
    uint64_t hash = hash_of(cells);
    species **slot = slot_for(&work->species, cells, hash);
    if (*slot == NULL) {
        *slot = discover(work, cells, patience);
        if (*slot != NULL) {
            (*slot)->hash = hash;
            work->species_count++;
            work->species_bytes += 2 * sizeof(species) + (*slot)->cells.capacity * sizeof(point);
        }
    }
    return *slot != NULL && (*slot)->period <= patience ? *slot : NULL;
}
