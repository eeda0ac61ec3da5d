#include "census/escaping_ships.h"

#include <string.h>

#include "universe/universe.h"

enum {
    // Other cells may come three nearer in a step before the guard notices, and must then still share no
    // neighbour.
    CLEARANCE = TILE_HALO - 1 + 2,
    // Each period up to this divides a stride. So a soup shows the same phases whenever its ships are lifted.
    MAX_PERIOD = 6,
    MAX_CELLS = 32,  // these three limit a ship that is lifted
    MAX_GROUPS = 6,
};

void slots_open(soup_slots *slots, analysis_context *context) {
    soup_grids *grids = context_allocate(context, soup_grids_size(context->rule->states));
    if (grids != NULL) {
        circuit_turns turns = rule_turns(context->rule, universe_grid(context->scratch), 0);
        soup_grids_set_up(grids, universe_kernel(context->scratch), turns, context->rule->states);
        for (int n = 0; n < MAPS_AT_ONCE; n++) {
            slots->each[n] = (escaping_ships){.context = context,
                                              .grid = &grids->each[n],
                                              .lifted = list_of(context->allocator, sizeof(placed_object)),
                                              .cells = list_of(context->allocator, sizeof(point)),
                                              .ship_cells = list_of(context->allocator, sizeof(point))};
        }
    }
    slots->grids = grids;
}

void slots_close(soup_slots *slots) {
    if (slots->grids != NULL) {
        for (int n = 0; n < MAPS_AT_ONCE; n++) {
            list_free(&slots->each[n].lifted);
            list_free(&slots->each[n].cells);
            list_free(&slots->each[n].ship_cells);
        }
        memory_release(slots->each->context->allocator, slots->grids, 1,
                       soup_grids_size(slots->grids->batch.states));
    }
}

void ships_start(escaping_ships *ships, points cells) {
    soup_grid_empty(ships->grid);
    soup_grid_add(ships->grid, cells);
    ships->generation = 0;
    ships->lifted.count = 0;
    memset(ships->shapes, 0, sizeof ships->shapes);
}

// The groups that must stay empty.
static rectangle course_of(const placed_object *ship, int64_t generation, int64_t until) {
    rectangle swept = rectangle_union(swept_box(&ship->bounds, generation), swept_box(&ship->bounds, until));
    return groups_under(rectangle_widened(swept, CLEARANCE));
}

// Guards the ships' courses until a generation, and puts back each ship whose course is not clear.
static void guard_courses(escaping_ships *ships, int64_t generation, int64_t until) {
    placed_object *lifted = ships->lifted.items;
    soup_grid_count(ships->grid);
    group_set_clear(&ships->grid->map.guarded);
    for (size_t i = 0; i < ships->lifted.count;) {
        rectangle course = course_of(&lifted[i], generation, until);
        if (!group_set_has_any(&ships->grid->held, course)) {
            group_set_add(&ships->grid->map.guarded, course);
            i++;
        } else {
            const list ship = {.count = 1, .items = &lifted[i]};
            soup_grid_add(ships->grid, placed_list_cells(ships->context, &ship, generation, &ships->cells));
            soup_grid_count(ships->grid);
            lifted[i] = lifted[--ships->lifted.count];
            i = 0;  // it may lie on another's course
        }
    }
}

// Most small clusters are sparks, which are costly to run alone and seldom come twice. So a new shape is
// tried only when it is seen again.
static bool has_been_seen(escaping_ships *ships, points cells) {
    uint32_t hash = (uint32_t)points_hash(cells);
    bool is_known = ships->shapes[hash % SHAPES_REMEMBERED] == hash;
    ships->shapes[hash % SHAPES_REMEMBERED] = hash;
    return is_known;
}

// Lists each cell as often as its state says.
static void repeat_by_state(escaping_ships *ships) {
    size_t population = ships->cells.count;
    size_t count = 0;
    for (size_t i = 0; i < population; i++) {
        count += (size_t)soup_grid_state(ships->grid, points_in(&ships->cells).items[i]);
    }
    if (context_extend(ships->context, &ships->cells, count - population) != NULL) {
        point *items = ships->cells.items;
        for (size_t i = population; i-- > 0;) {
            for (int n = soup_grid_state(ships->grid, items[i]); n > 0; n--) {
                items[--count] = items[i];
            }
        }
    }
}

static points read_groups(escaping_ships *ships, rectangle groups, size_t population) {
    point *out = context_resize(ships->context, &ships->cells, population + 1);
    if (out != NULL) {
        soup_grid_read(ships->grid, groups, out);
        ships->cells.count = population;
    }
    if (ships->context->has_decay) {
        repeat_by_state(ships);
    }
    return points_in(&ships->cells);
}

static void lift_if_safe(escaping_ships *ships, rectangle groups, int64_t generation, int64_t until) {
    size_t population = soup_grid_population_in(ships->grid, groups);
    points cells = population <= MAX_CELLS ? read_groups(ships, groups, population) : NO_POINTS;
    bool is_worth_trying = cells.count > 0 && (periodic_find(&ships->context->memo, cells) != NULL ||
                                               has_been_seen(ships, cells));
    periodic_object *kind = is_worth_trying ? periodic_prove(ships->context, cells, MAX_PERIOD) : NULL;
    if (kind != NULL && kind->shift != 0) {
        placed_object ship = placed_at(kind, cells.items[0], generation);
        rectangle course = course_of(&ship, generation, until);
        bool safe = soup_grid_population_in(ships->grid, rectangle_union(course, groups)) == population;
        for (size_t i = 0; safe && i < ships->lifted.count; i++) {
            safe = !placed_may_meet(&ship, (const placed_object *)ships->lifted.items + i, generation);
        }
        if (safe) {
            context_append(ships->context, &ships->lifted, &ship);
            soup_grid_erase(ships->grid, groups);
            group_set_add(&ships->grid->map.guarded, course);
        }
    }
}

// Looks for a ship in each short run of groups that is changing in one column, and has empty groups to its
// west, above and below. The ship may reach into the next column to the east.
static void review_column(escaping_ships *ships, int band, int x, int64_t generation, int64_t until) {
    const uint64_t *held = ships->grid->held.groups[band] + x;
    uint64_t changing = ships->grid->map.awake.groups[band][x] & held[0];
    uint64_t near = held[-1] | held[0] | held[1];
    for (uint64_t rest = near | near >> 1; (rest & changing) != 0;) {
        uint64_t run = lowest_run(rest);
        rest ^= run;
        if ((run & changing) != 0 && (run & held[-1]) == 0 && run >> lowest_bit(run) >> MAX_GROUPS == 0) {
            int top = band * BAND_GROUPS;
            rectangle groups = {x, top + lowest_bit(run), x + 2, top + highest_bit(run) + 1};
            lift_if_safe(ships, groups, generation, until);
        }
    }
}

static void lift_ships(escaping_ships *ships, int64_t generation, int64_t until) {
    const soup_grid *grid = ships->grid;
    for (int band = 0; band < BANDS; band++) {
        for (uint64_t rest = grid->map.awake.columns[band] & grid->held.columns[band]; rest != 0;
             rest &= rest - 1) {
            review_column(ships, band, lowest_bit(rest), generation, until);
        }
    }
}

// A soup's ships are reviewed at the start, and after an alarm of its own. So it never depends on the others.
void slots_advance(soup_slots *slots, uint64_t running, int64_t generations) {
    for (int64_t left = generations; left > 0 && running != 0 && context_ok(slots->each->context);) {
        for (uint64_t rest = running; rest != 0; rest &= rest - 1) {
            escaping_ships *ships = &slots->each[lowest_bit(rest)];
            if ((left == generations || ships->grid->map.is_alarmed) && !ships_are_lost(ships)) {
                int64_t until = ships->generation + generations;
                guard_courses(ships, until - left, until);
                lift_ships(ships, until - left, until);
            }
        }
        left = soup_grids_advance(slots->grids, running, left);
    }
    for (; running != 0; running &= running - 1) {
        slots->each[lowest_bit(running)].generation += generations;
    }
}

bool ships_grid_is_asleep(escaping_ships *ships) {
    soup_grid_count(ships->grid);
    return !group_sets_overlap(&ships->grid->map.awake, &ships->grid->held);
}

size_t ships_population(escaping_ships *ships) {
    soup_grid_count(ships->grid);
    return ships->grid->population + placed_population(&ships->lifted, ships->generation);
}

points ships_read(escaping_ships *ships) {
    soup_grid_count(ships->grid);
    read_groups(ships, all_groups(), ships->grid->population);
    points lifted = placed_list_cells(ships->context, &ships->lifted, ships->generation, &ships->ship_cells);
    if (context_extend(ships->context, &ships->cells, lifted.count) != NULL) {
        points_merge(&ships->cells, lifted);
    }
    return points_in(&ships->cells);
}
