#include "analysis/discovery.h"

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
        recurs = population == cells.count && generation % work->beat == 0 &&
                 points_alike(cells, lab_read(work, work->dish, later));
    }
    return recurs ? generation : 0;
}

static void add_phase(lab *work, species *kind, points cells, point anchor) {
    point *added = lab_extend(work, &kind->cells, cells.count);
    for (size_t i = 0; added != NULL && i < cells.count; i++) {
        added[i] = cells.items[i] - anchor;
        track_add_cell(&kind->path, added[i], (int64_t)kind->ends.count);
    }
    kind->peak = cells.count > kind->peak ? cells.count : kind->peak;
    lab_append(work, &kind->ends, &kind->cells.count);
}

species *species_record(lab *work, points cells, int64_t period, point shift) {
    list later = list_of(work->allocator, sizeof(point));
    species *kind = lab_allocate(work, sizeof(species));
    if (kind != NULL) {
        kind->period = period;
        kind->shift = shift;
        kind->path = track_empty(shift, period);
        kind->cells = list_of(work->allocator, sizeof(point));
        kind->ends = list_of(work->allocator, sizeof(size_t));
        kind->objects = list_of(work->allocator, sizeof(species *));
        kind->code = list_of(work->allocator, sizeof(char));
        add_phase(work, kind, cells, cells.items[0]);
        lab_load(work, work->dish, cells);
        for (int64_t phase = 1; phase < period && lab_ok(work); phase++) {
            lab_advance(work, work->dish, 1);
            add_phase(work, kind, lab_read(work, work->dish, &later), cells.items[0]);
        }
    }
    list_free(&later);
    if (!lab_ok(work)) {
        species_free(work->allocator, kind);
        kind = NULL;
    }
    return kind;
}

static species *discover(lab *work, points cells, int64_t patience) {
    list later = list_of(work->allocator, sizeof(point));
    int64_t period = find_period(work, cells, patience, &later);
    point shift = period > 0 ? points_in(&later).items[0] - cells.items[0] : 0;
    list_free(&later);
    return period > 0 ? species_record(work, cells, period, shift) : NULL;
}

species *species_of(lab *work, points cells, int64_t patience) {
    if (!lab_ok(work)) {
        return NULL;
    }
    species *kind = species_find(&work->known, cells);
    if (kind == NULL) {
        kind = discover(work, cells, patience);
        kind = kind != NULL ? lab_checked(work, species_remember(&work->known, kind)) : NULL;
    }
    return kind != NULL && kind->period <= patience ? kind : NULL;
}
