#include "analysis/ash.h"

enum { FIRST_REACH = 3, FAILURES_REMEMBERED = 256 };

// Two cells, by their indices.
typedef struct {
    uint32_t lower;
    uint32_t upper;
} cell_pair;

ash_separator ash_of(analysis_context *context) {
    ash_separator ash = {
        .context = context,
        .objects = list_of(context->allocator, sizeof(placed_object)),
        .ships = list_of(context->allocator, sizeof(uint32_t)),
        .unresolved = list_of(context->allocator, sizeof(point)),
        .parents = list_of(context->allocator, sizeof(uint32_t)),
        .links = list_of(context->allocator, sizeof(cell_pair)),
        .clusters = grouping_of(context),
    };
    return ash;
}

void ash_free(ash_separator *ash) {
    list_free(&ash->objects);
    list_free(&ash->unresolved);
    list_free(&ash->parents);
    list_free(&ash->ships);
    list_free(&ash->links);
    grouping_free(&ash->clusters);
}

// One step of merging the sorted cells with a copy of them that is moved down by some rows. Two cells that
// are next to each other in that merge, and within two columns, are linked. That finds enough links, since
// cells that are close within one row are joined as well.
static inline cell_pair *walk_on(points cells, int rows_up, cell_pair *walk, cell_pair *links) {
    point gap = cells.items[walk->upper] + point_at(0, rows_up) - cells.items[walk->lower];
    *links = *walk;
    walk->upper += gap < 0;
    walk->lower += gap >= 0;
    return links + ((uint64_t)(gap + 2) <= 4);
}

// Gives the end of the links. The two walks take turns, so that the processor can overlap them.
static cell_pair *link_rows(points cells, cell_pair *links) {
    cell_pair near = {0, 0};
    cell_pair far = {0, 0};
    while (near.lower < cells.count || far.lower < cells.count) {
        links = near.lower < cells.count ? walk_on(cells, 1, &near, links) : links;
        links = far.lower < cells.count ? walk_on(cells, 2, &far, links) : links;
    }
    return links;
}

// Joins cells that are within two columns and two rows. A branch on that would often be mispredicted, so
// the pairs are first listed without one.
static void join_neighbours(ash_separator *ash, points cells) {
    uint32_t *parents = ash->parents.items;
    cell_pair *links = context_resize(ash->context, &ash->links, 4 * cells.count);
    if (links != NULL) {
        for (uint32_t i = 1; i < cells.count; i++) {
            uint32_t is_joined = cells.items[i] - cells.items[i - 1] <= 2;
            parents[i] = i - is_joined * (i - parents[i - 1]);
        }
        for (const cell_pair *end = link_rows(cells, links); links < end; links++) {
            union_find_join(parents, links->lower, links->upper);
        }
    }
}

// A cluster that does not recur takes the longest, and it comes again in each round and in each copy of it.
// So `failures` has the hashes of some. A false match could only leave a cluster unresolved.
static periodic_object *prove_once(ash_separator *ash, points cluster, int64_t max_period,
                                   uint64_t *failures) {
    uint64_t hash = points_hash(cluster) + 1;  // a lone cell gives 0, as an empty slot has
    uint64_t *slot = &failures[hash % FAILURES_REMEMBERED];
    periodic_object *kind = *slot == hash ? NULL : periodic_prove(ash->context, cluster, max_period);
    *slot = kind == NULL ? hash : *slot;
    return kind;
}

static void find_objects(ash_separator *ash, points cells, ash_effort effort, int64_t max_period,
                         uint64_t *failures) {
    grouping_fill(ash->context, cells, ash->parents.items, &ash->clusters);
    const uint32_t *roots = ash->clusters.roots.items;
    ash->objects.count = 0;
    ash->ships.count = 0;
    ash->unresolved.count = 0;
    for (size_t i = 0; i < ash->clusters.roots.count && (effort != ASH_QUICK || ash->unresolved.count == 0);
         i++) {
        points cluster = grouping_cells(&ash->clusters, i);
        periodic_object *kind = effort == ASH_QUICK ? periodic_prove(ash->context, cluster, max_period)
                                                    : prove_once(ash, cluster, max_period, failures);
        placed_object *found = kind != NULL ? context_extend(ash->context, &ash->objects, 1) : NULL;
        if (found != NULL) {
            *found = placed_at(kind, cluster.items[0], 0);
            found->root = roots[i];
        }
        if (found != NULL && kind->shift != 0) {
            uint32_t latest = (uint32_t)ash->objects.count - 1;
            context_append(ash->context, &ash->ships, &latest);
        }
        for (size_t j = 0; kind == NULL && j < cluster.count; j++) {
            context_append(ash->context, &ash->unresolved, &cluster.items[j]);
        }
    }
    points_sort(&ash->unresolved);
}

static bool join_around(ash_separator *ash, points cells, point centre, int64_t reach) {
    uint32_t index = (uint32_t)points_before(cells, centre);
    size_t first = points_before(cells, centre - point_at(reach, reach));
    size_t end = points_before(cells, centre + point_at(reach + 1, reach));
    bool joined = false;
    for (size_t i = first; i < end; i++) {
        joined |= points_are_within(cells.items[i], centre, reach) &&
                  union_find_join(ash->parents.items, index, (uint32_t)i);
    }
    context_spend(ash->context, (end - first) / 4);
    return joined;
}

// Joins the unresolved cells with all cells within reach. To save time it skips those that are close to the
// last one that it took. False if that joins nothing.
static bool join_unresolved(ash_separator *ash, points cells, int64_t reach) {
    points unresolved = points_in(&ash->unresolved);
    bool joined = false;
    for (size_t i = 0; i < unresolved.count && context_ok(ash->context);) {
        point centre = unresolved.items[i];
        joined |= join_around(ash, cells, centre, reach);
        while (i < unresolved.count && points_are_within(unresolved.items[i], centre, reach / 4)) {
            i++;
        }
    }
    return joined;
}

// Joins the objects that stay in place and may meet. They are in the order of their anchors' rows, so each
// need be compared only with those a little way down.
static bool join_still_objects(ash_separator *ash) {
    const placed_object *objects = ash->objects.items;
    double overhang = 0;
    for (size_t i = 0; i < ash->objects.count; i++) {
        double above = -objects[i].kind->bounds.low[AXIS_Y];
        overhang = above > overhang ? above : overhang;
    }
    bool joined = false;
    for (size_t i = 0; i < ash->objects.count && context_ok(ash->context); i++) {
        const placed_object *upper = &objects[i];
        int64_t last_row = (int64_t)(upper->bounds.high[AXIS_Y] + overhang) + 3;
        size_t j = i + 1;
        for (; j < ash->objects.count && point_y(objects[j].anchor) <= last_row; j++) {
            // Two still lifes that shared a neighbour would be one cluster already.
            bool may_change = upper->kind->period > 1 || objects[j].kind->period > 1;
            if (may_change && upper->kind->shift == 0 && objects[j].kind->shift == 0 &&
                placed_may_meet(upper, &objects[j], 0)) {
                joined |= union_find_join(ash->parents.items, upper->root, objects[j].root);
            }
        }
        context_spend(ash->context, j - i);
    }
    return joined;
}

static swept_bounds bounds_of_still_objects(const ash_separator *ash) {
    const placed_object *objects = ash->objects.items;
    swept_bounds hull = swept_empty(0, 1);
    for (size_t i = 0; i < ash->objects.count; i++) {
        if (objects[i].kind->shift == 0) {
            swept_add(&hull, &objects[i].bounds, 0);
        }
    }
    return hull;
}

// Joins each spaceship with the objects that it may meet, taking either those with its own velocity or the
// others. Most ships miss the bounds of all the still objects together, and need be compared only with other
// ships.
static bool join_spaceships(ash_separator *ash, bool same_velocity) {
    const placed_object *objects = ash->objects.items;
    const uint32_t *ships = ash->ships.items;
    swept_bounds still =
        same_velocity || ash->ships.count == 0 ? swept_empty(0, 1) : bounds_of_still_objects(ash);
    bool joined = false;
    for (size_t i = 0; i < ash->ships.count && context_ok(ash->context); i++) {
        const placed_object *ship = &objects[ships[i]];
        bool is_near = !same_velocity && swept_may_meet(&ship->bounds, &still, 0);
        size_t others = is_near ? ash->objects.count : ash->ships.count;
        for (size_t j = is_near ? 0 : i + 1; j < others; j++) {
            const placed_object *other = &objects[is_near ? j : ships[j]];
            if (other != ship && swept_same_velocity(&ship->bounds, &other->bounds) == same_velocity &&
                placed_may_meet(ship, other, 0)) {
                joined |= union_find_join(ash->parents.items, ship->root, other->root);
            }
        }
        context_spend(ash->context, others);
    }
    return joined;
}

bool ash_separate(ash_separator *ash, points cells, ash_effort effort, int64_t max_period) {
    union_find_create(ash->context, &ash->parents, cells.count);
    join_neighbours(ash, cells);
    uint64_t failures[FAILURES_REMEMBERED] = {0};
    int64_t reach = FIRST_REACH;
    bool settled = false;
    for (bool again = true; again && context_ok(ash->context);) {
        find_objects(ash, cells, effort, max_period, failures);
        again = false;
        if (ash->unresolved.count == 0 || effort == ASH_PARTIAL) {
            again = join_still_objects(ash) || join_spaceships(ash, true);
            bool collision = !again && effort != ASH_PARTIAL && join_spaceships(ash, false);
            settled = !again && !collision;
            again = again || (collision && effort == ASH_THOROUGH);
        } else if (effort == ASH_THOROUGH && ash->clusters.roots.count > 1) {
            for (; !again && reach <= LIFE_ANALYSIS_MAX_SIDE; reach += reach / 2) {
                again = join_unresolved(ash, cells, reach);
            }
        }
    }
    return settled && context_ok(ash->context);
}

// Objects with the same velocity never touch, or they would have been joined.
int64_t ash_parting_time(const ash_separator *ash, int64_t since) {
    int64_t parted = since;
    for (size_t i = 0; i < ash->ships.count && context_ok(ash->context); i++) {
        const placed_object *ship = ash_object(ash, ((const uint32_t *)ash->ships.items)[i]);
        for (size_t j = 0; j < ash->objects.count; j++) {
            if (!swept_same_velocity(&ship->bounds, &ash_object(ash, j)->bounds)) {
                parted = placed_parting_time(ship, ash_object(ash, j), parted);
            }
        }
        context_spend(ash->context, ash->objects.count);
    }
    return parted;
}
