#include "analysis/ash.h"

#include "analysis/analysis.h"

enum { FIRST_REACH = 3 };

// Two cells, by their indices.
typedef struct {
    uint32_t lower;
    uint32_t upper;
} cell_pair;

ash ash_of(lab *work) {
    ash heap = {
        .work = work,
        .bodies = list_of(work->allocator, sizeof(body)),
        .ships = list_of(work->allocator, sizeof(uint32_t)),
        .restless = list_of(work->allocator, sizeof(point)),
        .parents = list_of(work->allocator, sizeof(uint32_t)),
        .links = list_of(work->allocator, sizeof(cell_pair)),
        .clusters = grouping_of(work),
    };
    return heap;
}

void ash_free(ash *heap) {
    list_free(&heap->bodies);
    list_free(&heap->restless);
    list_free(&heap->parents);
    list_free(&heap->ships);
    list_free(&heap->links);
    grouping_free(&heap->clusters);
}

// A walk goes along the cells, and along those some rows higher, as if to merge them. It is enough to link
// each two that come close together in that order, since cells that are close within a row are joined too.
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

// Joins cells that are within two columns and two rows. Which those are is a coin toss to the processor, so
// they are first listed without a branch.
static void join_neighbours(ash *heap, points cells) {
    uint32_t *parents = heap->parents.items;
    cell_pair *links = lab_resize(heap->work, &heap->links, 4 * cells.count);
    if (links != NULL) {
        for (uint32_t i = 1; i < cells.count; i++) {
            uint32_t is_joined = cells.items[i] - cells.items[i - 1] <= 2;
            parents[i] = i - is_joined * (i - parents[i - 1]);
        }
        for (const cell_pair *end = link_rows(cells, links); links < end; links++) {
            set_join(parents, links->lower, links->upper);
        }
    }
}

static void find_bodies(ash *heap, points cells, ash_effort effort, int64_t patience) {
    grouping_fill(heap->work, cells, heap->parents.items, &heap->clusters);
    const uint32_t *roots = heap->clusters.roots.items;
    heap->bodies.count = 0;
    heap->ships.count = 0;
    heap->restless.count = 0;
    for (size_t i = 0; i < heap->clusters.roots.count && (effort != ASH_QUICK || heap->restless.count == 0);
         i++) {
        points cluster = grouping_cells(&heap->clusters, i);
        species *kind = species_of(heap->work, cluster, patience);
        body *found = kind != NULL ? lab_extend(heap->work, &heap->bodies, 1) : NULL;
        if (found != NULL) {
            *found = body_of(kind, cluster.items[0], 0);
            found->root = roots[i];
        }
        if (found != NULL && kind->shift != 0) {
            uint32_t latest = (uint32_t)heap->bodies.count - 1;
            lab_append(heap->work, &heap->ships, &latest);
        }
        for (size_t j = 0; kind == NULL && j < cluster.count; j++) {
            lab_append(heap->work, &heap->restless, &cluster.items[j]);
        }
    }
    points_sort(&heap->restless);
}

static bool join_round(ash *heap, points cells, point centre, int64_t reach) {
    uint32_t index = (uint32_t)points_before(cells, centre);
    size_t first = points_before(cells, centre - point_at(reach, reach));
    size_t end = points_before(cells, centre + point_at(reach + 1, reach));
    bool joined = false;
    for (size_t i = first; i < end; i++) {
        joined |= points_are_within(cells.items[i], centre, reach) &&
                  set_join(heap->parents.items, index, (uint32_t)i);
    }
    lab_spend(heap->work, (end - first) / 4);
    return joined;
}

// Joins the restless cells with those within reach, where one stands for all that are close to it. False if
// that joins nothing.
static bool join_restless(ash *heap, points cells, int64_t reach) {
    points restless = points_in(&heap->restless);
    bool joined = false;
    for (size_t i = 0; i < restless.count && lab_ok(heap->work);) {
        point centre = restless.items[i];
        joined |= join_round(heap, cells, centre, reach);
        while (i < restless.count && points_are_within(restless.items[i], centre, reach / 4)) {
            i++;
        }
    }
    return joined;
}

// The bodies are in the order of their anchors' rows, so a still one need look only a little way down.
static bool join_still_bodies(ash *heap) {
    const body *bodies = heap->bodies.items;
    double overhang = 0;
    for (size_t i = 0; i < heap->bodies.count; i++) {
        double above = -bodies[i].kind->path.low[AXIS_Y];
        overhang = above > overhang ? above : overhang;
    }
    bool joined = false;
    for (size_t i = 0; i < heap->bodies.count && lab_ok(heap->work); i++) {
        const body *upper = &bodies[i];
        int64_t last_row = (int64_t)(upper->path.high[AXIS_Y] + overhang) + 3;
        size_t j = i + 1;
        for (; j < heap->bodies.count && point_y(bodies[j].anchor) <= last_row; j++) {
            // Two still lifes that shared a neighbour would be one cluster already.
            bool may_change = upper->kind->period > 1 || bodies[j].kind->period > 1;
            if (may_change && upper->kind->shift == 0 && bodies[j].kind->shift == 0 &&
                bodies_may_meet(upper, &bodies[j], 0)) {
                joined |= set_join(heap->parents.items, upper->root, bodies[j].root);
            }
        }
        lab_spend(heap->work, j - i);
    }
    return joined;
}

static track round_still_bodies(const ash *heap) {
    const body *bodies = heap->bodies.items;
    track hull = track_empty(0, 1);
    for (size_t i = 0; i < heap->bodies.count; i++) {
        if (bodies[i].kind->shift == 0) {
            track_add_track(&hull, &bodies[i].path, 0);
        }
    }
    return hull;
}

// Joins each spaceship with what it may meet: only with those that keep pace with it, if so told. Most are
// clear of all the still bodies at once, and need look only at each other.
static bool join_spaceships(ash *heap, bool keeping_pace) {
    const body *bodies = heap->bodies.items;
    const uint32_t *ships = heap->ships.items;
    track still = keeping_pace || heap->ships.count == 0 ? track_empty(0, 1) : round_still_bodies(heap);
    bool joined = false;
    for (size_t i = 0; i < heap->ships.count && lab_ok(heap->work); i++) {
        const body *ship = &bodies[ships[i]];
        bool is_near = !keeping_pace && tracks_may_meet(&ship->path, &still, 0);
        size_t others = is_near ? heap->bodies.count : heap->ships.count;
        for (size_t j = is_near ? 0 : i + 1; j < others; j++) {
            const body *other = &bodies[is_near ? j : ships[j]];
            if (other != ship && tracks_keep_pace(&ship->path, &other->path) == keeping_pace &&
                bodies_may_meet(ship, other, 0)) {
                joined |= set_join(heap->parents.items, ship->root, other->root);
            }
        }
        lab_spend(heap->work, others);
    }
    return joined;
}

bool ash_separate(ash *heap, points cells, ash_effort effort, int64_t patience) {
    sets_create(heap->work, &heap->parents, cells.count);
    join_neighbours(heap, cells);
    int64_t reach = FIRST_REACH;
    bool settled = false;
    for (bool again = true; again && lab_ok(heap->work);) {
        find_bodies(heap, cells, effort, patience);
        again = false;
        if (heap->restless.count == 0 || effort == ASH_PARTIAL) {
            again = join_still_bodies(heap) || join_spaceships(heap, true);
            bool collision = !again && effort != ASH_PARTIAL && join_spaceships(heap, false);
            settled = !again && !collision;
            again = again || (collision && effort == ASH_THOROUGH);
        } else if (effort == ASH_THOROUGH && heap->clusters.roots.count > 1) {
            for (; !again && reach <= ANALYSIS_MAX_SIDE; reach += reach / 2) {
                again = join_restless(heap, cells, reach);
            }
        }
    }
    return settled && lab_ok(heap->work);
}
