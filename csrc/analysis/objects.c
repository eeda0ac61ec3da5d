// Cells that touch, or that cause a birth together, are one island. To follow the islands through a period,
// every cell is labelled by a cell of phase 0 that it descends from, and a union-find joins the labels.
//
// Islands then matter to each other only at dead cells that stay dead. If an island alone would cause a birth
// there, it depends on a neighbour to prevent that, and the two are one object.
//
// A dying cell touches and is labelled as a live one is, but it counts towards no birth.
#include "analysis/objects.h"

#include <string.h>

#include "analysis/union_find.h"

enum { MAX_TRIALS = 256 };

// The labels of the cells in one cell's neighbourhood.
typedef struct {
    int count;
    bool has_middle;
    uint32_t labels[PLACES];
    uint16_t places[PLACES];  // the value of each one's place, as rules/table.h gives them, if it is alive
    const rule_table *table;  // that holds in its phase
} labelled_cells;

typedef struct {
    analysis_context *context;
    list parents;   // of uint32_t: the islands, as sets of labels
    list contacts;  // of labelled_cells: each neighbourhood of a cell that stays dead, with several islands
                    // in it
    list labels;    // of uint32_t, for each cell of this phase
    list next_labels;
    list wide;   // of point: the cells, spread sideways
    list sites;  // of point: those spread up and down too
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

// `places` has such a place for each of the three rows.
static void read_neighbourhood(const splitting *split, points cells, point site, size_t places[3],
                               labelled_cells *found) {
    const uint32_t *labels = split->labels.items;
    const unsigned wanted = split->context->is_hexagonal ? HEXAGONAL_NEIGHBOURS | THE_CELL : ALL_NINE;
    const bool has_decay = split->context->has_decay;
    int count = 0;
    unsigned taken = 0;
    for (int dy = -1; dy <= 1; dy++) {
        const point first = site + point_at(-1, dy);
        size_t i = move_on(cells, first, &places[dy + 1]);
        for (size_t state = 1; i < cells.count && cells.items[i] <= first + 2; i += state) {
            unsigned place = value_of_place(3 * (dy + 1) + (int)(cells.items[i] - first));
            state = has_decay ? points_run(cells, i) : 1;
            found->places[count] = (uint16_t)(state == 1 ? place : 0);
            found->labels[count] = labels[i];
            count += (place & wanted) != 0;
            taken |= place;
        }
    }
    found->count = count;
    found->has_middle = (taken & THE_CELL) != 0;
}

static points spread(analysis_context *context, points cells, point step, list *out) {
    point *items = context_resize(context, out, 3 * cells.count);
    out->count = items != NULL ? points_spread(cells, step, items) : 0;
    return points_in(out);
}

// Every cell with a live one in its neighbourhood.
static points list_sites(splitting *split, points cells) {
    context_spend(split->context, 16 * PLACES * cells.count);
    points wide = spread(split->context, cells, point_at(1, 0), &split->wide);
    return spread(split->context, wide, point_at(0, 1), &split->sites);
}

static void note_neighbourhood(splitting *split, const labelled_cells *near, bool touching) {
    uint32_t *parents = split->parents.items;
    bool mixed = false;
    for (int i = 1; i < near->count; i++) {
        if (touching && near->labels[i] != near->labels[0]) {
            union_find_join(parents, near->labels[0], near->labels[i]);
        } else if (!touching && !mixed) {
            mixed = union_find_root(parents, near->labels[0]) != union_find_root(parents, near->labels[i]);
        }
    }
    if (mixed) {
        context_append(split->context, &split->contacts, near);
    }
}

// Passes the labels on from one phase to the next.
static void follow_phase(splitting *split, const periodic_object *kind, int64_t phase) {
    points cells = periodic_phase(kind, phase);
    points next = periodic_phase(kind, (phase + 1) % kind->period);
    point shift = phase + 1 == kind->period ? kind->shift : 0;  // of `next`
    points sites = list_sites(split, cells);
    uint32_t *inherited = context_resize(split->context, &split->next_labels, next.count);
    size_t places[3] = {0};
    size_t child = 0;
    labelled_cells near = {.table = &split->context->tables[phase % 2]};
    for (size_t i = 0; i < sites.count && context_ok(split->context); i++) {
        read_neighbourhood(split, cells, sites.items[i], places, &near);
        point site = sites.items[i] - shift;
        bool has_child = move_on(next, site, &child) < next.count && next.items[child] == site;
        note_neighbourhood(split, &near, has_child || near.has_middle);
        for (size_t n = 0; has_child && n < points_run(next, child); n++) {
            inherited[child + n] = union_find_root(split->parents.items, near.labels[0]);
        }
    }
    list spare = split->labels;
    split->labels = split->next_labels;
    split->next_labels = spare;
}

static bool is_one_island(const splitting *split) {
    const uint32_t *labels = split->labels.items;
    size_t i = 1;
    while (i < split->labels.count && union_find_root(split->parents.items, labels[i]) ==
                                          union_find_root(split->parents.items, labels[0])) {
        i++;
    }
    return i >= split->labels.count;
}

// Once a phase is one island, all that descends from it is too, and so the later phases need no look.
static void find_islands(splitting *split, const periodic_object *kind) {
    size_t count = periodic_phase(kind, 0).count;
    uint32_t *parents = union_find_create(split->context, &split->parents, count);
    union_find_create(split->context, &split->labels, count);
    bool is_whole = false;
    for (int64_t phase = 0; phase < kind->period && !is_whole && context_ok(split->context); phase++) {
        follow_phase(split, kind, phase);
        is_whole = is_one_island(split);
    }
    const uint32_t *labels = split->labels.items;
    for (uint32_t i = 0; i < count && context_ok(split->context); i++) {
        union_find_join(parents, i, labels[is_whole ? 0 : i]);
    }
}

// ---- Islands that need each other ----

// A group of islands that alone would cause a birth at this contact, followed by the others there. Empty if
// there is none.
static labelled_cells dependent_group(uint32_t *parents, const labelled_cells *near) {
    labelled_cells groups = {0};
    unsigned neighbourhoods[PLACES] = {0};
    for (int i = 0; i < near->count; i++) {
        int group = 0;
        groups.labels[groups.count] = union_find_root(parents, near->labels[i]);
        while (groups.labels[group] != groups.labels[groups.count]) {
            group++;
        }
        neighbourhoods[group] |= near->places[i];
        groups.count += group == groups.count;
    }
    labelled_cells dependent = {0};
    for (int group = 0; group < groups.count; group++) {
        if (near->table->next[neighbourhoods[group]]) {
            dependent = groups;
            dependent.labels[0] = groups.labels[group];
            dependent.labels[group] = groups.labels[0];
        }
    }
    return dependent;
}

// Joins each dependent group that has just one neighbour to depend on. Gives one that has a choice, if any is
// left.
static labelled_cells join_forced(const splitting *split, uint32_t *parents) {
    const labelled_cells *contacts = split->contacts.items;
    labelled_cells choice = {0};
    for (bool changed = true; changed;) {
        changed = false;
        choice.count = 0;
        for (size_t i = 0; i < split->contacts.count; i++) {
            labelled_cells dependent = dependent_group(parents, &contacts[i]);
            if (dependent.count == 2 || (dependent.count > 2 && split->trials >= MAX_TRIALS)) {
                changed = union_find_join(parents, dependent.labels[0], dependent.labels[1]);
            } else if (dependent.count > 2) {
                choice = dependent;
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

// Joins groups until none is dependent. Where there is a choice it tries each, and keeps the most groups.
static void join_dependent(splitting *split, uint32_t *parents) {
    labelled_cells choice = join_forced(split, parents);
    size_t count = split->parents.count;
    list copies = list_of(split->context->allocator, sizeof(uint32_t));
    uint32_t *before = choice.count > 0 ? context_extend(split->context, &copies, 2 * count) : NULL;
    if (before != NULL) {
        uint32_t *trial = before + count;
        memcpy(before, parents, count * sizeof(uint32_t));
        for (int helper = 1; helper < choice.count; helper++) {
            split->trials++;
            context_spend(split->context, split->contacts.count);
            memcpy(trial, before, count * sizeof(uint32_t));
            union_find_join(trial, choice.labels[0], choice.labels[helper]);
            join_dependent(split, trial);
            if (helper == 1 || count_groups(trial, count) > count_groups(parents, count)) {
                memcpy(parents, trial, count * sizeof(uint32_t));
            }
        }
    }
    list_free(&copies);
}

// ---- Objects ----

static void list_objects(splitting *split, periodic_object *kind) {
    grouping groups = grouping_of(split->context);
    grouping_fill(split->context, periodic_phase(kind, 0), split->parents.items, &groups);
    for (size_t i = 0; i < groups.roots.count && context_ok(split->context); i++) {
        // Each group does alone what it does in the whole, so it recurs no later than the whole does.
        periodic_object *object = periodic_prove(split->context, grouping_cells(&groups, i), kind->period);
        context_append(split->context, &kind->parts, &object);
    }
    kind->parts.count = context_ok(split->context) ? kind->parts.count : 0;
    grouping_free(&groups);
}

const list *split_into_objects(analysis_context *context, periodic_object *kind) {
    if (kind->parts.count > 0) {
        return &kind->parts;
    }
    splitting split = {
        .context = context,
        .parents = list_of(context->allocator, sizeof(uint32_t)),
        .contacts = list_of(context->allocator, sizeof(labelled_cells)),
        .labels = list_of(context->allocator, sizeof(uint32_t)),
        .next_labels = list_of(context->allocator, sizeof(uint32_t)),
        .wide = list_of(context->allocator, sizeof(point)),
        .sites = list_of(context->allocator, sizeof(point)),
    };
    find_islands(&split, kind);
    if (context_ok(context)) {
        join_dependent(&split, split.parents.items);
        list_objects(&split, kind);
    }
    list_free(&split.parents);
    list_free(&split.contacts);
    list_free(&split.labels);
    list_free(&split.next_labels);
    list_free(&split.wide);
    list_free(&split.sites);
    return &kind->parts;
}
