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
    bool is_round_live_cell;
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
    list wide;   // of point, on the way to the sites
    list sites;  // of point
    int trials;
} splitting;

// ---- Islands ----

// Sites come in reading order, so a place in a list of cells need only move on. This moves it past those that
// are less than `limit`.
static size_t move_on(points cells, point limit, size_t *place) {
    while (*place < cells.count && cells.items[*place] < limit) {
        ++*place;
    }
    return *place;
}

// There is a place for each of the three rows.
static crowd crowd_round(points cells, const uint32_t *labels, point site, size_t places[3]) {
    crowd found = {0};
    for (int dy = -1; dy <= 1; dy++) {
        size_t i = move_on(cells, site + point_at(-1, dy), &places[dy + 1]);
        for (; i < cells.count && cells.items[i] <= site + point_at(1, dy); i++) {
            int dx = (int)point_x(cells.items[i] - site);
            found.places[found.count] = (uint16_t)value_of_place(MIDDLE_PLACE + 3 * dy + dx);
            found.labels[found.count++] = labels[i];
            found.is_round_live_cell |= cells.items[i] == site;
        }
    }
    return found;
}

// Replaces the list's points by the cells and those a step either way from them, in order and without
// repeats.
static points spread(lab *work, points cells, point step, list *out) {
    point *items = lab_resize(work, out, 3 * cells.count);
    size_t places[3] = {0};
    size_t count = 0;
    while (items != NULL && places[2] < cells.count) {
        point heads[3];
        for (int n = 0; n < 3; n++) {
            heads[n] = places[n] < cells.count ? cells.items[places[n]] + (n - 1) * step : INT64_MAX;
        }
        items[count] = min_i64(heads[0], min_i64(heads[1], heads[2]));
        for (int n = 0; n < 3; n++) {
            places[n] += heads[n] == items[count];
        }
        count++;
    }
    out->count = count;
    return points_in(out);
}

// Every cell with a live one in its neighbourhood.
static points list_sites(splitting *split, points cells) {
    lab_spend(split->work, 16 * PLACES * cells.count);
    points wide = spread(split->work, cells, point_at(1, 0), &split->wide);
    return spread(split->work, wide, point_at(0, 1), &split->sites);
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
    size_t places[3] = {0};
    size_t child = 0;
    for (size_t i = 0; i < sites.count && lab_ok(split->work); i++) {
        crowd round = crowd_round(cells, split->labels.items, sites.items[i], places);
        round.table = &split->work->tables[phase % 2];
        point site = sites.items[i] - shift;
        bool has_child = move_on(next, site, &child) < next.count && next.items[child] == site;
        note_crowd(split, &round, has_child || round.is_round_live_cell);
        if (has_child) {
            inherited[child] = round.labels[0];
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
        .wide = list_of(work->allocator, sizeof(point)),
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
    list_free(&split.wide);
    list_free(&split.sites);
}
