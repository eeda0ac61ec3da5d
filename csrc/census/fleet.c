#include "census/fleet.h"

#include <string.h>

enum {
    // In a step, other cells come three nearer before the alarm, and must then still share no neighbour.
    BERTH = TILE_HALO - 1 + 2,
    // Each period up to this divides a stride. So a soup shows the same phases whenever its ships are lifted.
    MAX_PERIOD = 6,
    MAX_CELLS = 32,
    MAX_SLABS = 6,
};

fleet fleet_of(lab *work, bowl *home) {
    fleet away = {.work = work,
                  .home = home,
                  .ships = list_of(work->allocator, sizeof(body)),
                  .cells = list_of(work->allocator, sizeof(point)),
                  .afloat = list_of(work->allocator, sizeof(point))};
    return away;
}

void fleet_free(fleet *away) {
    list_free(&away->ships);
    list_free(&away->cells);
    list_free(&away->afloat);
}

void fleet_sow(fleet *away, points cells) {
    bowl_empty(away->home);
    bowl_add(away->home, cells);
    away->ships.count = 0;
    memset(away->shapes, 0, sizeof away->shapes);
}

// The slabs that must stay empty.
static rectangle course_of(const body *ship, int64_t generation, int64_t until) {
    rectangle swept =
        rectangle_union(track_bounds(&ship->path, generation), track_bounds(&ship->path, until));
    return slabs_under(rectangle_widened(swept, BERTH));
}

// Guards the ships' courses until a generation, and puts back each ship whose course is not clear.
static void guard_courses(fleet *away, int64_t generation, int64_t until) {
    body *ships = away->ships.items;
    bowl_count(away->home);
    slab_set_clear(&away->home->map.guarded);
    for (size_t i = 0; i < away->ships.count;) {
        rectangle course = course_of(&ships[i], generation, until);
        if (!slab_set_has_any(&away->home->held, course)) {
            slab_set_add(&away->home->map.guarded, course);
            i++;
        } else {
            away->cells.count = 0;
            body_list_cells(away->work, &ships[i], generation, &away->cells);
            bowl_add(away->home, points_in(&away->cells));
            bowl_count(away->home);
            ships[i] = ships[--away->ships.count];
            i = 0;  // it may lie on another's course
        }
    }
}

// Most small clusters are sparks, which are dear to try and seldom come twice.
static bool has_been_seen(fleet *away, points cells) {
    uint32_t hash = (uint32_t)points_hash(cells);
    bool is_known = away->shapes[hash % FLEET_SHAPES] == hash;
    away->shapes[hash % FLEET_SHAPES] = hash;
    return is_known;
}

static void lift_if_safe(fleet *away, rectangle slabs, int64_t generation, int64_t until) {
    bool is_small = bowl_population_in(away->home, slabs) <= MAX_CELLS;
    points cells = is_small ? bowl_read(away->work, away->home, slabs, &away->cells) : NO_POINTS;
    bool is_worth_trying =
        cells.count > 0 && (species_find(&away->work->known, cells) != NULL || has_been_seen(away, cells));
    species *kind = is_worth_trying ? species_of(away->work, cells, MAX_PERIOD) : NULL;
    if (kind != NULL && kind->shift != 0) {
        body ship = body_of(kind, cells.items[0], generation);
        rectangle course = course_of(&ship, generation, until);
        bool safe = bowl_population_in(away->home, rectangle_union(course, slabs)) == cells.count;
        for (size_t i = 0; safe && i < away->ships.count; i++) {
            safe = !bodies_may_meet(&ship, (const body *)away->ships.items + i, generation);
        }
        if (safe) {
            lab_append(away->work, &away->ships, &ship);
            bowl_erase(away->home, slabs);
            slab_set_add(&away->home->map.guarded, course);
        }
    }
}

// Tries each short run of slabs that is astir in one column, with nothing to its west, or just above or
// below.
static void review_column(fleet *away, int band, int x, int64_t generation, int64_t until) {
    const uint64_t *held = away->home->held.slabs[band] + x;
    uint64_t astir = away->home->map.awake.slabs[band][x] & held[0];
    uint64_t near = held[-1] | held[0] | held[1];
    for (uint64_t rest = near | near >> 1; (rest & astir) != 0;) {
        uint64_t run = lowest_run(rest);
        rest ^= run;
        if ((run & astir) != 0 && (run & held[-1]) == 0 && run >> lowest_bit(run) >> MAX_SLABS == 0) {
            int top = band * BAND_SLABS;
            rectangle slabs = {x, top + lowest_bit(run), x + 2, top + highest_bit(run) + 1};
            lift_if_safe(away, slabs, generation, until);
        }
    }
}

static void lift_ships(fleet *away, int64_t generation, int64_t until) {
    const bowl *home = away->home;
    for (int band = 0; band < BANDS; band++) {
        for (uint64_t rest = home->map.awake.columns[band] & home->held.columns[band]; rest != 0;
             rest &= rest - 1) {
            review_column(away, band, lowest_bit(rest), generation, until);
        }
    }
}

bool fleet_advance(fleet *away, int64_t generation, int64_t generations) {
    int64_t until = generation + generations;
    for (int64_t left = generations; left > 0 && !away->home->map.has_spilt && lab_ok(away->work);) {
        guard_courses(away, until - left, until);
        lift_ships(away, until - left, until);
        left = bowl_advance(away->home, left);
    }
    return !away->home->map.has_spilt;
}

bool fleet_is_asleep(fleet *away) {
    bowl_count(away->home);
    return !slab_sets_overlap(&away->home->map.awake, &away->home->held);
}

size_t fleet_population(fleet *away, int64_t generation) {
    bowl_count(away->home);
    return away->home->population + bodies_population(&away->ships, generation);
}

points fleet_read(fleet *away, int64_t generation) {
    bowl_count(away->home);
    bowl_read(away->work, away->home, all_slabs(), &away->cells);
    away->afloat.count = 0;
    for (size_t i = 0; i < away->ships.count; i++) {
        body_list_cells(away->work, (const body *)away->ships.items + i, generation, &away->afloat);
    }
    points_sort(&away->afloat);
    if (lab_extend(away->work, &away->cells, away->afloat.count) != NULL) {
        points_merge(&away->cells, points_in(&away->afloat));
    }
    return points_in(&away->cells);
}
