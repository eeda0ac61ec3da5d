// Cells that touch, or have a child together, are one island. Islands then matter to each other only at
// dead cells that stay dead: if an island alone would give birth there, it needs a neighbour to prevent that.
// Every cell is labelled by a cell of phase 0 that it descends from.
#include "analysis/objects.h"

#include <string.h>

#include "analysis/sets.h"

enum { MAX_TRIALS = 256 };

// The labels of the live cells in one cell's neighbourhood.
typedef struct {
    int count;
    uint32_t labels[PLACES];
    uint16_t places[PLACES];  // the value of each one's place, as rules/table.h gives them
    const rule_table *table;  // that holds in its phase
} crowd;

typedef struct {
    lab *work;
    list parents;  // of uint32_t: the islands, as sets of labels
    list crowds;   // those of several islands, round a cell that stays dead
    list labels;   // of uint32_t, for each cell of this phase
    list next_labels;
    list sites;  // of point
    int trials;
} splitting;

// ---- Islands ----

static size_t index_of(points cells, point cell) {
    size_t i = points_before(cells, cell);
    return i < cells.count && cells.items[i] == cell ? i : SIZE_MAX;
}

static crowd crowd_round(points cells, const uint32_t *labels, point site) {
    crowd found = {0};
    for (int dy = -1; dy <= 1; dy++) {
        size_t i = points_before(cells, site + point_at(-1, dy));
        for (; i < cells.count && cells.items[i] <= site + point_at(1, dy); i++) {
            int dx = (int)point_x(cells.items[i] - site);
            found.places[found.count] = (uint16_t)value_of_place(MIDDLE_PLACE + 3 * dy + dx);
            found.labels[found.count++] = labels[i];
        }
    }
    return found;
}

// Every cell with a live one in its neighbourhood, with repeats.
static points list_sites(splitting *split, points cells) {
    point *sites = lab_resize(split->work, &split->sites, PLACES * cells.count);
    for (size_t i = 0; i < split->sites.count; i++) {
        int64_t neighbour = (int64_t)(i % PLACES);
        sites[i] = cells.items[i / PLACES] + point_at(neighbour % 3 - 1, neighbour / 3 - 1);
    }
    points_sort(&split->sites);
    lab_spend(split->work, 16 * split->sites.count);
    return points_in(&split->sites);
}

static void note_crowd(splitting *split, const crowd *round, bool touching) {
    uint32_t *parents = split->parents.items;
    bool mixed = false;
    for (int i = 1; i < round->count; i++) {
        if (touching) {
            set_join(parents, round->labels[0], round->labels[i]);
        }
        mixed = mixed || set_root(parents, round->labels[0]) != set_root(parents, round->labels[i]);
    }
    if (mixed) {
        lab_append(split->work, &split->crowds, round);
    }
}

// Passes the labels on from one phase to the next.
static void follow_phase(splitting *split, const species *kind, int64_t phase) {
    points cells = species_phase(kind, phase);
    points next = species_phase(kind, (phase + 1) % kind->period);
    point shift = phase + 1 == kind->period ? kind->shift : 0;  // of `next`
    points sites = list_sites(split, cells);
    uint32_t *inherited = lab_resize(split->work, &split->next_labels, next.count);
    for (size_t i = 0; i < sites.count && lab_ok(split->work); i++) {
        if (i == 0 || sites.items[i] != sites.items[i - 1]) {
            crowd round = crowd_round(cells, split->labels.items, sites.items[i]);
            round.table = &split->work->tables[phase % 2];
            size_t child = index_of(next, sites.items[i] - shift);
            note_crowd(split, &round, child != SIZE_MAX || index_of(cells, sites.items[i]) != SIZE_MAX);
            if (child != SIZE_MAX) {
                inherited[child] = round.labels[0];
            }
        }
    }
    list spare = split->labels;
    split->labels = split->next_labels;
    split->next_labels = spare;
}

static void find_islands(splitting *split, const species *kind) {
    size_t count = species_phase(kind, 0).count;
    uint32_t *parents = sets_create(split->work, &split->parents, count);
    sets_create(split->work, &split->labels, count);
    for (int64_t phase = 0; phase < kind->period && lab_ok(split->work); phase++) {
        follow_phase(split, kind, phase);
    }
    const uint32_t *labels = split->labels.items;
    for (uint32_t i = 0; i < count && lab_ok(split->work); i++) {
        set_join(parents, i, labels[i]);
    }
}

// ---- Islands that need each other ----

// A group that alone would give birth in this crowd, followed by the others there. Empty if there is none.
static crowd needy_group(uint32_t *parents, const crowd *round) {
    crowd groups = {0};
    unsigned neighbourhoods[PLACES] = {0};
    for (int i = 0; i < round->count; i++) {
        int group = 0;
        groups.labels[groups.count] = set_root(parents, round->labels[i]);
        while (groups.labels[group] != groups.labels[groups.count]) {
            group++;
        }
        neighbourhoods[group] |= round->places[i];
        groups.count += group == groups.count;
    }
    crowd needy = {0};
    for (int group = 0; group < groups.count; group++) {
        if (round->table->next[neighbourhoods[group]]) {
            needy = groups;
            needy.labels[0] = groups.labels[group];
            needy.labels[group] = groups.labels[0];
        }
    }
    return needy;
}

// Joins each needy group that has just one helper, and gives one that has a choice, if any is left.
static crowd join_forced(const splitting *split, uint32_t *parents) {
    const crowd *crowds = split->crowds.items;
    crowd choice = {0};
    for (bool changed = true; changed;) {
        changed = false;
        choice.count = 0;
        for (size_t i = 0; i < split->crowds.count; i++) {
            crowd needy = needy_group(parents, &crowds[i]);
            if (needy.count == 2 || (needy.count > 2 && split->trials >= MAX_TRIALS)) {
                changed = set_join(parents, needy.labels[0], needy.labels[1]);
            } else if (needy.count > 2) {
                choice = needy;
            }
        }
    }
    return choice;
}

static size_t count_groups(const uint32_t *parents, size_t count) {
    size_t groups = 0;
    for (size_t i = 0; i < count; i++) {
        groups += parents[i] == i;
    }
    return groups;
}

// Joins groups until none is needy. Where there is a choice it tries each, and keeps the most groups.
static void join_needy(splitting *split, uint32_t *parents) {
    crowd choice = join_forced(split, parents);
    size_t count = split->parents.count;
    list copies = list_of(split->work->allocator, sizeof(uint32_t));
    uint32_t *before = choice.count > 0 ? lab_extend(split->work, &copies, 2 * count) : NULL;
    if (before != NULL) {
        uint32_t *trial = before + count;
        memcpy(before, parents, count * sizeof(uint32_t));
        for (int helper = 1; helper < choice.count; helper++) {
            split->trials++;
            lab_spend(split->work, split->crowds.count);
            memcpy(trial, before, count * sizeof(uint32_t));
            set_join(trial, choice.labels[0], choice.labels[helper]);
            join_needy(split, trial);
            if (helper == 1 || count_groups(trial, count) > count_groups(parents, count)) {
                memcpy(parents, trial, count * sizeof(uint32_t));
            }
        }
    }
    list_free(&copies);
}

// ---- Objects ----

static void list_objects(splitting *split, species *kind) {
    grouping groups = grouping_of(split->work);
    grouping_fill(split->work, species_phase(kind, 0), split->parents.items, &groups);
    for (size_t i = 0; i < groups.roots.count && lab_ok(split->work); i++) {
        // Each group does alone what it does in the whole, so it recurs no later than the whole does.
        species *object = species_of(split->work, grouping_cells(&groups, i), kind->period);
        lab_append(split->work, &kind->objects, &object);
    }
    kind->objects.count = lab_ok(split->work) ? kind->objects.count : 0;
    grouping_free(&groups);
}

void species_split(lab *work, species *kind) {
    splitting split = {
        .work = work,
        .parents = list_of(work->allocator, sizeof(uint32_t)),
        .crowds = list_of(work->allocator, sizeof(crowd)),
        .labels = list_of(work->allocator, sizeof(uint32_t)),
        .next_labels = list_of(work->allocator, sizeof(uint32_t)),
        .sites = list_of(work->allocator, sizeof(point)),
    };
    find_islands(&split, kind);
    if (lab_ok(work)) {
        join_needy(&split, split.parents.items);
        list_objects(&split, kind);
    }
    list_free(&split.parents);
    list_free(&split.crowds);
    list_free(&split.labels);
    list_free(&split.next_labels);
    list_free(&split.sites);
}
